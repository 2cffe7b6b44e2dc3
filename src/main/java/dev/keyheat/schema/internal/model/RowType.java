package dev.keyheat.schema.internal.model;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.template.internal.Claim;
import dev.keyheat.template.internal.Scope;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The keys of one sort of record in a table, such as {@code order#<counter>}.
 *
 * @param scope what tells its keys from the others. It has several prefixes where a category comes first, and patterns
 *     where an id does, as in {@code <tenant>#order#<counter>}
 * @param accesses weighted by their counts
 * @param declared whether the user gave its schema
 */
public record RowType(Scope scope, KeySet keys, long accesses, KeySchema schema, boolean declared) {
    private static final int MOST_PREFIXES_NAMED = 4;

    /** Its schema, and the values that tell it from the table's other row types, where the schema does not spell them. */
    public String describe(KeyStyle style) {
        String pattern = schema.describe(style);
        List<RowKey> prefixes = scope.keys();
        if (prefixes.size() == 1
                && !(isBehindAnId() && schema.isBinary() && !declared)
                && (declared || prefix().length() == 0 || !startsWithAConstantSlot())) {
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

    /** Whether its name follows an id, so that its keys lie among those of other row types, entity by entity. */
    public boolean isBehindAnId() {
        return scope.hasPatterns();
    }

    /** Whether a word is one of those that name it. */
    public boolean isNamed(RowKey word) {
        Pattern whole = Pattern.compile("(?<!\\p{Alnum})" + Pattern.quote(word.toString()) + "\\P{Alnum}*$");
        return scope.keys().stream()
                .anyMatch(name -> whole.matcher(name.toString()).find());
    }

    /** What it goes by: its {@link #prefix}, or behind an id, its first pattern. */
    public RowKey name() {
        return isBehindAnId() ? scope.keys().get(0) : prefix();
    }

    /** What all its keys start with, in whole fields. */
    public RowKey prefix() {
        List<RowKey> stems =
                scope.claims().stream().map(Claim::stem).distinct().sorted().toList();
        RowKey first = stems.get(0);
        if (stems.size() == 1) {
            return first;
        }
        int shared = first.sharedLength(stems.get(stems.size() - 1));
        List<Span> spans = schema.spans(schema.example());
        return first.slice(
                0,
                spans.stream()
                        .mapToInt(Span::start)
                        .filter(start -> start <= shared)
                        .max()
                        .orElse(0));
    }

    /** How many leading fields it takes to name a row type behind an id. The last of them is the name. */
    public int fieldsOfTheName() {
        int end = nameLength(schema.example());
        return (int) schema.spans(schema.example()).stream()
                .filter(span -> span.start() < end)
                .count();
    }

    /** Whether a field stands ahead of the row type's name, and so belongs to other row types too. */
    public boolean isOfTheId(KeyField field) {
        return isBehindAnId() && field.index() < fieldsOfTheName() - 1;
    }

    /** What stands ahead of the row type's name in one of its keys. The whole key if that does not fit the schema. */
    public RowKey entityOf(RowKey key) {
        int name = nameLength(key);
        return schema.prefixes(key).stream()
                .filter(prefix -> prefix.length() < name)
                .reduce((shorter, longer) -> longer)
                .orElse(key);
    }

    /** How many leading bytes of one of its keys it takes to name the row type. */
    public int nameLength(RowKey key) {
        return scope.claims().stream()
                .filter(Claim::isPattern)
                .mapToInt(claim -> claim.end(key))
                .filter(end -> end != Claim.MISFIT)
                .max()
                .orElseGet(() -> prefix().length());
    }
}
