package dev.keyheat.heatmap;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Batch;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * Counts the records of one band after another into their windows, for one thread. Ten million pass through here for each
 * picture, so the loops avoid branches that cannot be predicted: a record outside the grid's time goes to some window,
 * with a weight of nothing.
 */
final class BandCounter {
    private static final long[] MUTATIONS = countedIf(true);
    private static final long[] LOOKUPS = countedIf(false);

    /** Records outside the time take turns among so many windows, since adding to one again and again is slow. */
    private static final int WINDOWS_FOR_OUTSIDERS = 16;

    /** The bands that one counter takes in a row: enough to make its buffers worthwhile, and few enough to share evenly. */
    private static final int BANDS_A_TASK = 16;

    private final Batch batch;
    private final boolean hasFailures;
    private final Metric metric;
    private final long start;
    private final long length;
    private final double windowsAMillisecond;
    private final int[] windowOf = new int[Batch.MOST];
    /** Each record's count, or 0 if it lies outside the windows. */
    private final long[] weights = new long[Batch.MOST];

    private final long[] accesses;
    private final long[] failures;
    private final long[] counted;
    private final double[] sums;

    /** The window in which the current key was last counted as a distinct row. */
    private int keySeenIn = -1;

    private BandCounter(AccessIndex index, Metric metric, Windows windows) {
        batch = new Batch(index, new Region(new KeyRange(0, 0), index.time()));
        hasFailures = index.hasFailures();
        this.metric = metric;
        start = windows.time().start();
        length = windows.time().length();
        windowsAMillisecond = 1.0 / windows.length();
        accesses = new long[Math.max(windows.count(), WINDOWS_FOR_OUTSIDERS)];
        failures = new long[accesses.length];
        counted = new long[metric == Metric.OPERATIONS ? 0 : accesses.length];
        sums = new double[counted.length];
    }

    /** Runs an action for each of so many bands, with a counter that no other thread is using. */
    static void forEach(
            int bands,
            boolean parallel,
            AccessIndex index,
            Metric metric,
            Windows windows,
            ObjIntConsumer<BandCounter> action) {
        int each = parallel ? Math.min(BANDS_A_TASK, 1 + bands / BANDS_A_TASK) : Math.max(1, bands);
        IntStream tasks = IntStream.range(0, (bands + each - 1) / each);
        (parallel ? tasks.parallel() : tasks).forEach(task -> {
            BandCounter counter = new BandCounter(index, metric, windows);
            for (int band = task * each; band < Math.min(bands, (task + 1) * each); band++) {
                action.accept(counter, band);
            }
        });
    }

    /** Counts the records of some keys, in place of those before. */
    void count(KeyRange keys) {
        Arrays.fill(accesses, 0);
        Arrays.fill(failures, 0);
        Arrays.fill(counted, 0);
        Arrays.fill(sums, 0);
        for (batch.restart(keys); batch.next(); ) {
            add(batch);
            if (hasFailures) {
                addFailures(batch);
            }
        }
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

    /** As {@link #accesses}. For a mean latency, those that have one. */
    long[] counted() {
        return counted;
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

    private void addAccesses(long[] times, long[] counts, int size) {
        for (int i = 0; i < size; i++) {
            long elapsed = times[i] - start;
            // Quicker than dividing, and as exact: half a millisecond outweighs any rounding within 70,000 years.
            int own = (int) (((double) elapsed + 0.5) * windowsAMillisecond);
            int inside = (int) ((~elapsed & (elapsed - length)) >> 63);
            int window = (own & inside) | (i & (WINDOWS_FOR_OUTSIDERS - 1) & ~inside);
            windowOf[i] = window;
            weights[i] = counts[i] & inside;
            accesses[window] += weights[i];
        }
    }

    private void addOperations(Batch batch, long[] wanted) {
        long[] marks = batch.marks();
        for (int i = 0; i < batch.size(); i++) {
            counted[windowOf[i]] += weights[i] * wanted[Batch.operationCode(marks[i])];
        }
    }

    private void addBytes(Batch batch, long[] wanted) {
        long[] marks = batch.marks();
        long[] bytes = batch.bytes();
        for (int i = 0; i < batch.size(); i++) {
            long weight = weights[i] * wanted[Batch.operationCode(marks[i])];
            sums[windowOf[i]] += (double) weight * (double) Math.max(0, bytes[i]);
        }
    }

    private void addLatencies(Batch batch) {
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
        long[] micros = batch.latencies();
        for (int i = 0; i < batch.size(); i++) {
            long candidate = (micros[i] + 1) * Long.signum(weights[i]);
            if (candidate > counted[windowOf[i]]) {
                counted[windowOf[i]] = candidate;
            }
        }
    }

    private void addDistinctRows(Batch batch) {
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
