package dev.keyheat.rekey.internal.design;

import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.internal.Claim;
import dev.keyheat.template.internal.Claims;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Rules;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/**
 * New keys for a table: at most one rule for each of its {@linkplain Target targets}.
 *
 * @param columns the log's further columns
 * @param rules none while every key is as logged
 */
public record TableDesign(TableSchema table, List<String> columns, List<Rule> rules) {

    public TableDesign {
        rules = List.copyOf(rules);
    }

    public static TableDesign asLogged(TableSchema table, List<String> columns) {
        return new TableDesign(table, columns, List.of());
    }

    /** The same table under a template's rules, exactly as they are. */
    public TableDesign under(KeyTemplate template) {
        return new TableDesign(table, columns, template.rules().list());
    }

    /** The template for the whole table; none if no key changes. */
    public Optional<KeyTemplate> template() {
        return rules.stream().allMatch(Rule::keepsKeys) ? Optional.empty() : Optional.of(new Rules(rules).template());
    }

    /** The row types, busiest first, and then each other scope that a rule changes. */
    public List<Target> targets() {
        List<Target> targets = new ArrayList<>();
        for (RowType type : table.rowTypes()) {
            targets.add(new Target(
                    table.hasSeveral() || type.isBehindAnId() ? type.scope() : Scope.OTHERS, type, true, columns));
        }
        for (Rule rule : rules) {
            if (!rule.keepsKeys()
                    && targets.stream().noneMatch(target -> target.scope().equals(rule.scope()))) {
                targets.add(new Target(
                        rule.scope(), table.typeOf(rule.scope().keys().get(0)), false, columns));
            }
        }
        return targets;
    }

    /** The targets that have a rule of their own which changes their keys, in the order of the rules. */
    public List<Target> changed() {
        List<Target> targets = targets();
        return rules.stream()
                .filter(rule -> !rule.keepsKeys())
                .flatMap(
                        rule -> targets.stream().filter(target -> target.scope().equals(rule.scope())))
                .toList();
    }

    /** The rule that changes a target's keys: its own, or else the narrowest that takes them all in. */
    public Optional<Rule> ruleFor(Target target) {
        return narrowest(rules, target.scope()).filter(rule -> !rule.keepsKeys());
    }

    /** What stands in the designer for a target. */
    public String textFor(Target target) {
        return target.spell(ruleFor(target).orElseGet(target::asLogged));
    }

    /** With a typed rule for one target. Every other target keeps its key, or its own rule. */
    public TableDesign with(Target target, Rule typed) {
        Rule own = target.resolve(typed);
        List<Rule> others = new ArrayList<>();
        int place = -1;
        for (Rule rule : rules) {
            place = rule.scope().equals(own.scope()) ? others.size() : place;
            without(rule, own.scope()).ifPresent(others::add);
        }
        others.add(place < 0 ? others.size() : place, own);
        List<Rules> all = new ArrayList<>(List.of(new Rules(others)));
        if (target.wholeType() && !own.keepsKeys()) {
            all.add(table.scoped(target.type(), own));
        }
        List<Rule> joined = Rules.joined(all).list();
        return new TableDesign(
                table,
                columns,
                joined.stream()
                        .filter(rule -> !rule.keepsKeys() || shields(rule, joined))
                        .toList());
    }

    /** With one target's rule and no other. */
    public TableDesign only(Target target) {
        Optional<Rule> rule = ruleFor(target);
        List<Rule> own = rule.map(found ->
                        target.wholeType() ? table.scoped(target.type(), found).list() : List.of(found))
                .orElse(List.of());
        return new TableDesign(table, columns, own);
    }

    private static Optional<Rule> without(Rule rule, Scope taken) {
        List<Claim> left = rule.scope().claims().stream()
                .filter(claim -> !taken.claims().contains(claim))
                .toList();
        return left.isEmpty() ? Optional.empty() : Optional.of(rule.withScope(new Scope(left)));
    }

    /** Whether any of the keys that a rule keeps would change without it. */
    private static boolean shields(Rule keeping, List<Rule> all) {
        return all.stream()
                .filter(rule -> !rule.keepsKeys())
                .anyMatch(rule -> !new Claims(List.of(rule.scope(), keeping.scope()))
                        .takingFrom(0)
                        .isEmpty());
    }

    private static Optional<Rule> narrowest(List<Rule> rules, Scope scope) {
        ToIntFunction<Rule> closeness = rule -> rule.scope().equals(scope)
                ? Integer.MAX_VALUE
                : scope.claims().stream()
                        .mapToInt(claim -> reach(rule, claim))
                        .min()
                        .orElse(-1);
        return rules.stream().filter(rule -> closeness.applyAsInt(rule) >= 0).max(Comparator.comparingInt(closeness));
    }

    /** How much of a claim the narrowest of a rule's prefixes and patterns that holds it takes; -1 if there is none. */
    private static int reach(Rule rule, Claim claim) {
        return rule.scope().claims().stream()
                .filter(own -> !own.exact() && own.holds(claim))
                .mapToInt(own -> own.end(claim.key()))
                .max()
                .orElse(-1);
    }
}
