package dev.keyheat.index;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.Summary.KeyLoad;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.PriorityQueue;
import org.HdrHistogram.Histogram;

/** The running totals behind a {@link Summary}. */
final class Tally {
    private static final Comparator<KeyLoad> BUSIEST_FIRST =
            Comparator.comparingLong(KeyLoad::accesses).reversed().thenComparingInt(KeyLoad::rank);

    /** What a histogram of three digits keeps of a number. */
    private static final int KEPT_BITS = 11;

    private final int mostKeys;
    private final PriorityQueue<KeyLoad> topKeys = new PriorityQueue<>(BUSIEST_FIRST.reversed());
    private final Histogram latencies = new Histogram(3);
    private final long[] accesses = new long[Row.OPERATIONS.length];
    private final long[] bytes = new long[Row.OPERATIONS.length];
    private int distinctKeys;
    private int rank;
    private long load;
    private long loadToBeat;

    Tally(int mostKeys) {
        this.mostKeys = mostKeys;
    }

    Tally add(AccessIndex index, KeyRange keys, TimeRange time) {
        long[] byLeadingBits = new long[placeOf(Math.max(0, index.longestLatency())) + 1];
        rank = keys.from() - 1;
        for (Batch batch = new Batch(index, new Region(keys, time)); batch.next(); ) {
            addKeys(batch);
            addTraffic(batch);
            if (index.hasLatency()) {
                addLatencies(batch, byLeadingBits);
            }
        }
        for (int place = 0; place < byLeadingBits.length; place++) {
            if (byLeadingBits[place] > 0) {
                latencies.recordValueWithCount(leastAt(place), byLeadingBits[place]);
            }
        }
        if (load > loadToBeat) {
            offer(new KeyLoad(rank, load));
        }
        distinctKeys += Long.signum(load);
        return this;
    }

    /** A key is counted when the next one starts. */
    private void addKeys(Batch batch) {
        long[] weights = batch.weights();
        long[] marks = batch.marks();
        long soFar = load;
        for (int i = 0; i < batch.size(); i++) {
            if (Batch.startsKey(marks[i])) {
                if (soFar > loadToBeat) {
                    loadToBeat = offer(new KeyLoad(rank, soFar));
                }
                distinctKeys += Long.signum(soFar);
                rank++;
                soFar = 0;
            }
            soFar += weights[i];
        }
        load = soFar;
    }

    private void addTraffic(Batch batch) {
        long[] weights = batch.weights();
        long[] marks = batch.marks();
        long[] sizes = batch.bytes();
        for (int i = 0; i < batch.size(); i++) {
            int operation = Batch.operationCode(marks[i]);
            accesses[operation] += weights[i];
            bytes[operation] += weights[i] * Math.max(0, sizes[i]);
        }
    }

    /** Counts by the leading bits that the histogram would keep; recording each there takes several times as long. */
    private static void addLatencies(Batch batch, long[] byLeadingBits) {
        long[] weights = batch.weights();
        long[] micros = batch.latencies();
        for (int i = 0; i < batch.size(); i++) {
            if (micros[i] != Access.UNKNOWN) {
                byLeadingBits[placeOf(micros[i])] += weights[i];
            }
        }
    }

    private static int placeOf(long micros) {
        int dropped = Long.SIZE - KEPT_BITS - Long.numberOfLeadingZeros(micros | (1 << (KEPT_BITS - 1)));
        return (dropped << KEPT_BITS) + (int) (micros >>> dropped);
    }

    private static long leastAt(int place) {
        return (long) (place & ((1 << KEPT_BITS) - 1)) << (place >>> KEPT_BITS);
    }

    /** Keeps a key if it is among the busiest, and returns the load that a later key must exceed to be kept. */
    private long offer(KeyLoad key) {
        topKeys.add(key);
        if (topKeys.size() > mostKeys) {
            topKeys.remove();
        }
        if (topKeys.isEmpty()) {
            return Long.MAX_VALUE;
        }
        return topKeys.size() < mostKeys ? 0 : topKeys.element().accesses();
    }

    Tally merge(Tally other) {
        for (int operation = 0; operation < accesses.length; operation++) {
            accesses[operation] += other.accesses[operation];
            bytes[operation] += other.bytes[operation];
        }
        distinctKeys += other.distinctKeys;
        latencies.add(other.latencies);
        other.topKeys.forEach(this::offer);
        return this;
    }

    Summary summary() {
        Map<Operation, Long> operations = new EnumMap<>(Operation.class);
        long bytesRead = 0;
        long bytesWritten = 0;
        for (Operation operation : Operation.values()) {
            operations.put(operation, accesses[Row.codeOf(operation)]);
            bytesRead += operation.mutates() ? 0 : bytes[Row.codeOf(operation)];
            bytesWritten += operation.mutates() ? bytes[Row.codeOf(operation)] : 0;
        }
        return new Summary(
                Map.copyOf(operations),
                distinctKeys,
                bytesRead,
                bytesWritten,
                percentile(50),
                percentile(99),
                topKeys.stream().sorted(BUSIEST_FIRST).toList());
    }

    private long percentile(double percent) {
        return latencies.getTotalCount() == 0
                ? Access.UNKNOWN
                : latencies.medianEquivalentValue(latencies.getValueAtPercentile(percent));
    }
}
