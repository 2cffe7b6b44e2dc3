package dev.keyheat.rekey.internal;

import dev.keyheat.access.Access;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.internal.Rules;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One row's key before and after a template.
 *
 * @param after empty if the template cannot build a key for this row
 */
public record ExampleRow(RowKey before, Optional<RowKey> after) {
    /** The row in the middle of those that the template's first rule changes, where a stray key is least likely. */
    public static ExampleRow of(AccessIndex index, KeyTemplate template) {
        Rules rules = template.rules();
        int middle = rules.list().stream()
                .filter(rule -> !rule.keepsKeys())
                .flatMap(rule -> rule.scope().keys().stream()
                        .flatMap(key -> ranksToTry(index, key, rule.scope().exact())))
                .filter(rank -> rules.changing(index.key(rank)).isPresent())
                .findFirst()
                .orElse(index.keys() / 2);
        Access access = index.reader().read(middle, index.firstRecord(middle));
        KeyBuilder builder = template.builder(index.delimiter());
        return new ExampleRow(
                index.key(middle),
                builder.build(access, access.time(), 0) ? Optional.of(builder.key()) : Optional.empty());
    }

    /** The middle of a scope may be shielded by another rule, so its ends come next. */
    private static Stream<Integer> ranksToTry(AccessIndex index, RowKey key, boolean exact) {
        KeyRange keys = index.keysWithPrefix(key);
        if (keys.isEmpty()) {
            return Stream.empty();
        }
        return exact ? Stream.of(keys.from()) : Stream.of(keys.from() + keys.size() / 2, keys.from(), keys.to() - 1);
    }
}
