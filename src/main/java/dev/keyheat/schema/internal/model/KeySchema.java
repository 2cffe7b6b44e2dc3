package dev.keyheat.schema.internal.model;

import static java.util.stream.Collectors.joining;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.template.internal.KeyPattern;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row type's key taken apart.
 *
 * @param pattern each field is one of its elements, and the other elements are separators. A constant is a literal if
 *     it is text, and has a slot if it is binary
 * @param fields in order, constants too; at least one
 * @param delimiter what stands between its main fields; empty if nothing does
 * @param example a key that fits the pattern
 */
public record KeySchema(KeyPattern pattern, List<KeyField> fields, RowKey delimiter, RowKey example) {
    public KeySchema {
        fields = List.copyOf(fields);
    }

    /** This schema if a key fits it, and otherwise one in which the whole key is one field. */
    public KeySchema fitting(RowKey key) {
        return spans(key).isEmpty() ? withRest(List.of(), List.of(), key, 0, key) : this;
    }

    /** The same up to a field, and all from there on as one. The example must fit. */
    public KeySchema openFrom(int field) {
        KeyField first = fields.get(field);
        return withRest(
                pattern.elements().subList(0, first.element()),
                fields.subList(0, field),
                example.slice(span(first, example).start(), example.length()),
                first.firstSegment(),
                example);
    }

    private KeySchema withRest(
            List<KeyPattern.Element> elements, List<KeyField> ahead, RowKey value, int segment, RowKey key) {
        KeyField rest = new KeyField(
                ahead.size(),
                elements.size(),
                ahead.isEmpty() ? "text" : "rest_of_key",
                KeyField.NameSource.KIND,
                FieldKind.TEXT,
                Encoding.TEXT,
                new Cardinality(2, false, false),
                false,
                value,
                segment,
                0);
        return new KeySchema(
                new KeyPattern(
                        Stream.concat(elements.stream(), Stream.of(new KeyPattern.Slot(rest.name(), KeyPattern.OPEN)))
                                .toList()),
                Stream.concat(ahead.stream(), Stream.of(rest)).toList(),
                delimiter,
                key);
    }

    /** The field that holds a byte of a key which fits: the first that ends after it, or else the last. */
    public KeyField fieldAt(RowKey key, int position) {
        List<Span> spans = spans(key);
        int at = 0;
        while (at < spans.size() - 1 && spans.get(at).end() <= position) {
            at++;
        }
        return fields.get(at);
    }

    /** Where a field lies in a key that fits. */
    public Span span(KeyField field, RowKey key) {
        return spans(key).get(field.index());
    }

    /** Where each field lies in a key; none if the key does not fit. */
    public List<Span> spans(RowKey key) {
        int[] bounds = new int[pattern.elements().size() + 1];
        if (!pattern.match(key.toBytes(), 0, key.length(), bounds)) {
            return List.of();
        }
        List<Span> spans = new ArrayList<>(fields.size());
        for (KeyField field : fields) {
            int end = bounds[field.element() + 1];
            spans.add(new Span(
                    Math.min(end, bounds[field.element()] + leadOf(field).length()), end));
        }
        return spans;
    }

    /** Each field's bytes in a key; none if the key does not fit. */
    public List<RowKey> values(RowKey key) {
        return spans(key).stream().map(span -> span.of(key)).toList();
    }

    /** What a key has ahead of each field; none if the key does not fit. */
    public List<RowKey> prefixes(RowKey key) {
        return spans(key).stream().map(span -> key.slice(0, span.start())).toList();
    }

    /** Each field's value in a key, as a column or a filter would hold it; none if the key does not fit. */
    public List<RowKey> bareValues(RowKey key) {
        List<RowKey> values = values(key);
        return fields.stream()
                .limit(values.size())
                .map(field -> field.encoding().bare(values.get(field.index())))
                .toList();
    }

    /** One field's bytes in a key, or null if the key does not fit. */
    public @Nullable RowKey value(KeyField field, RowKey key) {
        List<Span> spans = spans(key);
        return spans.isEmpty() ? null : spans.get(field.index()).of(key);
    }

    /** The first field that varies, or else the last. */
    public KeyField firstVarying() {
        return fields.stream().filter(KeyField::varies).findFirst().orElse(fields.get(fields.size() - 1));
    }

    /** The first field that is a time or a counter. */
    public Optional<KeyField> firstMoving() {
        return fields.stream().filter(field -> field.kind().moves()).findFirst();
    }

    /** The field right behind another, if that is a time or a counter. */
    public Optional<KeyField> movingBehind(KeyField field) {
        return fields.stream()
                .skip(field.index() + 1L)
                .findFirst()
                .filter(next -> next.kind().moves());
    }

    /** The bytes between a field and the one before it, or the key's start. For an optional tail, none. */
    public RowKey separatorBefore(int field) {
        int from = field == 0 ? 0 : fields.get(field - 1).element() + 1;
        int to = field == fields.size()
                ? pattern.elements().size()
                : fields.get(field).element();
        return Span.bytes(pattern.elements().subList(from, to).stream()
                .map(element -> Span.characters(((KeyPattern.Literal) element).bytes()))
                .collect(joining()));
    }

    /** Whether a field is an optional tail, which some keys lack. */
    public boolean isTail(KeyField field) {
        return leadOf(field).length() > 0;
    }

    public boolean isBinary() {
        return fields.stream()
                .anyMatch(
                        field -> field.encoding().isBinary() || field.encoding().isTextInBytes());
    }

    /**
     * A key for people to read, with each field decoded. Fields with nothing between them are set apart by a dot in
     * the middle of the line.
     */
    public String show(RowKey key, KeyStyle style, ZoneId zone) {
        List<Span> spans = spans(key);
        if (spans.isEmpty()
                || style != KeyStyle.TEXT
                || fields.stream().noneMatch(field -> field.encoding().decodes())) {
            return style.name(key);
        }
        StringBuilder text = new StringBuilder();
        int at = 0;
        for (KeyField field : fields) {
            Span span = spans.get(field.index());
            text.append(at > 0 && at == span.start() && span.length() > 0 ? " · " : key.slice(at, span.start()))
                    .append(field.show(span.of(key), style, zone));
            at = span.end();
        }
        return text.append(key.slice(at, key.length())).toString();
    }

    /** Its text, such as {@code order#<counter>}, with no name that comes from a key where keys are redacted. */
    public String describe(KeyStyle style) {
        // A pattern escapes these so that it can stand in a template. People read them better as they are.
        return (style == KeyStyle.REDACTED ? anonymous() : pattern)
                .spell(style == KeyStyle.REDACTED ? style : KeyStyle.TEXT, slot -> "")
                .replace("\\x7B", "{")
                .replace("\\x7D", "}")
                .replace("\\x2C", ",")
                .replace("\\x3B", ";")
                .replace("\\x20", " ");
    }

    /** The pattern with every name that comes from a key replaced, so that only its literals quote the keys. */
    public KeyPattern anonymous() {
        List<KeyPattern.Element> elements = new ArrayList<>(pattern.elements());
        for (KeyField field : fields) {
            if (field.nameSource() == KeyField.NameSource.KEY
                    && elements.get(field.element()) instanceof KeyPattern.Slot slot) {
                String name = field.kind().label() + "_" + (field.index() + 1);
                elements.set(field.element(), slot.named(name));
            }
        }
        return new KeyPattern(elements);
    }

    /** Whether a field is fixed text in the pattern, and so has no name there. */
    public boolean isLiteral(KeyField field) {
        return pattern.elements().get(field.element()) instanceof KeyPattern.Literal;
    }

    /** What an optional tail starts with; empty for any other field. */
    public RowKey leadOf(KeyField field) {
        return pattern.elements().get(field.element()) instanceof KeyPattern.Slot slot ? slot.lead() : RowKey.EMPTY;
    }
}
