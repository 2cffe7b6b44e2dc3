package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.KeyRanges;
import java.util.List;
import java.util.stream.IntStream;

/** Tells the bright pieces of a sweep from hot ranges. Jobs that run side by side are traced as one, and leave such pieces. */
final class SweptBlocks {
    /** A job may read a row and write it back. */
    private static final double ACCESSES_OF_A_SWEPT_ROW = 2.5;

    /** So many jobs may pass through one block. */
    private static final int MOST_JOBS = 3;

    /** A block's keys are cut into so many slices, to see whether its load passes through them in turn. */
    private static final int SLICES = 6;

    private static final int RECORDS_A_SLICE = 400;

    /** In a range that is simply hot, all slices have their middle at the block's, to well within this part of its time. */
    private static final double SLANT = 0.25;

    private SweptBlocks() {}

    /** Whether a block lies among a sweep's keys, and has no more than one job brings, or a slant and what a few do. */
    static boolean hold(Evidence evidence, Block block, List<Diagnosis> earlier) {
        List<Finding> sweeps = earlier.stream()
                .map(Diagnosis::finding)
                .filter(other ->
                        other.kind() == Kind.SWEEP && other.extent().keys().overlaps(block.keys()))
                .toList();
        if (sweeps.isEmpty()) {
            return false;
        }
        double each = (double) evidence.measure(block.area()).inside().records()
                / block.keys().size();
        return each < ACCESSES_OF_A_SWEPT_ROW
                || (each < MOST_JOBS * ACCESSES_OF_A_SWEPT_ROW * block.times().size()
                        && block.keys().size() >= SLICES
                        && block.steps().isEmpty()
                        && sweeps.stream()
                                .anyMatch(sweep -> sweep.extent().time().overlaps(block.time()))
                        && block.times().stream().allMatch(time -> slants(evidence.index(), block.keys(), time)));
    }

    private static boolean slants(AccessIndex index, KeyRange keys, TimeRange time) {
        double[] middles = IntStream.range(0, SLICES)
                .mapToDouble(slice -> Sampling.median(
                        KeyRanges.someRecords(index, KeyRanges.part(keys, slice, SLICES), RECORDS_A_SLICE)
                                .mapToLong(index::time)
                                .filter(time::contains)
                                .mapToDouble(moment -> (double) (moment - time.start()))))
                .toArray();
        double drift = (middles[SLICES - 1] + middles[SLICES - 2] - middles[1] - middles[0]) / 2;
        return Math.abs(drift) > SLANT * (double) time.length();
    }
}
