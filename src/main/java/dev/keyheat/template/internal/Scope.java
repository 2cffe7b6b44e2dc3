package dev.keyheat.template.internal;

import static java.util.stream.Collectors.joining;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import java.util.List;

/**
 * The keys that one rule of a template is for.
 *
 * @param keys prefixes, or whole keys if {@code exact}
 */
public record Scope(List<RowKey> keys, boolean exact) {
    /** Every key that no other rule claims. */
    public static final Scope OTHERS = prefixes(List.of(RowKey.EMPTY));

    public Scope {
        keys = keys.stream().distinct().sorted().toList();
    }

    public static Scope prefixes(List<RowKey> prefixes) {
        return new Scope(prefixes, false);
    }

    public static Scope rows(List<RowKey> keys) {
        return new Scope(keys, true);
    }

    /** Its spelling in a template, with the keys in a style. */
    String spell(KeyStyle style) {
        return keys.stream()
                .map(key -> KeyPattern.escape(style.show(key)))
                .collect(joining(",", exact ? "{row:" : "{when:", "}"));
    }

    @Override
    public String toString() {
        return spell(KeyStyle.TEXT);
    }
}
