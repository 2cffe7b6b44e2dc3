package dev.keyheat.schema.internal.model;

import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Rules;
import dev.keyheat.template.internal.Scope;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/**
 * The row types of one index. Every key is of exactly one.
 *
 * @param rowTypes busiest first
 * @param warnings whole sentences on keys that a declared schema does not fit
 * @param within the prefix that the index was narrowed to, outside which a fix must change nothing; or empty
 */
public record TableSchema(List<RowType> rowTypes, List<String> warnings, RowKey within) {
    public TableSchema {
        rowTypes = rowTypes.stream()
                .sorted(Comparator.comparingLong((RowType type) -> -type.accesses())
                        .thenComparingInt(type -> type.keys().extent().from()))
                .toList();
        warnings = List.copyOf(warnings);
    }

    public boolean hasSeveral() {
        return rowTypes.size() > 1;
    }

    /** The row type of a key. */
    public RowType at(int rank) {
        return rowTypes.get(indexAt(rank));
    }

    /** The place among the row types of a key's. */
    public int indexAt(int rank) {
        for (int type = 0; type < rowTypes.size(); type++) {
            if (rowTypes.get(type).keys().contains(rank)) {
                return type;
            }
        }
        throw new IndexOutOfBoundsException(rank);
    }

    /** The row type with the longest prefix of a key, which need not be logged. The start of a prefix will do too. */
    public RowType typeOf(RowKey key) {
        ToIntFunction<RowType> fit = type -> type.prefixes().stream()
                .mapToInt(prefix -> key.startsWith(prefix) ? 1 + prefix.length() : prefix.startsWith(key) ? 0 : -1)
                .max()
                .orElse(-1);
        return Collections.max(rowTypes, Comparator.comparingInt(fit));
    }

    /** The row type that holds all of a range, if one does. */
    public Optional<RowType> holding(KeyRange keys) {
        return Optional.of(at(keys.from()))
                .filter(type -> KeySet.of(keys).without(type.keys()).isEmpty());
    }

    /** Where some row types lie in an index in which they alone have new keys: wherever the others do not. */
    public KeySet keysAfterChange(List<RowType> changed, AccessIndex rekeyed) {
        List<RowKey> all =
                rowTypes.stream().flatMap(type -> type.prefixes().stream()).toList();
        KeySet whole = KeySet.of(rekeyed.whole().keys());
        KeySet own = whole.without(KeySet.union(rowTypes.stream()
                .filter(type -> !changed.contains(type))
                .flatMap(type -> type.prefixes().stream())
                .map(prefix -> KeySet.underLongest(rekeyed, prefix, all))
                .toList()));
        return own.isEmpty() ? whole : own;
    }

    /** A rule for one row type's keys and no others. A table of one row type needs no scope. */
    public Rules scoped(RowType type, Rule rule) {
        List<RowKey> prefixes = type.prefixes().stream()
                .map(prefix -> within.startsWith(prefix) ? within : prefix)
                .distinct()
                .toList();
        return hasSeveral() || within.length() > 0
                ? scoped(type, prefixes, rule)
                : new Rules(List.of(rule.withScope(Scope.OTHERS)));
    }

    /** A rule for those of a row type's keys that have some prefixes. Other row types under them are shielded. */
    public Rules scoped(RowType type, List<RowKey> prefixes, Rule rule) {
        List<RowKey> nested = rowTypes.stream()
                .filter(other -> !other.equals(type))
                .flatMap(other -> other.prefixes().stream())
                .filter(other ->
                        prefixes.stream().anyMatch(own -> other.length() > own.length() && other.startsWith(own)))
                .toList();
        Rule own = rule.withScope(Scope.prefixes(prefixes));
        return new Rules(nested.isEmpty() ? List.of(own) : List.of(own, Rule.keeping(Scope.prefixes(nested))));
    }
}
