package dev.keyheat.rekey.internal;

import dev.keyheat.access.Access;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.internal.Claim;
import dev.keyheat.template.internal.Rules;
import java.util.Optional;
import java.util.stream.IntStream;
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
                .flatMap(rule -> rule.scope().claims().stream().flatMap(claim -> ranksToTry(index, claim)))
                .filter(rank -> rules.changing(index.key(rank)).isPresent())
                .findFirst()
                .orElse(index.keys() / 2);
        Access access = index.reader().read(middle, index.firstRecord(middle));
        KeyBuilder builder = template.builder(index.delimiter());
        return new ExampleRow(
                index.key(middle),
                builder.build(access, access.time(), 0) ? Optional.of(builder.key()) : Optional.empty());
    }

    /** The middle of a scope may be shielded by another rule, so its ends come next. A pattern may fit any key behind its stem. */
    private static Stream<Integer> ranksToTry(AccessIndex index, Claim claim) {
        KeyRange keys = index.keysWithPrefix(claim.stem());
        if (keys.isEmpty()) {
            return Stream.empty();
        }
        int middle = keys.from() + keys.size() / 2;
        return switch (claim.kind()) {
            case ROW -> Stream.of(keys.from());
            case PREFIX -> Stream.of(middle, keys.from(), keys.to() - 1);
            case PATTERN ->
                IntStream.range(0, keys.size())
                        .map(step -> keys.from() + (keys.size() / 2 + step) % keys.size())
                        .boxed();
        };
    }
}
