package dev.keyheat.heatmap;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Batch;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.Arrays;

/**
 * Counts one band's records into its windows. Ten million pass through here for each picture, so the loops avoid
 * branches that cannot be predicted: a record outside the grid's time goes to some window, with a weight of nothing.
 */
final class BandCounter {
    private static final long[] MUTATIONS = countedIf(true);
    private static final long[] LOOKUPS = countedIf(false);

    /** Records outside the time take turns among so many windows, since adding to one again and again is slow. */
    private static final int WINDOWS_FOR_OUTSIDERS = 16;

    private final Metric metric;
    private final long start;
    private final double windowsAMillisecond;
    private final int[] windowOf = new int[Batch.MOST];
    private final long[] accesses;
    private final long[] failures;
    private final long[] counted;
    private final double[] sums;

    /** The window in which the current key was last counted as a distinct row. */
    private int keySeenIn = -1;

    private BandCounter(Metric metric, Windows windows) {
        this.metric = metric;
        start = windows.time().start();
        windowsAMillisecond = 1.0 / windows.length();
        accesses = new long[Math.max(windows.count(), WINDOWS_FOR_OUTSIDERS)];
        failures = new long[accesses.length];
        counted = new long[metric == Metric.OPERATIONS ? 0 : accesses.length];
        sums = new double[counted.length];
    }

    /** Counts the records of some keys. */
    static BandCounter of(AccessIndex index, KeyRange keys, Metric metric, Windows windows) {
        BandCounter counter = new BandCounter(metric, windows);
        for (Batch batch = new Batch(index, new Region(keys, windows.time())); batch.next(); ) {
            counter.add(batch);
            if (index.hasFailures()) {
                counter.addFailures(batch);
            }
        }
        return counter;
    }

    private void add(Batch batch) {
        addAccesses(batch.times(), batch.weights(), batch.size());
        switch (metric) {
            case READS -> addOperations(batch, LOOKUPS);
            case WRITES -> addOperations(batch, MUTATIONS);
            case BYTES_READ -> addBytes(batch, LOOKUPS);
            case BYTES_WRITTEN -> addBytes(batch, MUTATIONS);
            case MEAN_LATENCY -> addLatencies(batch);
            case MAX_LATENCY -> addSlowest(batch);
            case DISTINCT_ROWS -> addDistinctRows(batch);
            case OPERATIONS, ROWS_SCANNED, FAILURES -> {}
        }
    }

    /** Counts the failures of the batch that was just added. Every metric has them, for the tooltip. */
    private void addFailures(Batch batch) {
        long[] weights = batch.weights();
        long[] marks = batch.marks();
        for (int i = 0; i < batch.size(); i++) {
            failures[windowOf[i]] += weights[i] * Batch.failures(marks[i]);
        }
    }

    /** By window, and perhaps with zeros after the last. */
    long[] accesses() {
        return accesses;
    }

    /** As {@link #accesses}. */
    long[] failures() {
        return failures;
    }

    /** Rows scanned are not a band's own to count, since scans cross bands. */
    double value(int window) {
        return switch (metric) {
            case OPERATIONS -> (double) accesses[window];
            case FAILURES -> (double) failures[window];
            case READS, WRITES, DISTINCT_ROWS, ROWS_SCANNED -> (double) counted[window];
            case BYTES_READ, BYTES_WRITTEN -> sums[window];
            case MEAN_LATENCY -> counted[window] == 0 ? Double.NaN : sums[window] / (1_000.0 * counted[window]);
            case MAX_LATENCY -> counted[window] == 0 ? Double.NaN : (counted[window] - 1) / 1_000.0;
        };
    }

    private void addAccesses(long[] times, long[] weights, int size) {
        for (int i = 0; i < size; i++) {
            // Quicker than dividing, and as exact: half a millisecond outweighs any rounding within 70,000 years.
            int own = (int) (((double) (times[i] - start) + 0.5) * windowsAMillisecond);
            int inside = (int) (-weights[i] >> 63);
            int window = (own & inside) | (i & (WINDOWS_FOR_OUTSIDERS - 1) & ~inside);
            windowOf[i] = window;
            accesses[window] += weights[i];
        }
    }

    private void addOperations(Batch batch, long[] wanted) {
        long[] weights = batch.weights();
        long[] marks = batch.marks();
        for (int i = 0; i < batch.size(); i++) {
            counted[windowOf[i]] += weights[i] * wanted[Batch.operationCode(marks[i])];
        }
    }

    private void addBytes(Batch batch, long[] wanted) {
        long[] weights = batch.weights();
        long[] marks = batch.marks();
        long[] bytes = batch.bytes();
        for (int i = 0; i < batch.size(); i++) {
            long weight = weights[i] * wanted[Batch.operationCode(marks[i])];
            sums[windowOf[i]] += (double) weight * (double) Math.max(0, bytes[i]);
        }
    }

    private void addLatencies(Batch batch) {
        long[] weights = batch.weights();
        long[] micros = batch.latencies();
        for (int i = 0; i < batch.size(); i++) {
            if (micros[i] != Access.UNKNOWN) {
                counted[windowOf[i]] += weights[i];
                sums[windowOf[i]] += (double) weights[i] * (double) micros[i];
            }
        }
    }

    /** Keeps one more than the greatest latency, so that zero means none. */
    private void addSlowest(Batch batch) {
        long[] weights = batch.weights();
        long[] micros = batch.latencies();
        for (int i = 0; i < batch.size(); i++) {
            long candidate = (micros[i] + 1) * Long.signum(weights[i]);
            if (candidate > counted[windowOf[i]]) {
                counted[windowOf[i]] = candidate;
            }
        }
    }

    private void addDistinctRows(Batch batch) {
        long[] weights = batch.weights();
        long[] marks = batch.marks();
        int seenIn = keySeenIn;
        for (int i = 0; i < batch.size(); i++) {
            int before = Batch.startsKey(marks[i]) ? -1 : seenIn;
            seenIn = weights[i] == 0 ? before : windowOf[i];
            counted[windowOf[i]] += Integer.signum(seenIn - before);
        }
        keySeenIn = seenIn;
    }

    /** By operation: 1 if it is to be counted, else 0. */
    private static long[] countedIf(boolean mutates) {
        return Arrays.stream(Operation.values())
                .mapToLong(operation -> operation.mutates() == mutates ? 1 : 0)
                .toArray();
    }
}
