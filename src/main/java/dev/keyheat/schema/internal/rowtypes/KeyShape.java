package dev.keyheat.schema.internal.rowtypes;

import dev.keyheat.access.RowKey;
import dev.keyheat.schema.internal.infer.KeySample;
import dev.keyheat.schema.internal.infer.SchemaFinder;
import dev.keyheat.schema.internal.layout.Values;
import dev.keyheat.schema.internal.model.Digits;
import dev.keyheat.schema.internal.model.Epoch;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.Punctuation;
import dev.keyheat.schema.internal.model.Span;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a group of keys looks like behind its leading value, and how it moves. Groups of one shape are one row type.
 *
 * @param lead how the rest of the first segment moves, where a delimiter follows it
 * @param depth how many delimiters stand between the start of the leading value and the first part
 */
record KeyShape(Movement lead, int depth, List<Part> parts) {
    static final int KEYS_LOOKED_AT = 150;

    /** Fewer keys than this cannot show a counter, or the full range of a field's characters and widths. */
    private static final int KEYS_TO_TELL = 20;

    enum Movement {
        STILL,
        COUNTS,
        FOLLOWS_CLOCK,
        REVERSES_CLOCK,
        UNKNOWN;

        boolean agreesWith(Movement other) {
            return this == other || (this == UNKNOWN && !other.isTime()) || (other == UNKNOWN && !isTime());
        }

        boolean isTime() {
            return this == FOLLOWS_CLOCK || this == REVERSES_CLOCK;
        }
    }

    /**
     * One field.
     *
     * @param telling whether it has enough values to show all its digits and lengths
     */
    record Part(RowKey separator, Movement movement, Digits digits, int shortest, int longest, boolean telling) {
        boolean isLike(Part other) {
            return separator.equals(other.separator)
                    && movement.agreesWith(other.movement)
                    && canHold(other)
                    && other.canHold(this);
        }

        /** Whether another's values could be among its own. A few values rule nothing out. */
        private boolean canHold(Part other) {
            return !telling
                    || (digits.base() >= other.digits.base() && shortest <= other.longest && other.shortest <= longest);
        }
    }

    /** @param from the place in the keys at which the leading values start */
    static KeyShape of(KeySample sample, RowKey prefix, int from) {
        return of(sample, new SchemaFinder(sample).infer(prefix), prefix, from);
    }

    /** The prefix and the place are those of the schema's example. */
    static KeyShape of(KeySample sample, KeySchema schema, RowKey prefix, int from) {
        List<Span> spans = schema.spans(schema.example());
        List<KeyField> fields = schema.fields().stream()
                .filter(field -> spans.isEmpty() || spans.get(field.index()).end() > from)
                .filter(field -> !schema.isTail(field))
                .toList();
        Punctuation marks = new Punctuation(schema);
        int behindLead = IntStream.range(1, fields.size())
                .filter(at -> marks.isDelimited(fields.get(at).index()))
                .findFirst()
                .orElse(prefix.length() > from && hasALead(schema, fields, prefix) ? 1 : 0);
        boolean few = sample.keys().size() < KEYS_TO_TELL;
        List<List<RowKey>> values = sample.keys().stream()
                .map(key -> schema.values(key.key()))
                .filter(found -> !found.isEmpty())
                .toList();
        return new KeyShape(
                fields.stream()
                        .limit(behindLead)
                        .filter(field -> field.kind().moves())
                        .map(field -> movement(field, few))
                        .findFirst()
                        .orElse(Movement.STILL),
                behindLead < fields.size() ? depth(schema, from, fields.get(behindLead)) : 0,
                fields.stream()
                        .skip(behindLead)
                        .map(field -> part(
                                schema, field, values, few, schema.isBinary() && field.equals(fields.get(behindLead))))
                        .toList());
    }

    /** @param strictly whether more counts than what moves. Among many tenants or names, the rest differs by chance */
    boolean isLike(KeyShape other, boolean strictly) {
        if (!strictly && parts.size() != other.parts.size()) {
            return lead.agreesWith(other.lead) && moving().equals(other.moving());
        }
        return lead.agreesWith(other.lead)
                && (!strictly || depth == other.depth)
                && parts.size() == other.parts.size()
                && IntStream.range(0, parts.size())
                        .allMatch(at -> strictly
                                ? parts.get(at).isLike(other.parts.get(at))
                                : parts.get(at).movement.agreesWith(other.parts.get(at).movement));
    }

    /** The id of {@code user#17} is the second segment and that of {@code user#profile#17} the third, so no one schema fits both. */
    private static int depth(KeySchema schema, int from, KeyField first) {
        String delimiter = Span.characters(schema.delimiter());
        if (delimiter.isEmpty()
                || schema.isBinary()
                || schema.spans(schema.example()).isEmpty()) {
            return 0;
        }
        String lead = Span.characters(new Span(
                        from,
                        Math.max(from, schema.span(first, schema.example()).start()))
                .of(schema.example()));
        return Values.count(lead, delimiter);
    }

    /** A binary code that passes for a delimiter is no field, so the first field lies behind it. */
    private static boolean hasALead(KeySchema schema, List<KeyField> fields, RowKey prefix) {
        return !fields.isEmpty()
                && !(schema.isBinary()
                        && schema.span(fields.get(0), schema.example()).start() >= prefix.length());
    }

    boolean moves() {
        return lead == Movement.COUNTS || lead.isTime() || !moving().isEmpty();
    }

    private List<Movement> moving() {
        return parts.stream()
                .map(Part::movement)
                .filter(movement -> movement == Movement.COUNTS || movement.isTime())
                .toList();
    }

    /** @param behindACode whether a binary code may come just before, whose last byte can pass for a delimiter */
    private static Part part(
            KeySchema schema, KeyField field, List<List<RowKey>> all, boolean few, boolean behindACode) {
        List<String> values =
                all.stream().map(key -> Span.characters(key.get(field.index()))).toList();
        IntSummaryStatistics lengths = values.stream().mapToInt(String::length).summaryStatistics();
        boolean telling =
                field.cardinality().values() >= KEYS_TO_TELL || field.encoding().isTime();
        RowKey separator = schema.separatorBefore(field.index());
        boolean ofTheCode = behindACode && separator.length() > 0 && separator.byteAt(separator.length() - 1) < ' ';
        return new Part(
                ofTheCode ? RowKey.EMPTY : separator,
                movement(field, few),
                Digits.of(values),
                lengths.getMin(),
                lengths.getMax(),
                telling);
    }

    private static Movement movement(KeyField field, boolean few) {
        if (field.encoding().isTime()) {
            return field.encoding() instanceof Epoch epoch && epoch.reversed()
                    ? Movement.REVERSES_CLOCK
                    : Movement.FOLLOWS_CLOCK;
        }
        return field.kind().moves() ? Movement.COUNTS : few ? Movement.UNKNOWN : Movement.STILL;
    }
}
