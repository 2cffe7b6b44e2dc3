package dev.keyheat.heatmap;

import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;

/**
 * What a grid holds, band after band.
 *
 * @param failures empty if nothing failed
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and nothing changes the arrays once they are filled.
record Cells(double[] values, long[] accesses, long[] failures) {
    /** With the bands in that index's own ranks. */
    static Cells of(AccessIndex index, Metric metric, Bands bands, Windows windows, Progress progress) {
        CellCounter counter = new CellCounter(index, bands, windows);
        return new Cells(counter.count(metric, progress), counter.accesses(), counter.failures());
    }
}
