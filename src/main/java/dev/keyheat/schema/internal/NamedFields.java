package dev.keyheat.schema.internal;

import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Rules;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Lets a template call a key's fields by their names, as <code>{host}#{timestamp}</code> does. */
public final class NamedFields {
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
        List<Rules> named = new ArrayList<>();
        List<Rules> others = new ArrayList<>();
        for (Rule rule : template.rules().list()) {
            List<Rules> resolved = rule.fields() != null
                    ? List.of()
                    : table.rowTypes().stream()
                            .flatMap(type -> resolve(rule, type, table, index).stream())
                            .toList();
            // A rule with a scope of its own is more exact than one for all keys, so it goes first.
            named.addAll(rule.scope().equals(Scope.OTHERS) ? named.size() : 0, resolved);
            others.addAll(resolved.isEmpty() ? List.of(new Rules(List.of(rule))) : List.of());
        }
        return named.isEmpty()
                ? template
                : Rules.joined(Stream.concat(others.stream(), named.stream()).toList())
                        .template();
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

    private static Optional<Rules> resolve(Rule rule, RowType type, TableSchema table, AccessIndex index) {
        KeyPattern pattern = type.schema().pattern();
        Set<String> wanted = new HashSet<>();
        List<Part> parts =
                rule.parts().stream().map(part -> withTimeField(part, pattern)).toList();
        rule.withParts(parts).sources().forEach(source -> {
            if (source instanceof Source.Column column) {
                wanted.add(column.name());
            }
        });
        // A column keeps its meaning, unless the user has given its name to a field.
        Predicate<String> isField = name -> pattern.indexOf(name) >= 0
                && (type.declared() || !index.columnNames().contains(name));
        if (wanted.stream().noneMatch(isField)
                || !wanted.stream().allMatch(isField.or(index.columnNames()::contains))) {
            return Optional.empty();
        }
        Rule own = new Rule(rule.scope(), pattern, parts);
        if (rule.scope().equals(Scope.OTHERS)) {
            return Optional.of(table.scoped(type, own));
        }
        KeySet inScope = KeySet.withPrefixes(index, rule.scope().keys());
        boolean most = 2L * inScope.within(type.keys()).size() > inScope.size();
        return Optional.of(new Rules(List.of(own))).filter(rules -> most);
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
