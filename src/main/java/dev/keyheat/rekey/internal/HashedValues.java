package dev.keyheat.rekey.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.keyheat.access.Access;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.RowKey;
import dev.keyheat.template.Filter;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.Rule;
import java.util.List;

/** The values that one salt of a rule hashes. */
public record HashedValues(Rule rule, Part.Field salt, Delimiter delimiter) {
    /** Bytes of an old key, from a start up to an end. */
    private record Span(int start, int end) {
        static final Span NOWHERE = new Span(0, Integer.MAX_VALUE);
    }

    /**
     * Whether a scan's bounds hold them all, so that a client can work out the one bucket. A piece of the key goes by
     * its place, since a short value can also turn up elsewhere in the bounds by chance.
     *
     * @param fixed what all keys in the scan's range start with
     * @param row one of the scan's rows
     */
    public boolean lieWithin(RowKey fixed, Access row) {
        return salt.sources().stream()
                .allMatch(source -> (source instanceof Source.Column column && rule.fieldOf(source) < 0)
                        ? quotes(fixed, row.columns(), column.name())
                        : endOfHashed(span(source, row.key())) <= fixed.length());
    }

    private static boolean quotes(RowKey fixed, FurtherColumns columns, String name) {
        int at = columns.indexOf(name);
        return at >= 0
                && new String(fixed.toBytes(), ISO_8859_1)
                        .contains(new String(columns.buffer(at), columns.offset(at), columns.length(at), ISO_8859_1));
    }

    private int endOfHashed(Span span) {
        return !span.equals(Span.NOWHERE)
                        && salt.sources().size() == 1
                        && salt.filters().get(0) instanceof Filter.Slice slice
                        && slice.last() != Filter.Slice.END
                ? span.start + slice.last()
                : span.end;
    }

    /** A value that runs to the end of any key takes in one byte more, since no prefix says where a key ends. */
    private Span span(Source source, RowKey key) {
        KeyPattern pattern = rule.fields();
        int field = rule.fieldOf(source);
        if (pattern != null && field >= 0) {
            int[] bounds = new int[pattern.elements().size() + 1];
            return pattern.match(key.toBytes(), 0, key.length(), bounds)
                    ? new Span(bounds[field], bounds[field + 1])
                    : Span.NOWHERE;
        } else if (source instanceof Source.Segments some) {
            return span(some, key);
        }
        return source instanceof Source.Key ? new Span(0, key.length() + 1) : Span.NOWHERE;
    }

    private Span span(Source.Segments some, RowKey key) {
        List<RowKey> segments = delimiter.split(key);
        boolean open = some.last() == Source.Segments.END;
        if ((open ? some.first() : some.last()) > segments.size()) {
            return Span.NOWHERE;
        }
        return new Span(
                startOf(some.first(), segments, key),
                open ? key.length() + 1 : startOf(some.last() + 1, segments, key) - delimiter.length());
    }

    private int startOf(int position, List<RowKey> segments, RowKey key) {
        return delimiter.firstSegmentStart(key.toBytes(), 0, key.length())
                + segments.subList(0, position - 1).stream()
                        .mapToInt(segment -> segment.length() + delimiter.length())
                        .sum();
    }
}
