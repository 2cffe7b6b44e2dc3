package dev.keyheat.heatmap;

import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import java.util.Optional;

/**
 * What a grid holds, band after band.
 *
 * @param failures empty if nothing failed
 * @param timed the accesses that each mean latency is taken over; empty in other metrics
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and nothing changes the arrays once they are filled.
record Cells(double[] values, long[] accesses, long[] failures, long[] timed) {
    /** With the bands in that index's own ranks. */
    static Cells of(AccessIndex index, Metric metric, Bands bands, Windows windows, Progress progress) {
        Optional<CountTable> table = metric == Metric.OPERATIONS || metric == Metric.FAILURES
                ? CountTable.toCount(index, bands, windows, progress)
                : Optional.empty();
        return table.map(summary -> summary.count(index, metric, bands, windows, progress))
                .orElseGet(() -> new CellCounter(index, bands, windows).count(metric, progress));
    }
}
