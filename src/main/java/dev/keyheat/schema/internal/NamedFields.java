package dev.keyheat.schema.internal;

import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.Claim;
import dev.keyheat.template.internal.Claims;
import dev.keyheat.template.internal.Claims.Entry;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Rules;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
        List<Entry> claims = claims(template.rules(), table);
        Map<Claim, Rule> resolved = new LinkedHashMap<>();
        for (Entry entry : claims) {
            typeOf(entry.claim(), table)
                    .flatMap(type -> withFields(given.get(entry.owner()), type, index.columnNames()))
                    .ifPresent(rule -> {
                        resolved.put(entry.claim(), rule);
                        named.add(entry.owner());
                    });
        }
        if (named.isEmpty()) {
            return template;
        }
        for (Entry entry : claims) {
            Rule rule = given.get(entry.owner()).withScope(Scope.OTHERS);
            // A rule that no row type can follow stays as it is, so that its mistake is reported.
            boolean stands =
                    !named.contains(entry.owner()) || index.columnNames().containsAll(names(rule));
            resolved.putIfAbsent(entry.claim(), stands ? rule : KEEPING);
        }
        return joined(claims.stream().map(Entry::claim).toList(), resolved);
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
    private static List<Entry> claims(Rules rules, TableSchema table) {
        Stream<Entry> inner = table.rowTypes().stream()
                .filter(type -> table.hasSeveral())
                .flatMap(type -> type.scope().claims().stream())
                .map(claim -> new Entry(claim, rules.claims().find(claim)))
                .filter(entry -> entry.owner() != Claims.NONE);
        return Stream.concat(rules.claims().entries().stream(), inner)
                .distinct()
                .sorted(Comparator.comparingInt(Entry::owner)
                        .thenComparing(entry -> entry.claim().key()))
                .toList();
    }

    private static Optional<RowType> typeOf(Claim claim, TableSchema table) {
        return table.hasSeveral()
                ? table.typeOf(claim)
                : table.rowTypes().stream().findFirst();
    }

    /** One rule for all claims that do the same, less each claim that does what a wider one would do anyway. */
    private static KeyTemplate joined(List<Claim> claims, Map<Claim, Rule> rules) {
        List<Rule> joined = new ArrayList<>();
        for (Claim.Kind kind : Claim.Kind.values()) {
            Map<Rule, List<Claim>> byRule = new LinkedHashMap<>();
            for (Claim claim : claims) {
                if (claim.kind() != kind) {
                    continue;
                }
                Rule rule = rules.getOrDefault(claim, KEEPING);
                List<Claim> others =
                        claims.stream().filter(other -> !other.equals(claim)).toList();
                int wider = new Claims(others.stream().map(Scope::of).toList()).find(claim);
                Rule otherwise = wider == Claims.NONE ? KEEPING : rules.getOrDefault(others.get(wider), KEEPING);
                if (!rule.equals(otherwise)) {
                    byRule.computeIfAbsent(rule, unused -> new ArrayList<>()).add(claim);
                }
            }
            byRule.forEach((rule, own) -> joined.add(rule.withScope(new Scope(own))));
        }
        return new Rules(joined).template();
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
