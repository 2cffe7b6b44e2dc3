package dev.keyheat.schema.internal.infer;

import dev.keyheat.access.Delimiter;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.declared.DeclaredType;
import dev.keyheat.schema.internal.layout.KeyLayout;
import dev.keyheat.schema.internal.layout.Values;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.internal.KeyPattern;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the schema of some keys that are all of one row type. */
public final class SchemaFinder {
    private static final int KEYS_FOR_LAYOUT = 200;
    private static final int KEYS_FOR_SEGMENTS = 100;

    /** A slot of the pattern with what is known of it so far, or a literal that is a constant field. */
    private record Draft(FieldSample values, Encoding encoding, DeclaredType.@Nullable Field declared) {}

    private final KeySample sample;
    private final AccessIndex index;

    public SchemaFinder(KeySample sample) {
        this.sample = sample;
        index = sample.index();
    }

    /** The keys' schema, given a prefix that they all start with and that must be fields of its own. */
    public KeySchema infer(RowKey prefix) {
        KeyLayout layout =
                KeyLayout.of(sample.values(KEYS_FOR_LAYOUT), prefix, index.delimiter(), index.hasChosenDelimiter());
        Iterator<Encoding> encodings = layout.encodings().iterator();
        List<Draft> drafts = FieldSample.of(sample, layout.pattern()).stream()
                .filter(field -> layout.pattern().elements().get(field.element()) instanceof KeyPattern.Slot)
                .map(field -> new Draft(field, encodings.next(), null))
                .toList();
        return describe(layout.pattern(), drafts, layout.delimiter());
    }

    /** The part of the sampled keys that fit a pattern. */
    public double fitting(KeyPattern pattern) {
        return (double) FieldSample.of(sample, pattern).get(0).size()
                / sample.keys().size();
    }

    /** Some of the sampled keys must fit the declared pattern. What the user left unsaid is inferred. */
    public KeySchema complete(DeclaredType declared) {
        KeyPattern pattern = declared.pattern();
        List<Draft> drafts = new ArrayList<>();
        List<KeyLayout.Declared> fields = new ArrayList<>();
        StringBuilder separator = new StringBuilder();
        for (FieldSample field : FieldSample.of(sample, pattern)) {
            KeyPattern.Element element = pattern.elements().get(field.element());
            if (element instanceof KeyPattern.Literal literal && !DeclaredType.isWord(literal)) {
                separator.append(field.value(0));
                continue;
            }
            Values values = valuesOf(field);
            Draft draft = element instanceof KeyPattern.Slot slot
                    ? new Draft(
                            field,
                            encoding(values, declared.field(slot.name()), slot.lengthBytes()),
                            declared.field(slot.name()))
                    : new Draft(field, Encoding.TEXT, null);
            drafts.add(draft);
            fields.add(new KeyLayout.Declared(separator.toString(), values, draft.encoding));
            separator.setLength(0);
        }
        return describe(pattern, drafts, KeyLayout.delimiterOf(fields));
    }

    private Values valuesOf(FieldSample field) {
        List<Integer> some = field.some(KEYS_FOR_LAYOUT).boxed().toList();
        return sample.values(
                some.stream().map(field.keys()::get).toList(),
                some.stream().map(field::value).toList());
    }

    private static Encoding encoding(Values values, DeclaredType.Field said, int lengthBytes) {
        return lengthBytes == 0
                ? said.encoding(values)
                : new Encoding.WithLength(lengthBytes, said.encoding(values.map(text -> text.substring(lengthBytes))));
    }

    private KeySchema describe(KeyPattern pattern, List<Draft> drafts, RowKey delimiter) {
        List<KeyPattern.Element> elements = new ArrayList<>(pattern.elements());
        FieldNames names = new FieldNames(
                index,
                drafts.stream()
                        .flatMap(draft -> Stream.ofNullable(draft.declared))
                        .map(DeclaredType.Field::name)
                        .toList());
        int example = exampleOf(drafts.get(0).values);
        List<KeyField> fields = new ArrayList<>();
        for (Draft draft : drafts) {
            FieldSample values = draft.values;
            KindFinder finder = new KindFinder(values);
            FieldKind kind = Optional.ofNullable(draft.declared)
                    .map(DeclaredType.Field::kind)
                    .orElseGet(() -> finder.kind(
                            draft.encoding,
                            fields.stream()
                                    .filter(KeyField::varies)
                                    .map(KeyField::kind)
                                    .toList(),
                            drafts.stream()
                                    .skip(fields.size() + 1L)
                                    .anyMatch(later -> later.encoding.isTime() && later.values.varies())));
            FieldNames.Name name = draft.declared != null
                    ? new FieldNames.Name(draft.declared.name(), KeyField.NameSource.USER)
                    : names.of(values, kind, draft.encoding, label(pattern, fields, values.element()));
            RowKey value = Span.bytes(values.value(example));
            if (elements.get(values.element()) instanceof KeyPattern.Slot slot) {
                boolean literal = kind == FieldKind.CONSTANT
                        && draft.declared == null
                        && !draft.encoding.isBinary()
                        && value.length() > 0
                        && !slot.isTail();
                elements.set(values.element(), literal ? new KeyPattern.Literal(value) : slot.named(name.text()));
                value = value.slice(Math.min(value.length(), slot.lead().length()), value.length());
            }
            fields.add(new KeyField(
                    fields.size(),
                    values.element(),
                    name.text(),
                    name.source(),
                    kind,
                    draft.encoding,
                    finder.cardinality(),
                    values.spans().stream().mapToInt(Span::length).distinct().count() == 1,
                    value,
                    segment(values, true),
                    segment(values, false)));
        }
        return new KeySchema(
                new KeyPattern(elements),
                fields,
                delimiter,
                drafts.get(0).values.keys().get(example).key());
    }

    /** A key from the middle that was written, if any was. */
    private static int exampleOf(FieldSample field) {
        return IntStream.range(field.size() / 2, field.size())
                .filter(key -> field.keys().get(key).written())
                .findFirst()
                .orElse(field.size() / 2);
    }

    private static Optional<String> label(KeyPattern pattern, List<KeyField> earlier, int element) {
        if (earlier.isEmpty() || !pattern.elements().get(element - 1).equals(new KeyPattern.Literal(RowKey.of("=")))) {
            return Optional.empty();
        }
        KeyField before = earlier.get(earlier.size() - 1);
        return Optional.of(before.example().toString()).filter(text -> before.kind() == FieldKind.CONSTANT);
    }

    /** The one segment at whose start, or end, a field always starts or ends; 0 if there is none. */
    private int segment(FieldSample field, boolean start) {
        Delimiter delimiter = index.delimiter();
        int[] found = field.some(KEYS_FOR_SEGMENTS)
                .map(key -> {
                    byte[] bytes = field.keys().get(key).key().toBytes();
                    Span span = field.spans().get(key);
                    int from = delimiter.firstSegmentStart(bytes, 0, bytes.length);
                    for (int segment = 1; ; segment++) {
                        int to = delimiter.segmentEnd(bytes, from, bytes.length);
                        if (start ? from == span.start() : to == span.end()) {
                            return segment;
                        } else if (to == bytes.length) {
                            return 0;
                        }
                        from = to + delimiter.length();
                    }
                })
                .distinct()
                .toArray();
        // Bytes of a binary field can be the delimiter in any key that the sample lacks.
        return found.length == 1 && (delimiter.isNone() || !isAfterBinary(field, start)) ? found[0] : 0;
    }

    private static boolean isAfterBinary(FieldSample field, boolean start) {
        return field.some(KEYS_FOR_SEGMENTS).anyMatch(key -> {
            Span span = field.spans().get(key);
            return !Values.isText(field.keys().get(key).text().substring(0, start ? span.start() : span.end()) + "a");
        });
    }
}
