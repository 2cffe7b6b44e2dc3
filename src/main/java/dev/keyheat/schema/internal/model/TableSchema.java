package dev.keyheat.schema.internal.model;

import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.template.internal.Claim;
import dev.keyheat.template.internal.Claims;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Rules;
import dev.keyheat.template.internal.Scope;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The row types of one index. Every key is of exactly one. */
public final class TableSchema {
    private final List<RowType> rowTypes;
    private final List<String> warnings;
    private final RowKey within;
    private final Claims claims;
    private final Sections sections;

    /** @param within the prefix that the index was narrowed to, outside which a fix must change nothing; or empty */
    public TableSchema(List<RowType> rowTypes, List<String> warnings, RowKey within) {
        this.rowTypes = rowTypes.stream()
                .sorted(Comparator.comparingLong((RowType type) -> -type.accesses())
                        .thenComparingInt(type -> type.keys().extent().from()))
                .toList();
        this.warnings = List.copyOf(warnings);
        this.within = within;
        claims = new Claims(scopes());
        sections = new Sections(this.rowTypes);
    }

    /** Busiest first. */
    public List<RowType> rowTypes() {
        return rowTypes;
    }

    /** Whole sentences on keys that a declared schema does not fit. */
    public List<String> warnings() {
        return warnings;
    }

    public RowKey within() {
        return within;
    }

    public Sections sections() {
        return sections;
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

    /** The row type of a key, which need not be logged. The start of a prefix will do too. */
    public RowType typeOf(RowKey key) {
        return typeOf(Claim.prefix(key))
                .or(() -> rowTypes.stream()
                        .filter(type -> type.scope().keys().stream().anyMatch(prefix -> prefix.startsWith(key)))
                        .findFirst())
                .orElse(rowTypes.get(0));
    }

    /** The row type of a claim's keys, apart from those that a narrower row type takes. */
    public Optional<RowType> typeOf(Claim claim) {
        int type = claims.find(claim);
        return type == Claims.NONE ? Optional.empty() : Optional.of(rowTypes.get(type));
    }

    /** The row type that holds all of a range, if one does. */
    public Optional<RowType> holding(KeyRange keys) {
        return Optional.of(at(keys.from()))
                .filter(type -> type.keys().rangeAt(keys.from()).orElseThrow().to() >= keys.to());
    }

    /** What to measure a range against: all keys of the row type that it starts with, and of any that take turns with that in it. */
    public KeySet peersOf(KeyRange keys) {
        KeyRange start = sections.of(keys).get(0);
        return KeySet.union(rowTypes.stream()
                .map(RowType::keys)
                .filter(own -> own.overlaps(start))
                .toList());
    }

    /** The keys of a key's row type that start with the same words. Row types that are spelt alike share a schema, but no traffic. */
    public KeySet namesakesOf(int rank, AccessIndex index) {
        RowType type = at(rank);
        long words = type.schema().fields().stream()
                .takeWhile(field -> !field.varies() || field.kind() == FieldKind.CATEGORY)
                .count();
        return type.schema().prefixes(index.key(rank)).stream()
                .limit(words + 1)
                .map(prefix -> type.keys().within(KeySet.of(index.keysWithPrefix(prefix))))
                .reduce((wider, narrower) -> narrower)
                .orElse(type.keys());
    }

    /** Where some row types lie in an index in which they alone have new keys: wherever the others do not. */
    public KeySet keysAfterChange(List<RowType> changed, AccessIndex rekeyed) {
        List<KeySet> keys = ScopedKeys.of(rekeyed, scopes());
        KeySet whole = KeySet.of(rekeyed.whole().keys());
        KeySet own = whole.without(KeySet.union(IntStream.range(0, rowTypes.size())
                .filter(type -> !changed.contains(rowTypes.get(type)))
                .mapToObj(keys::get)
                .toList()));
        return own.isEmpty() ? whole : own;
    }

    /** A rule for one row type's keys and no others. A table of one row type needs no scope. */
    public Rules scoped(RowType type, Rule rule) {
        Claim reach = Claim.prefix(within);
        Scope scope = new Scope(type.scope().claims().stream()
                .map(claim -> claim.holds(reach) ? reach : claim)
                .toList());
        return hasSeveral() || within.length() > 0 || type.isBehindAnId()
                ? scoped(type, scope, rule)
                : new Rules(List.of(rule.withScope(Scope.OTHERS)));
    }

    /** A rule for those of a row type's keys that lie in a scope. Other row types within that are shielded. */
    public Rules scoped(RowType type, Scope scope, Rule rule) {
        List<Scope> all = Stream.concat(
                        Stream.of(scope),
                        rowTypes.stream()
                                .filter(other -> !other.isBehindAnId()
                                        || other.keys().overlaps(type.keys().extent()))
                                .map(RowType::scope)
                                .filter(other -> !other.equals(type.scope())))
                .toList();
        List<Claim> nested = new Claims(all).takingFrom(0);
        Rule own = rule.withScope(scope);
        return new Rules(nested.isEmpty() ? List.of(own) : List.of(own, Rule.keeping(new Scope(nested))));
    }

    private List<Scope> scopes() {
        return rowTypes.stream().map(RowType::scope).toList();
    }
}
