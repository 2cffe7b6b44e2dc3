package dev.keyheat.template.internal;

import static java.util.stream.Collectors.joining;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The keys of one row type, or those that one rule of a template is for.
 *
 * @param claims whole keys, or else prefixes and patterns
 */
public record Scope(List<Claim> claims) {
    /** Every key that no other scope claims. */
    public static final Scope OTHERS = prefixes(List.of(RowKey.EMPTY));

    /** The words that start a scope in a template, as a regular expression. */
    public static final String WORDS = "when|like|row";

    public Scope {
        claims = claims.stream()
                .distinct()
                .sorted(Comparator.comparing(Claim::key))
                .toList();
    }

    public static Scope of(Claim claim) {
        return new Scope(List.of(claim));
    }

    public static Scope prefixes(List<RowKey> prefixes) {
        return new Scope(prefixes.stream().map(Claim::prefix).toList());
    }

    public static Scope rows(List<RowKey> keys) {
        return new Scope(keys.stream().map(Claim::row).toList());
    }

    /** From one of the {@link #WORDS}, and the list behind its colon. */
    public static Scope parse(String word, String list) {
        Function<RowKey, Claim> claim = switch (word) {
            case "row" -> Claim::row;
            case "like" -> Claim::pattern;
            default -> Claim::prefix;
        };
        return new Scope(Stream.of(list.split(",", -1))
                .map(key -> RowKey.ofEscaped(key.strip()))
                .map(claim)
                .toList());
    }

    /** Its claims as they are written. */
    public List<RowKey> keys() {
        return claims.stream().map(Claim::key).toList();
    }

    /** Whether it names whole keys. */
    public boolean exact() {
        return claims.stream().anyMatch(Claim::exact);
    }

    public boolean hasPatterns() {
        return claims.stream().anyMatch(Claim::isPattern);
    }

    public boolean sharesAClaimWith(Scope other) {
        return !Collections.disjoint(claims, other.claims);
    }

    /** Its spelling in a template, with the keys in a style. */
    String spell(KeyStyle style) {
        return claims.stream()
                .map(claim -> KeyPattern.escape(style.show(claim.key())))
                .collect(joining(",", exact() ? "{row:" : hasPatterns() ? "{like:" : "{when:", "}"));
    }

    @Override
    public String toString() {
        return spell(KeyStyle.TEXT);
    }
}
