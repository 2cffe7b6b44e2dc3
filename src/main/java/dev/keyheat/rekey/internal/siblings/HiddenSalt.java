package dev.keyheat.rekey.internal.siblings;

import dev.keyheat.access.RowKey;
import dev.keyheat.schema.internal.model.Cardinality;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.template.internal.KeyPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A byte or two of salt ahead of a binary id look like more of the id. Only the queries can tell them apart. */
final class HiddenSalt {
    private static final int WIDEST = 2;
    private static final String NAME = "bucket";

    private HiddenSalt() {}

    /** The row type with each possible salt cut off the front of its first varying field, where that is a binary id. */
    static List<RowType> readings(RowType type) {
        KeyField field = type.schema().firstVarying();
        KeyPattern pattern = type.schema().pattern();
        if (type.declared()
                || !field.encoding().isBinary()
                || field.kind().moves()
                || pattern.indexOf(NAME) >= 0
                || !(pattern.elements().get(field.element()) instanceof KeyPattern.Slot slot)
                || slot.width() <= WIDEST) {
            return List.of();
        }
        return IntStream.rangeClosed(1, WIDEST)
                .mapToObj(width -> new RowType(
                        type.scope(), type.keys(), type.accesses(), cut(type.schema(), field, slot, width), false))
                .toList();
    }

    private static KeySchema cut(KeySchema schema, KeyField field, KeyPattern.Slot slot, int width) {
        List<KeyPattern.Element> elements = new ArrayList<>(schema.pattern().elements());
        elements.set(field.element(), new KeyPattern.Slot(slot.name(), slot.width() - width));
        elements.add(field.element(), new KeyPattern.Slot(NAME, width));
        List<KeyField> fields = new ArrayList<>(schema.fields().subList(0, field.index()));
        fields.add(new KeyField(
                field.index(),
                field.element(),
                NAME,
                KeyField.NameSource.KIND,
                FieldKind.CATEGORY,
                new Encoding.BigEndian(false),
                new Cardinality(Requests.MOST_BUCKETS, false, true),
                true,
                field.example().slice(0, width),
                0,
                0));
        for (KeyField later :
                schema.fields().subList(field.index(), schema.fields().size())) {
            RowKey example = later.example()
                    .slice(later.equals(field) ? width : 0, later.example().length());
            fields.add(new KeyField(
                    later.index() + 1,
                    later.element() + 1,
                    later.name(),
                    later.nameSource(),
                    later.kind(),
                    later.encoding(),
                    later.cardinality(),
                    later.oneWidth(),
                    example,
                    0,
                    0));
        }
        return new KeySchema(new KeyPattern(elements), fields, schema.delimiter(), schema.example());
    }
}
