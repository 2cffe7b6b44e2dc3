package dev.keyheat.schema.internal;

import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Rules;
import dev.keyheat.template.internal.Rules.Claim;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Lets a template call a key's fields by their names, as <code>{host}#{timestamp}</code> does. */
public final class NamedFields {
    private static final Rule KEEPING = Rule.keeping(Scope.OTHERS);

    private NamedFields() {}

    /**
     * A template that does the same with no schema beside it: each rule that uses names gets the pattern of each row type
     * in its scope that has them all. A template that uses no such name comes back as it is.
     */
    public static KeyTemplate resolve(KeyTemplate template, AccessIndex index, Progress progress) {
        if (index.keySchema().isEmpty() && index.columnNames().containsAll(template.columns())) {
            return template;
        }
        TableSchema table = Schemas.of(index, progress);
        List<Rule> given = template.rules().list();
        Set<Integer> named = new HashSet<>();
        List<Claim> claims = claims(template.rules(), table);
        Map<Claim, Rule> resolved = new LinkedHashMap<>();
        for (Claim claim : claims) {
            typeOf(claim.key(), table)
                    .flatMap(type -> withFields(given.get(claim.rule()), type, index.columnNames()))
                    .ifPresent(rule -> {
                        resolved.put(claim, rule);
                        named.add(claim.rule());
                    });
        }
        if (named.isEmpty()) {
            return template;
        }
        for (Claim claim : claims) {
            Rule rule = given.get(claim.rule()).withScope(Scope.OTHERS);
            // A rule that no row type can follow stays as it is, so that its mistake is reported.
            boolean stands =
                    !named.contains(claim.rule()) || index.columnNames().containsAll(names(rule));
            resolved.putIfAbsent(claim, stands ? rule : KEEPING);
        }
        return joined(claims, resolved);
    }

    /** The names that templates can use for an index's key fields, busiest row type first. */
    public static List<String> names(AccessIndex index) {
        return Schemas.of(index).rowTypes().stream()
                .flatMap(type -> type.schema().fields().stream()
                        .filter(field -> type.schema().pattern().indexOf(field.name()) >= 0))
                .map(KeyField::name)
                .distinct()
                .toList();
    }

    /** The template's own claims, and one more wherever a row type starts inside a rule's scope. */
    private static List<Claim> claims(Rules rules, TableSchema table) {
        List<Claim> prefixes =
                rules.claims().stream().filter(claim -> !claim.exact()).toList();
        Stream<Claim> inner = table.rowTypes().stream()
                .filter(type -> table.hasSeveral())
                .flatMap(type -> type.prefixes().stream())
                .flatMap(
                        prefix -> longest(prefixes.stream(), Claim::key, prefix)
                                .map(outer -> new Claim(prefix, false, outer.rule()))
                                .stream());
        return Stream.concat(rules.claims().stream(), inner)
                .distinct()
                .sorted(Comparator.comparingInt(Claim::rule).thenComparing(Claim::key))
                .toList();
    }

    /** The row type of the keys with some prefix, apart from those that a row type with a longer one takes. */
    private static Optional<RowType> typeOf(RowKey prefix, TableSchema table) {
        if (!table.hasSeveral()) {
            return table.rowTypes().stream().findFirst();
        }
        return longest(
                        table.rowTypes().stream()
                                .flatMap(type -> type.prefixes().stream().map(own -> Map.entry(own, type))),
                        Map.Entry::getKey,
                        prefix)
                .map(Map.Entry::getValue);
    }

    /** One rule for all claims that do the same, less each prefix that does what a shorter one would do anyway. */
    private static KeyTemplate joined(List<Claim> claims, Map<Claim, Rule> rules) {
        List<Rule> joined = new ArrayList<>();
        for (boolean exact : List.of(false, true)) {
            Map<Rule, List<RowKey>> keys = new LinkedHashMap<>();
            for (Claim claim : claims) {
                Rule rule = rules.getOrDefault(claim, KEEPING);
                Rule otherwise = longest(
                                claims.stream().filter(other -> !other.exact() && !other.equals(claim)),
                                Claim::key,
                                claim.key())
                        .map(rules::get)
                        .orElse(KEEPING);
                if (claim.exact() == exact && !rule.equals(otherwise)) {
                    keys.computeIfAbsent(rule, unused -> new ArrayList<>()).add(claim.key());
                }
            }
            keys.forEach((rule, own) -> joined.add(rule.withScope(new Scope(own, exact))));
        }
        return new Rules(joined).template();
    }

    /** Of some things that each have a prefix, the one with the longest that a key starts with. */
    private static <T> Optional<T> longest(Stream<T> all, Function<T, RowKey> prefix, RowKey key) {
        return all.filter(one -> key.startsWith(prefix.apply(one)))
                .max(Comparator.comparingInt(one -> prefix.apply(one).length()));
    }

    /** The rule with a row type's pattern, if it names one of its fields and nothing that the row type lacks. */
    public static Optional<Rule> withFields(Rule rule, RowType type, List<String> columns) {
        KeyPattern pattern = type.schema().pattern();
        List<Part> parts =
                rule.parts().stream().map(part -> withTimeField(part, pattern)).toList();
        List<String> wanted = names(rule.withParts(parts));
        // A column keeps its meaning, unless the user has given its name to a field.
        Predicate<String> isField = name -> pattern.indexOf(name) >= 0 && (type.declared() || !columns.contains(name));
        boolean fits = rule.fields() == null
                && wanted.stream().anyMatch(isField)
                && wanted.stream().allMatch(isField.or(columns::contains));
        return fits ? Optional.of(new Rule(Scope.OTHERS, pattern, parts)) : Optional.empty();
    }

    private static List<String> names(Rule rule) {
        return rule.sources().stream()
                .filter(Source.Column.class::isInstance)
                .map(source -> ((Source.Column) source).name())
                .toList();
    }

    /** Where the user has called a field {@code time}, that is what <code>{time}</code> means. */
    private static Part withTimeField(Part part, KeyPattern pattern) {
        if (!(part instanceof Part.Field field) || pattern.indexOf("time") < 0) {
            return part;
        }
        return new Part.Field(
                field.sources().stream()
                        .map(source -> source instanceof Source.Time ? new Source.Column("time") : source)
                        .toList(),
                field.filters());
    }
}
