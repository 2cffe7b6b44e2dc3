package dev.keyheat.advice.internal.sample;

import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.internal.PerIndex;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * How far a row type's accesses come in batches.
 *
 * @param batches one for each sampled record that is in one, so a large batch is likelier to be listed
 * @param share the part of the records that are
 */
public record Batching(List<EntityBatch> batches, double share) {
    private static final int RECORDS_TRIED = 100;
    private static final Batching NONE = new Batching(List.of(), 0);

    /** Any steady writer has a chance run now and then. */
    private static final double LEAST_SHARE = 0.2;

    /** A few entities that are each busy for more milliseconds than this are hot in their turn. With so many at once, they are the table's users. */
    private static final long A_MOMENT = 5_000;

    public static final double MANY_AT_ONCE = 5;

    /** Batches of fewer records than this are never hot in their turn: they are not one node's share of the smallest tick. */
    private static final int ENOUGH_TO_BE_HOT = 100;

    /** Batches that fill between this part of the time and its inverse may follow one another, as the ticks of a clock do. */
    private static final double END_TO_END = 0.7;

    /** Of so many batches or more, the part that follow their neighbour less the part that precede it. Chance stays far below. */
    private static final double IN_ORDER = 0.8;

    private static final int FEWEST_IN_ORDER = 10;

    private static final PerIndex<List<Batching>> BY_ROW_TYPE = new PerIndex<>();

    /** That of the row type of a key. It is worked out once for an index. */
    public static Batching at(AccessIndex index, int rank) {
        TableSchema table = Schemas.of(index);
        return BY_ROW_TYPE
                .get(
                        index,
                        known -> true,
                        Progress.NONE,
                        () -> table.rowTypes().stream()
                                .map(type -> of(index, type))
                                .toList())
                .get(table.indexAt(rank));
    }

    /** The {@link #weightWithin} some milliseconds, over all row types. */
    public static double weightOf(AccessIndex index, long millis) {
        return Schemas.of(index).rowTypes().stream()
                .mapToDouble(type -> at(index, type.keys().extent().from()).weightWithin(millis)
                        * type.keys().records(index)
                        / index.records())
                .sum();
    }

    private static Batching of(AccessIndex index, RowType type) {
        long all = type.keys().records(index);
        int[] tried = type.keys().someRecords(index, RECORDS_TRIED).toArray();
        List<EntityBatch> batches = Arrays.stream(tried)
                .mapToObj(record -> EntityBatch.around(index, type, record))
                .flatMap(Optional::stream)
                .toList();
        double share = (double) batches.size() / tried.length;
        if (share < LEAST_SHARE) {
            return NONE;
        }
        double rate = share * (double) all / (double) index.bulk().time().length();
        double atOnce = Sampling.median(batches.stream()
                .mapToDouble(
                        batch -> rate * (double) Math.max(batch.time().length(), index.clockStep()) / batch.records()));
        boolean hotInTurn = Sampling.median(batches.stream().mapToDouble(EntityBatch::records)) >= ENOUGH_TO_BE_HOT
                && (Sampling.median(batches.stream().mapToDouble(batch ->
                                        (double) batch.time().length()))
                                > A_MOMENT
                        ? atOnce < MANY_AT_ONCE
                        : Math.min(atOnce, 1 / atOnce) >= END_TO_END && areTicks(index, batches));
        return hotInTurn || comeInKeyOrder(batches) ? NONE : new Batching(batches, share);
    }

    /** A job that takes one entity after another is a sweep. The batches are listed in key order. */
    private static boolean comeInKeyOrder(List<EntityBatch> sampled) {
        long[] starts = sampled.stream()
                .distinct()
                .mapToLong(batch -> batch.time().start())
                .toArray();
        return starts.length >= FEWEST_IN_ORDER && Sampling.netSteps(starts) >= IN_ORDER * (starts.length - 1);
    }

    /** An id that never comes again, and never shares its time with another, is a hash of the time. */
    private static boolean areTicks(AccessIndex index, List<EntityBatch> sampled) {
        List<EntityBatch> batches = sampled.stream().distinct().toList();
        return Sampling.share(
                                batches,
                                batch -> KeySet.of(index.keysWithPrefix(batch.entity()))
                                                .records(index)
                                        < 2L * batch.records())
                        > 0.5
                && batches.stream()
                        .noneMatch(one -> batches.stream()
                                .anyMatch(other -> !one.equals(other)
                                        && (one.entity().equals(other.entity())
                                                || one.time().overlaps(other.time()))));
    }

    /** Whether most accesses come in batches to one row each, which not even a hash of the key spreads. */
    public boolean isMostlyOnSingleRows() {
        return share * Sampling.share(batches, batch -> batch.keys().size() == 1) > 0.5;
    }

    public boolean isEmpty() {
        return batches.isEmpty();
    }

    /** The mean size of the batch that a record comes in, counting 1 for none. Counts vary by chance so many times as much. */
    public double weight() {
        return weightWithin(Long.MAX_VALUE);
    }

    /** The same of what falls within some milliseconds. */
    private double weightWithin(long millis) {
        return 1
                - share
                + share
                        * batches.stream()
                                .mapToDouble(batch -> Math.max(
                                        1,
                                        batch.records()
                                                * Math.min(
                                                        1,
                                                        (double) millis
                                                                / (double) batch.time()
                                                                        .length())))
                                .average()
                                .orElse(0);
    }
}
