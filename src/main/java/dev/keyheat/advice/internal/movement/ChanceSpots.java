package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.sample.Batching;
import dev.keyheat.advice.internal.sample.EntityBatch;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.List;

/** Tells the spots that a few batches make by chance from those that the key or the place draws. */
record ChanceSpots(AccessIndex index, TableSchema table, int nodes) {
    /** Where so many of a spot's hits lie in more batches than that, the place draws them. */
    private static final int HITS_TRIED = 12;

    private static final int MOST_BATCHES = 8;

    /** Tablets that were cut from a few batches are uneven, and a wide one gets many: up to this many times its keys' part. */
    private static final double MOST_OVER_ITS_KEYS = 3;

    private static final double NEARLY_ALL = 0.9;

    boolean includes(Spot spot) {
        RowType type = table.at(spot.centre());
        // Under a new date, all the batches meet on one tablet, however few they are.
        if (Batching.at(index, spot.centre()).isEmpty()
                || (type.schema().firstVarying().kind().moves()
                        && new KeyHistory(index).isNew(spot)
                        && spot.share() > NEARLY_ALL)) {
            return false;
        }
        List<Spot.Hit> hits = Sampling.spread(spot.hits(), HITS_TRIED);
        List<EntityBatch> batches = hits.stream()
                .flatMap(hit -> EntityBatch.around(index, type, hit.record()).stream())
                .filter(batch -> !isOfAHeavyTail(batch, type))
                .toList();
        long distinct = batches.stream()
                .map(batch -> List.of(batch.entity(), batch.time()))
                .distinct()
                .count();
        return 2 * batches.size() > hits.size()
                && (distinct <= MOST_BATCHES
                        || spot.share() * index.keys()
                                <= MOST_OVER_ITS_KEYS * spot.keys().size());
    }

    /** One entity whose tail alone would slow the cluster does so whether or not it comes in batches. */
    private boolean isOfAHeavyTail(EntityBatch batch, RowType type) {
        return type.schema().firstMoving().isPresent()
                && KeySet.of(index.keysWithPrefix(batch.entity(), batch.keys().from()))
                                        .records(index)
                                * Replay.slowBelow(nodes)
                        > index.records();
    }
}
