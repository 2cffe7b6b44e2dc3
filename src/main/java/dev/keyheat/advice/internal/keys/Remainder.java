package dev.keyheat.advice.internal.keys;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.sample.SampledRecord;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.Span;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A salt that is the remainder of the number behind it. Where that number goes up in steps, most buckets stay empty. */
final class Remainder {
    private static final int MOST_BUCKETS = 256;
    private static final int KEYS_LOOKED_AT = 200;

    /** With two buckets in use, this many keys agree with some divisor by chance once in thousands of logs. */
    private static final int FEWEST_KEYS = 20;

    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    private Remainder() {}

    /** The least divisor of one field that gives another in some sampled keys, if at most half of its buckets are in use. */
    static OptionalInt wastedDivisor(KeyField salt, KeyField number, KeySchema schema, Sample sample) {
        if (!salt.mayBeSalt() || !salt.varies()) {
            return OptionalInt.empty();
        }
        List<long[]> pairs = Sampling.spread(sample.draws(), KEYS_LOOKED_AT).stream()
                .map(SampledRecord::key)
                .distinct()
                .map(key -> Stream.of(salt, number)
                        .flatMap(field -> Stream.ofNullable(schema.value(field, key)))
                        .map(Span::characters)
                        .filter(NUMBER.asMatchPredicate())
                        .mapToLong(Long::parseLong)
                        .toArray())
                .filter(pair -> pair.length == 2)
                .toList();
        if (pairs.size() < FEWEST_KEYS) {
            return OptionalInt.empty();
        }
        long used = pairs.stream().map(pair -> pair[0]).distinct().count();
        return IntStream.rangeClosed(2, MOST_BUCKETS)
                .filter(divisor -> pairs.stream().allMatch(pair -> pair[1] % divisor == pair[0]))
                .limit(1)
                .filter(divisor -> used > 1 && 2 * used <= divisor)
                .findFirst();
    }
}
