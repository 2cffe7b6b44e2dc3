package dev.keyheat.advice.internal.sample;

import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.internal.KeyRanges;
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

    private static final double NEARLY_ALL = 0.8;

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

    /** The {@link #weight} over all row types. */
    public static double weightOf(AccessIndex index) {
        return Schemas.of(index).rowTypes().stream()
                .mapToDouble(type -> at(index, type.keys().extent().from()).weight()
                        * type.keys().records(index)
                        / index.records())
                .sum();
    }

    private static Batching of(AccessIndex index, RowType type) {
        long all = type.keys().records(index);
        int[] tried = type.keys().ranges().stream()
                .flatMapToInt(keys -> KeyRanges.someRecords(
                        index, keys, (int) (1 + RECORDS_TRIED * KeySet.of(keys).records(index) / all)))
                .toArray();
        List<EntityBatch> batches = Arrays.stream(tried)
                .mapToObj(record -> EntityBatch.around(index, type, record))
                .flatMap(Optional::stream)
                .toList();
        double share = (double) batches.size() / tried.length;
        boolean ticks = Sampling.share(batches, batch -> batch.isATicksWorth(index, type)) >= NEARLY_ALL;
        return share < LEAST_SHARE || ticks ? NONE : new Batching(batches, share);
    }

    /** The mean size of the batch that a record comes in, counting 1 for none. Counts vary by chance so many times as much. */
    public double weight() {
        return 1
                - share
                + share
                        * batches.stream()
                                .mapToInt(EntityBatch::records)
                                .average()
                                .orElse(0);
    }
}
