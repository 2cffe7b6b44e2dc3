package dev.keyheat.template.internal;

import static java.util.stream.Collectors.joining;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.template.KeyTemplate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A template as its rules. A key goes by the rule that names it whole, or else by the one whose scope takes the most of it. */
public final class Rules {
    private final List<Rule> rules;
    private final Claims claims;
    private final boolean plain;

    public Rules(List<Rule> rules) {
        this.rules = List.copyOf(rules);
        plain = rules.stream().allMatch(rule -> rule.scope().equals(Scope.OTHERS) && rule.fields() == null);
        claims = new Claims(scopes());
    }

    /**
     * The rules of several templates in one. Where two change the same keys the earlier wins, and a rule that changes
     * keys wins over one that only keeps them.
     */
    public static Rules joined(List<Rules> all) {
        List<Rule> candidates = all.stream()
                .flatMap(one -> one.rules.stream())
                .sorted(Comparator.comparing(Rule::keepsKeys))
                .toList();
        Set<Claim> taken = new HashSet<>();
        List<Rule> kept = new ArrayList<>();
        for (Rule rule : candidates) {
            List<Claim> free = rule.scope().claims().stream().filter(taken::add).toList();
            if (!free.isEmpty()) {
                kept.add(rule.withScope(new Scope(free)));
            }
        }
        return new Rules(kept);
    }

    /** Whether there is just one rule, with no scope and no named field, which its parts alone describe. */
    public boolean isPlain() {
        return plain;
    }

    /** In the order in which they are written. */
    public List<Rule> list() {
        return rules;
    }

    public List<Scope> scopes() {
        return rules.stream().map(Rule::scope).toList();
    }

    /** Gives the place of a key's rule. A key that no rule is for stays as it is. */
    public Claims claims() {
        return claims;
    }

    /** The rule that changes a key, if any does. */
    public Optional<Rule> changing(RowKey key) {
        int at = claims.find(key);
        return at == Claims.NONE || rules.get(at).keepsKeys() ? Optional.empty() : Optional.of(rules.get(at));
    }

    public KeyTemplate template() {
        return KeyTemplate.parse(spell(KeyStyle.TEXT));
    }

    /** A template for people to read. Rules quote the log's keys, so redaction must reach into them. */
    public static String show(KeyTemplate template, KeyStyle style) {
        Rules rules = template.rules();
        return style == KeyStyle.REDACTED && !rules.isPlain() ? rules.spell(style) : template.toString();
    }

    private String spell(KeyStyle style) {
        boolean alone = rules.size() == 1 && rules.get(0).scope().equals(Scope.OTHERS);
        return rules.stream()
                .map(rule -> (alone ? "" : rule.scope().spell(style) + " ") + rule.spell(style))
                .collect(joining(" "));
    }
}
