package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.advice.internal.shapes.Stems;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.KeyRanges;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;

/**
 * Tells keys that only look bright. Where much of a row type is quiet, the rest looks bright beside it. So do entities
 * that come late or stop early, since they have few keys each, and a band holds many of them.
 */
final class OrdinaryKeys {
    /** Keys are ordinary if they have less than this many times their even share of the load. */
    private static final double ORDINARY = 2;

    /** A part of one tail, or of a few, has no even share to go by. */
    private static final int FEWEST_ORDINARY = 4;

    private static final int SLICES = 64;
    private static final int RECORDS_A_SLICE = 200;

    private OrdinaryKeys() {}

    /** Whether a block has no more load for each key or entity than the others of its row type that are in use then. */
    static boolean holdAllOf(Evidence evidence, Block block) {
        KeySet peers = evidence.table().peersOf(block.keys());
        if (KeySet.of(block.keys()).equals(peers)
                || evidence.shapes().quiet().stream()
                        .noneMatch(dark -> peers.extent().overlaps(dark.keys())
                                && !RangeWords.isWholeTable(evidence, dark.keys())
                                && isDarkerThanTheRest(evidence, dark))) {
            return false;
        }
        KeySet inUse = inUseDuring(block.times().get(0), peers, evidence.index());
        double own = block.regions().stream()
                .mapToDouble(region -> Stems.count(KeySet.of(region.keys()), evidence.index(), evidence.table()))
                .average()
                .orElseThrow();
        if (own < FEWEST_ORDINARY || inUse.isEmpty()) {
            return false;
        }
        double all = Stems.count(inUse, evidence.index(), evidence.table());
        double share = evidence.measure(block.area()).share();
        double even = (double) peers.accesses(evidence.index())
                / (double) evidence.index().accesses()
                / all;
        // A row type that is being given up has far more of the load at first than over the whole log.
        double ofOthersThen = all > 2 * own
                ? (evidence.measure(Diagnosis.areaOf(peers, block.times())).share() - share) / (all - own)
                : 0;
        return share / own < ORDINARY * Math.max(even, ofOthersThen);
    }

    /**
     * Whether a block lies within one entity, which has about as large a part of the other row types as of the block's. It
     * is then a large tenant, and these rows are no more at fault than its others.
     */
    static boolean areOfALargeEntity(Evidence evidence, Block block) {
        AccessIndex index = evidence.index();
        int middle = block.keys().from() + block.keys().size() / 2;
        RowType type = evidence.table().at(middle);
        if (!type.isBehindAnId()) {
            return false;
        }
        KeySet own = KeySet.of(block.keys());
        KeySet entity = KeySet.of(index.keysWithPrefix(type.entityOf(index.key(middle))));
        KeySet others = evidence.table().peersOf(entity.extent()).without(type.keys());
        return !others.isEmpty()
                && 2 * own.within(entity).size() > own.size()
                && (double) own.within(type.keys()).records(index) / type.keys().records(index)
                        < ORDINARY * others.within(entity).records(index) / others.records(index);
    }

    /** Keys may be quiet only beside their own rush, and as busy as any others even then. */
    private static boolean isDarkerThanTheRest(Evidence evidence, Block quiet) {
        return evidence.measure(quiet.area()).share()
                < (double) quiet.keys().size() / evidence.index().keys();
    }

    /** The slices of some keys that are used both before a time ends and after it starts. */
    private static KeySet inUseDuring(TimeRange time, KeySet keys, AccessIndex index) {
        KeyRange all = keys.extent();

        return keys.within(new KeySet(IntStream.range(0, SLICES)
                .mapToObj(slice -> KeyRanges.part(all, slice, SLICES))
                .filter(slice -> {
                    LongSummaryStatistics used = KeyRanges.someRecords(index, slice, RECORDS_A_SLICE)
                            .mapToLong(index::time)
                            .summaryStatistics();
                    return used.getMin() < time.end() && used.getMax() >= time.start();
                })
                .toList()));
    }
}
