package dev.keyheat.heatmap;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.stream.IntStream;

/** Fills a grid's cells, band after band in one array. A band is a slice of the index, so bands are counted in parallel. */
final class CellCounter {
    private final AccessIndex index;
    private final Bands bands;
    private final int width;
    private final TimeRange time;
    private final long windowLength;
    private final long[] accesses;
    private final double[] values;

    CellCounter(AccessIndex index, Bands bands, Windows windows) {
        this.index = index;
        this.bands = bands;
        width = windows.count();
        time = windows.time();
        windowLength = windows.length();
        accesses = new long[bands.count() * width];
        values = new double[accesses.length];
    }

    double[] count(Metric metric, Progress progress) {
        IntStream.range(0, bands.count()).parallel().forEach(band -> {
            progress.check();
            countBand(metric, bands.get(band), band * width);
        });
        if (metric == Metric.ROWS_SCANNED) {
            addRowsScanned(progress);
        }
        return values;
    }

    /** The operations in each cell, once {@link #count} has run. */
    long[] accesses() {
        return accesses;
    }

    private void countBand(Metric metric, KeyRange keys, int row) {
        int from = index.firstRecord(keys.from());
        int to = index.firstRecord(keys.to());
        switch (metric) {
            case OPERATIONS -> {
                addAccesses(from, to, row);
                for (int cell = row; cell < row + width; cell++) {
                    values[cell] = (double) accesses[cell];
                }
            }
            case READS, WRITES -> addTraffic(from, to, row, metric == Metric.WRITES, false);
            case BYTES_READ, BYTES_WRITTEN -> addTraffic(from, to, row, metric == Metric.BYTES_WRITTEN, true);
            case MEAN_LATENCY, MAX_LATENCY -> addLatencies(from, to, row, metric == Metric.MEAN_LATENCY);
            case DISTINCT_ROWS -> addDistinctRows(keys, row);
            case ROWS_SCANNED -> addAccesses(from, to, row);
        }
    }

    private void addAccesses(int from, int to, int row) {
        for (int record = from; record < to; record++) {
            visit(record, row);
        }
    }

    private void addTraffic(int from, int to, int row, boolean mutations, boolean inBytes) {
        for (int record = from; record < to; record++) {
            int window = visit(record, row);
            if (window >= 0 && index.operation(record).mutates() == mutations) {
                values[row + window] += (double) index.count(record) * (inBytes ? Math.max(0, index.bytes(record)) : 1);
            }
        }
    }

    private void addLatencies(int from, int to, int row, boolean mean) {
        long[] measured = new long[width];
        for (int record = from; record < to; record++) {
            int window = visit(record, row);
            long micros = index.latencyMicros(record);
            if (window >= 0 && micros != Access.UNKNOWN) {
                long count = index.count(record);
                measured[window] += count;
                double before = values[row + window];
                values[row + window] = mean ? before + (double) micros * count : Math.max(before, (double) micros);
            }
        }
        for (int window = 0; window < width; window++) {
            double divisor = mean ? 1_000.0 * measured[window] : 1_000.0;
            values[row + window] = measured[window] == 0 ? Double.NaN : values[row + window] / divisor;
        }
    }

    private void addDistinctRows(KeyRange keys, int row) {
        int record = index.firstRecord(keys.from());
        for (int rank = keys.from(); rank < keys.to(); rank++) {
            int lastWindow = -1;
            for (int end = index.firstRecord(rank + 1); record < end; record++) {
                int window = visit(record, row);
                if (window > lastWindow) {
                    values[row + window]++;
                    lastWindow = window;
                }
            }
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
                        addScan(from, to, windowOf(index.time(record)), index.count(record), crossing);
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

    /** Counts a record's accesses in its cell, and returns its window, or -1 if it lies outside the grid. */
    private int visit(int record, int row) {
        long at = index.time(record);
        if (!time.contains(at)) {
            return -1;
        }
        int window = windowOf(at);
        accesses[row + window] += index.count(record);
        return window;
    }

    private int windowOf(long at) {
        return (int) ((at - time.start()) / windowLength);
    }
}
