package dev.keyheat.heatmap.internal;

import dev.keyheat.access.Delimiter;
import dev.keyheat.access.RowKey;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * A key cut into the levels of the key axis. A level is a field, or one segment of a path that the schema leaves whole.
 *
 * @param parts at least one, in order; the last stops at the key's end
 */
public record SplitKey(RowKey key, List<Part> parts) {
    /**
     * One level of a key.
     *
     * @param value where its value lies
     * @param stop where the separator after it ends, and the next part starts
     */
    public record Part(KeyField field, Span value, int stop) {}

    /** The delimiter divides a key that does not fit the schema, and the free text at the end of one that does. */
    static SplitKey of(RowKey key, KeySchema rowType, Delimiter delimiter) {
        List<Span> spans = rowType.spans(key);
        KeySchema schema = spans.isEmpty() ? rowType.fitting(key) : rowType;
        spans = spans.isEmpty() ? schema.spans(key) : spans;
        List<Part> parts = new ArrayList<>();
        for (int at = 0; at < spans.size(); at++) {
            KeyField field = schema.fields().get(at);
            int stop = at + 1 < spans.size() ? spans.get(at + 1).start() : key.length();
            Part part = new Part(field, spans.get(at), stop);
            boolean isPath = at == spans.size() - 1
                    && !rowType.isBinary()
                    && field.encoding().equals(Encoding.TEXT)
                    && (field.kind() == FieldKind.TEXT || schema.isTail(field));
            if (at > 0 && stop == part.value.start()) {
                continue;
            }
            parts.addAll(isPath ? segments(key, part, delimiter) : List.of(part));
        }
        return new SplitKey(key, parts);
    }

    /** The part that holds a byte or the separator at it, or else the last. */
    public Part partAt(int position) {
        for (Part part : parts) {
            if (part.stop > position) {
                return part;
            }
        }
        return parts.get(parts.size() - 1);
    }

    /** Whether other keys can go on from a part. {@code user#1} is no prefix of {@code user#12} in this sense. */
    public boolean isPrefix(Part part) {
        return part.stop < key.length() || part.value.end() < part.stop;
    }

    /** The leading parts that are prefixes, and lie within so many bytes. */
    public List<Part> prefixesWithin(int length) {
        return parts.stream()
                .takeWhile(part -> part.stop <= length && isPrefix(part))
                .toList();
    }

    /** The key up to the end of a part's separator. */
    public RowKey through(Part part) {
        return key.slice(0, part.stop);
    }

    public RowKey valueOf(Part part) {
        return part.value.of(key);
    }

    private static List<Part> segments(RowKey key, Part path, Delimiter delimiter) {
        byte[] bytes = key.toBytes();
        int last = path.value.end();
        List<Part> parts = new ArrayList<>();
        int start = path.value.start();
        do {
            int end = delimiter.segmentEnd(bytes, delimiter.firstSegmentStart(bytes, start, last), last);
            int stop = end + delimiter.length() < last && end < last ? end + delimiter.length() : path.stop;
            parts.add(new Part(path.field, new Span(start, end), stop));
            start = stop;
        } while (start < last);
        return parts;
    }
}
