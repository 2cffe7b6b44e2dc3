package dev.keyheat.rekey.internal;

import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.Rekeyed;
import dev.keyheat.schema.internal.NamedFields;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.Epoch;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.template.Filter;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.Claim;
import dev.keyheat.template.internal.Scope;
import dev.keyheat.template.internal.plain.FieldName;
import dev.keyheat.template.internal.plain.KeyContext;
import dev.keyheat.template.internal.plain.Vocabulary;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The keys that can be typed for a log: over the fields of its keys, its further columns and the time. */
public final class LogKeys implements KeyContext {
    private final AccessIndex index;
    private final Optional<RowType> chosen;

    private LogKeys(AccessIndex index, Optional<RowType> chosen) {
        this.index = index;
        this.chosen = chosen;
    }

    /** For the whole table. A plain key that starts with a row type's prefix is for that row type alone. */
    public static LogKeys of(AccessIndex index) {
        return new LogKeys(index, Optional.empty());
    }

    /** For a caller that gives the rule its scope itself. */
    public static LogKeys of(AccessIndex index, RowType type) {
        return new LogKeys(index, Optional.of(type));
    }

    @Override
    public Vocabulary vocabulary(String text) {
        TableSchema table = Schemas.of(index);
        Optional<RowType> prefixed =
                chosen.isPresent() || !table.hasSeveral() ? Optional.empty() : startedBy(text, table);
        List<RowType> types = chosen.or(() -> prefixed).map(List::of).orElse(table.rowTypes());
        Map<String, FieldName> names = new LinkedHashMap<>();
        Set<String> constants = new HashSet<>();
        for (RowType type : types) {
            for (KeyField field : type.schema().fields()) {
                if (field.kind() == FieldKind.CONSTANT) {
                    Vocabulary.wordsOf(field.example()).forEach(constants::add);
                }
                if (type.schema().pattern().indexOf(field.name()) >= 0) {
                    names.putIfAbsent(field.name(), nameOf(field));
                }
            }
        }
        FieldName time = names.values().stream()
                .filter(FieldName::isTime)
                .findFirst()
                .orElse(FieldName.time(Part.Field.of(new Source.Time())));
        int middle = index.keys() / 2;
        FurtherColumns example =
                index.reader().read(middle, index.firstRecord(middle)).columns();
        for (String column : index.columnNames()) {
            names.putIfAbsent(column, FieldName.of(column, Objects.requireNonNullElse(example.text(column), "")));
        }
        return new Vocabulary(
                List.copyOf(names.values()),
                time,
                constants,
                true,
                prefixed.map(RowType::scope).orElse(Scope.OTHERS));
    }

    @Override
    public void check(KeyTemplate template) {
        Rekeyed.check(index, template);
    }

    @Override
    public Optional<RowKey> example(KeyTemplate template) {
        return ExampleRow.of(index, NamedFields.resolve(template, index, Progress.NONE))
                .after();
    }

    private static Optional<RowType> startedBy(String text, TableSchema table) {
        RowKey typed = RowKey.of(text.replaceAll("['\" ]", ""));
        return Optional.of(table.typeOf(typed))
                .filter(type -> type.scope().claims().size() == 1
                        && type.name().length() > 0
                        && type.scope().claims().get(0).end(typed) != Claim.MISFIT);
    }

    private static FieldName nameOf(KeyField field) {
        FieldName plain = FieldName.of(field.name(), field.example().toString());
        if (field.kind() != FieldKind.TIME) {
            return plain;
        }
        boolean reversed = field.encoding() instanceof Epoch epoch && epoch.reversed();
        return new FieldName(
                field.name(),
                reversed ? FieldName.Nature.REVERSED_TIME : FieldName.Nature.TIME,
                plain.part(),
                field.encoding().isBinary() ? plain.part().then(new Filter.FromBytes()) : plain.part(),
                "");
    }
}
