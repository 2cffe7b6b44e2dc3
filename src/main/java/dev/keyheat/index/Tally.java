package dev.keyheat.index;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.Summary.KeyLoad;
import java.util.Comparator;
import java.util.Map;
import java.util.PriorityQueue;
import org.HdrHistogram.Histogram;

/** The running totals behind a {@link Summary}. */
final class Tally {
    private static final Comparator<KeyLoad> BUSIEST_FIRST =
            Comparator.comparingLong(KeyLoad::accesses).reversed().thenComparingInt(KeyLoad::rank);

    private final int mostKeys;
    private final PriorityQueue<KeyLoad> topKeys = new PriorityQueue<>(BUSIEST_FIRST.reversed());
    private final Histogram latencies = new Histogram(3);
    private long reads;
    private long writes;
    private long deletes;
    private long scans;
    private long bytesRead;
    private long bytesWritten;
    private int distinctKeys;

    Tally(int mostKeys) {
        this.mostKeys = mostKeys;
    }

    Tally add(AccessIndex index, KeyRange keys, TimeRange time) {
        long loadToBeat = 0;
        int record = index.firstRecord(keys.from());
        for (int rank = keys.from(); rank < keys.to(); rank++) {
            long load = 0;
            for (int end = index.firstRecord(rank + 1); record < end; record++) {
                if (time.contains(index.time(record))) {
                    load += addRecord(index, record);
                }
            }
            distinctKeys += load > 0 ? 1 : 0;
            if (load > loadToBeat) {
                loadToBeat = offer(new KeyLoad(rank, load));
            }
        }
        return this;
    }

    private long addRecord(AccessIndex index, int record) {
        long count = index.count(record);
        Operation operation = index.operation(record);
        reads += operation == Operation.READ ? count : 0;
        writes += operation == Operation.WRITE ? count : 0;
        deletes += operation == Operation.DELETE ? count : 0;
        scans += operation == Operation.SCAN ? count : 0;
        long bytes = Math.max(0, index.bytes(record)) * count;
        bytesWritten += operation.mutates() ? bytes : 0;
        bytesRead += operation.mutates() ? 0 : bytes;
        long latency = index.latencyMicros(record);
        if (latency != Access.UNKNOWN) {
            latencies.recordValueWithCount(latency, count);
        }
        return count;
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
        reads += other.reads;
        writes += other.writes;
        deletes += other.deletes;
        scans += other.scans;
        bytesRead += other.bytesRead;
        bytesWritten += other.bytesWritten;
        distinctKeys += other.distinctKeys;
        latencies.add(other.latencies);
        other.topKeys.forEach(this::offer);
        return this;
    }

    Summary summary() {
        return new Summary(
                Map.of(
                        Operation.READ,
                        reads,
                        Operation.WRITE,
                        writes,
                        Operation.DELETE,
                        deletes,
                        Operation.SCAN,
                        scans),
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
