package dev.keyheat.heatmap;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;

/** Fills a grid's cells, band after band in one array. A band is a slice of the index, so bands are counted in parallel. */
final class CellCounter {
    private final AccessIndex index;
    private final Bands bands;
    private final Windows windows;
    private final int width;
    private final TimeRange time;
    private final long[] accesses;
    private final long[] failures;
    private final double[] values;

    CellCounter(AccessIndex index, Bands bands, Windows windows) {
        this.index = index;
        this.bands = bands;
        width = windows.count();
        time = windows.time();
        this.windows = windows;
        accesses = new long[bands.count() * width];
        failures = new long[index.hasFailures() ? accesses.length : 0];
        values = new double[accesses.length];
    }

    Cells count(Metric metric, Progress progress) {
        long[] timed = new long[metric == Metric.MEAN_LATENCY ? values.length : 0];
        BandCounter.forEach(bands.count(), true, index, metric, windows, (counter, band) -> {
            progress.check();
            counter.count(bands.get(band));
            keep(counter, band * width);
            if (timed.length > 0) {
                System.arraycopy(counter.counted(), 0, timed, band * width, width);
            }
        });
        if (metric == Metric.ROWS_SCANNED) {
            addRowsScanned(progress);
        }
        return new Cells(values, accesses, failures, timed);
    }

    private void keep(BandCounter band, int row) {
        System.arraycopy(band.accesses(), 0, accesses, row, width);
        if (failures.length > 0) {
            System.arraycopy(band.failures(), 0, failures, row, width);
        }
        for (int window = 0; window < width; window++) {
            values[row + window] = band.value(window);
        }
    }

    /** A scan that starts above the viewport can reach into it, so every earlier key is looked at too. */
    private void addRowsScanned(Progress progress) {
        KeyRange shown = bands.keys();
        // For each window, the change from one band to the next in the scans that cross a band whole.
        long[] crossing = new long[values.length + width];
        int record = 0;
        for (int rank = 0; rank < shown.to(); rank++) {
            if (rank % 65_536 == 0) {
                progress.check();
            }
            for (int end = index.firstRecord(rank + 1); record < end; record++) {
                if (index.operation(record) == Operation.SCAN && time.contains(index.time(record))) {
                    int from = Math.max(rank, shown.from());
                    int to = Math.min(index.crossedKeys(rank, record).to(), shown.to());
                    if (from < to) {
                        addScan(from, to, windows.windowOf(index.time(record)), index.count(record), crossing);
                    }
                }
            }
        }
        for (int cell = 0; cell < values.length; cell++) {
            values[cell] += (double) crossing[cell] * bands.get(cell / width).size();
            crossing[cell + width] += crossing[cell];
        }
    }

    private void addScan(int from, int to, int window, long count, long[] crossing) {
        int first = bands.bandOf(from);
        int last = bands.bandOf(to - 1);
        crossing[first * width + window] += count;
        crossing[(last + 1) * width + window] -= count;
        values[first * width + window] -=
                (double) count * (from - bands.get(first).from());
        values[last * width + window] -= (double) count * (bands.get(last).to() - to);
    }
}
