package dev.keyheat.schema.internal.model;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import java.util.List;

/**
 * The keys of one sort of record in a table, such as {@code order#<counter>}.
 *
 * @param prefixes a key is of the row type that has its longest prefix. There are several where a category comes
 *     first, and the empty one stands for every key that no other row type claims
 * @param accesses weighted by their counts
 * @param declared whether the user gave its schema
 */
public record RowType(List<RowKey> prefixes, KeySet keys, long accesses, KeySchema schema, boolean declared) {
    private static final int MOST_PREFIXES_NAMED = 4;

    public RowType {
        prefixes = prefixes.stream().sorted().toList();
    }

    /** Its schema, and the leading values that tell it from the table's other row types, where the schema does not spell them. */
    public String describe(KeyStyle style) {
        String pattern = schema.describe(style);
        if (prefixes.size() == 1 && (declared || prefix().length() == 0 || !startsWithAConstantSlot())) {
            return pattern;
        }
        List<String> some =
                prefixes.stream().limit(MOST_PREFIXES_NAMED).map(style::show).toList();
        return pattern + " (" + String.join(", ", some) + (prefixes.size() > some.size() ? ", ...)" : ")");
    }

    private boolean startsWithAConstantSlot() {
        KeyField first = schema.fields().get(0);
        return first.kind() == FieldKind.CONSTANT && !schema.isLiteral(first);
    }

    /** What all its keys start with, in whole fields. */
    public RowKey prefix() {
        if (prefixes.size() == 1) {
            return prefixes.get(0);
        }
        RowKey first = prefixes.get(0);
        int shared = first.sharedLength(prefixes.get(prefixes.size() - 1));
        List<Span> spans = schema.spans(schema.example());
        return first.slice(
                0,
                spans.stream()
                        .mapToInt(Span::start)
                        .filter(start -> start <= shared)
                        .max()
                        .orElse(0));
    }
}
