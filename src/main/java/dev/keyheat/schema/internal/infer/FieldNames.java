package dev.keyheat.schema.internal.infer;

import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.internal.PatternParser;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Names a key's fields: after a column that holds the same values, the label before them, or else their kind. */
final class FieldNames {
    /** A name, and where it came from. */
    record Name(String text, KeyField.NameSource source) {}

    private static final int KEYS_COMPARED = 30;
    private static final double SAME_VALUES = 0.9;

    private final AccessIndex index;
    private final Set<String> taken = new HashSet<>(PatternParser.RESERVED);

    FieldNames(AccessIndex index, Collection<String> declared) {
        this.index = index;
        taken.addAll(declared);
    }

    /** @param label the constant that stands before the field and an equals sign, if one does */
    Name of(FieldSample field, FieldKind kind, Encoding encoding, Optional<String> label) {
        Optional<Name> own = kind == FieldKind.CONSTANT
                ? Optional.empty()
                : column(field, encoding)
                        .map(name -> new Name(name, KeyField.NameSource.COLUMN))
                        .filter(this::isFree)
                        .or(() -> label.filter(name -> !index.columnNames().contains(name))
                                .map(name -> new Name(name, KeyField.NameSource.KEY))
                                .filter(this::isFree));
        Name name = own.orElseGet(() -> new Name(afterKind(kind), KeyField.NameSource.KIND));
        taken.add(name.text);
        return name;
    }

    /** In a template, <code>{time}</code> is the time of the access, and a column's name is that column. */
    private String afterKind(FieldKind kind) {
        String base = kind == FieldKind.TIME ? "timestamp" : kind.label();
        String name = base;
        for (int number = 2; taken.contains(name) || index.columnNames().contains(name); number++) {
            name = base + number;
        }
        return name;
    }

    private boolean isFree(Name name) {
        return !taken.contains(name.text)
                && !name.text.equals("time")
                && PatternParser.NAME.matcher(name.text).matches();
    }

    /** A column has a binary number in decimal. */
    private Optional<String> column(FieldSample field, Encoding encoding) {
        if (index.columnNames().isEmpty()) {
            return Optional.empty();
        }
        AccessIndex.Reader reader = index.reader();
        Map<String, Integer> matches = new LinkedHashMap<>();
        int[] keys = field.some(KEYS_COMPARED).toArray();
        for (int key : keys) {
            int rank = field.keys().get(key).rank();
            RowKey value = encoding.bare(Span.bytes(field.value(key)));
            FurtherColumns columns = reader.read(rank, index.firstRecord(rank)).columns();
            for (int at = 0; at < columns.size(); at++) {
                if (columns.length(at) == value.length()
                        && RowKey.of(columns.buffer(at), columns.offset(at), columns.length(at))
                                .equals(value)) {
                    matches.merge(columns.name(at), 1, Integer::sum);
                }
            }
        }
        return matches.entrySet().stream()
                .filter(column -> column.getValue() > SAME_VALUES * keys.length)
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
