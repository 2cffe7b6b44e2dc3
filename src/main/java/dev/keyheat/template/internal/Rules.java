package dev.keyheat.template.internal;

import static java.util.stream.Collectors.joining;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.template.KeyTemplate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** A template as its rules. A key goes by the rule that names it whole, or else by the one with its longest prefix. */
public final class Rules {
    /** What {@link #find} gives for a key that no rule is for. Such a key stays as it is. */
    public static final int NONE = -1;

    /**
     * One key or prefix of a scope.
     *
     * @param rule the place of its rule in the template
     */
    public record Claim(RowKey key, boolean exact, int rule) {}

    private final List<Rule> rules;
    private final List<Claim> claims;
    private final byte[][] claimed;
    private final boolean plain;

    public Rules(List<Rule> rules) {
        this.rules = List.copyOf(rules);
        plain = rules.stream().allMatch(rule -> rule.scope().equals(Scope.OTHERS) && rule.fields() == null);
        claims = IntStream.range(0, rules.size())
                .boxed()
                .flatMap(at -> rules.get(at).scope().keys().stream()
                        .map(key -> new Claim(key, rules.get(at).scope().exact(), at)))
                .sorted(Comparator.comparing((Claim claim) -> !claim.exact)
                        .thenComparingInt(claim -> -claim.key.length()))
                .toList();
        claimed = claims.stream().map(claim -> claim.key.toBytes()).toArray(byte[][]::new);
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
            boolean exact = rule.scope().exact();
            List<RowKey> free = rule.scope().keys().stream()
                    .filter(key -> taken.add(new Claim(key, exact, NONE)))
                    .toList();
            if (!free.isEmpty()) {
                kept.add(rule.withScope(new Scope(free, exact)));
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

    /** In the order in which a key is tried against them: the first that fits decides. */
    public List<Claim> claims() {
        return claims;
    }

    /** The place of a key's rule, or {@link #NONE}. */
    public int find(byte[] buffer, int offset, int length) {
        for (int at = 0; at < claimed.length; at++) {
            int needed = claimed[at].length;
            Claim claim = claims.get(at);
            if ((claim.exact ? length == needed : length >= needed)
                    && Arrays.equals(buffer, offset, offset + needed, claimed[at], 0, needed)) {
                return claim.rule;
            }
        }
        return NONE;
    }

    /** The rule that changes a key, if any does. */
    public Optional<Rule> changing(RowKey key) {
        int at = find(key.toBytes(), 0, key.length());
        return at == NONE || rules.get(at).keepsKeys() ? Optional.empty() : Optional.of(rules.get(at));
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
