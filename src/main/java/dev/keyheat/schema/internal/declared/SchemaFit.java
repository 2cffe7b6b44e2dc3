package dev.keyheat.schema.internal.declared;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.time.Dates;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** Says where a declared schema and a log's keys do not agree. */
public final class SchemaFit {
    /** 1980 and 2200. A count that is read in the wrong unit is a thousand times off, and so falls outside them. */
    private static final long EARLIEST_LIKELY = Dates.startOf(1980, 1, 1);

    private static final long LATEST_LIKELY = Dates.startOf(2200, 1, 1);

    private SchemaFit() {}

    /** The same row types, with warnings on keys that the schema leaves out and on fields that do not decode. */
    public static TableSchema checked(TableSchema table) {
        List<RowType> declared =
                table.rowTypes().stream().filter(RowType::declared).toList();
        if (declared.isEmpty()) {
            return table;
        }
        List<String> warnings = new ArrayList<>(table.warnings());
        if (declared.size() < table.rowTypes().size()) {
            warnings.add("The key schema covers " + Figures.whole(keys(declared)) + " of the log's "
                    + Figures.counted(keys(table.rowTypes()), "key") + ". The fields of the others are inferred.");
        }
        declared.stream()
                .flatMap(type -> type.schema().fields().stream())
                .filter(field -> !decodes(field))
                .map(field -> "The field " + field.name() + " does not read as "
                        + field.encoding().describe() + ". Check its width, encoding and unit in the key schema.")
                .forEach(warnings::add);
        return new TableSchema(table.rowTypes(), warnings, table.within());
    }

    private static long keys(List<RowType> types) {
        return types.stream().mapToLong(type -> type.keys().size()).sum();
    }

    private static boolean decodes(KeyField field) {
        Encoding encoding = field.encoding();
        RowKey example = field.example();
        if (encoding instanceof Encoding.Escaped escaped) {
            encoding = escaped.plain();
            example = Encoding.Escaped.unescape(example);
        } else if (encoding instanceof Encoding.WithLength counted) {
            encoding = counted.plain();
            example = counted.text(example);
        }
        if (!encoding.decodes() || encoding.isTextInBytes() || example.length() == 0) {
            return true;
        } else if (encoding.isTime()) {
            long time = encoding.millis(example).orElse(0);
            return time >= EARLIEST_LIKELY && time < LATEST_LIKELY;
        }
        return encoding instanceof Encoding.BigEndian
                || !encoding.show(example, ZoneOffset.UTC).equals(example.toString());
    }
}
