package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * Finds a salt that is worked out from the time, such as the minute modulo 16. Over a log its buckets are evenly used,
 * but all writers are in the same one at each moment.
 */
final class SaltInTurn {
    /** A tick may straddle a change of bucket, so the log must have this many times the buckets that a tick has. */
    private static final int ROUNDS_OF_BUCKETS = 3;

    /** A job can fill one bucket after another too, but not in this part of the periods. */
    private static final double NEARLY_ALL_PERIODS = 0.8;

    /** The milliseconds in which a row for one second is written, with some lag, and the fewest records that show many writers. */
    private static final long LIFE_OF_A_SECOND = 2_000;

    private static final int WRITERS_OF_A_SECOND = 20;

    private SaltInTurn() {}

    /** The spots are all that the row type has. */
    static Optional<Tail> find(AccessIndex index, RowType type, List<Spot> spots, int periodsLookedAt) {
        KeySchema schema = type.schema();
        KeyField salt = schema.firstVarying();
        if (schema.movingBehind(salt).isEmpty() || !(salt.mayBeSalt() || isAHashOfTheSecond(index, schema, spots))) {
            return Optional.empty();
        }
        List<Spot> slowing = spots.stream()
                .filter(spot ->
                        spot.slows() && !schema.spans(index.key(spot.centre())).isEmpty())
                .toList();
        if (Spot.slowedPeriods(slowing).size() < Math.max(1, NEARLY_ALL_PERIODS * periodsLookedAt)) {
            return Optional.empty();
        }
        ToLongFunction<List<Spot>> buckets = some -> some.stream()
                .map(spot -> schema.value(salt, index.key(spot.centre())))
                .distinct()
                .count();
        double atOnce = Sampling.median(slowing.stream().collect(Collectors.groupingBy(Spot::tick)).values().stream()
                .mapToDouble(buckets::applyAsLong));
        boolean mostOfItsLoad = 2 * Spot.shareOf(slowing) * (double) index.accesses() > (double) type.accesses();
        if (!mostOfItsLoad || (double) buckets.applyAsLong(slowing) < ROUNDS_OF_BUCKETS * atOnce) {
            return Optional.empty();
        }
        RowKey key = index.key(slowing.get(0).centre());
        Span span = schema.span(salt, key);
        return Optional.of(new Tail(
                type, key.slice(0, span.start()), key, span, salt.encoding(), Tail.Drive.SHARED_VALUE, false, slowing));
    }

    /** Where the key holds nothing but the second and a hash of it, each value has one row, which is over at once. */
    private static boolean isAHashOfTheSecond(AccessIndex index, KeySchema schema, List<Spot> spots) {
        KeyField hash = schema.firstVarying();
        KeyHistory history = new KeyHistory(index);
        return hash.kind() == FieldKind.UNIQUE
                && schema.movingBehind(hash)
                        .filter(time -> time.encoding().isTime())
                        .isPresent()
                && Sampling.share(
                                spots,
                                spot -> history.life(spot.centre()) <= LIFE_OF_A_SECOND
                                        && history.records(KeyRange.of(spot.centre())) >= WRITERS_OF_A_SECOND)
                        > 0.5;
    }
}
