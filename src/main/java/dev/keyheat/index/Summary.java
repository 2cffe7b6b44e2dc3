package dev.keyheat.index;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.index.internal.summary.KeyCounts;
import dev.keyheat.index.internal.summary.LatencyCounts;
import dev.keyheat.index.internal.summary.OperationTotals;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The exact figures of a region. Every count is weighted.
 *
 * @param distinctKeys the keys that were accessed in the region's time
 * @param bytesRead moved by reads and scans, as far as the log gives sizes; it stops at {@code Long.MAX_VALUE}
 * @param bytesWritten moved by writes and deletes
 * @param medianMicros the median latency, to three digits, or {@link Access#UNKNOWN}
 * @param p99Micros the 99th percentile of latency, likewise
 * @param topKeys the busiest keys, busiest first, and in key order among equals
 */
public record Summary(
        Map<Operation, Long> operations,
        int distinctKeys,
        long bytesRead,
        long bytesWritten,
        long medianMicros,
        long p99Micros,
        List<KeyLoad> topKeys,
        long failures) {

    /** Of a region in which nothing failed. */
    public Summary(
            Map<Operation, Long> operations,
            int distinctKeys,
            long bytesRead,
            long bytesWritten,
            long medianMicros,
            long p99Micros,
            List<KeyLoad> topKeys) {
        this(operations, distinctKeys, bytesRead, bytesWritten, medianMicros, p99Micros, topKeys, 0);
    }

    /** A key, by rank, and its accesses. */
    public record KeyLoad(int rank, long accesses) {}

    /** Enough to be worth a task of its own, and few enough that a cancel is prompt. */
    private static final int RECORDS_A_SLICE = 1 << 19;

    /** Sums up a region in one pass on all cores, keeping that many top keys. */
    public static Summary of(AccessIndex index, Region region, int topKeys, Progress progress) {
        return slices(index, region.keys())
                .parallel()
                .map(slice -> {
                    progress.check();
                    return Counts.of(index, new Region(slice, region.time()), topKeys);
                })
                .reduce(Counts::merge)
                .orElseThrow()
                .summary();
    }

    public long accesses() {
        return operations.values().stream().mapToLong(Long::longValue).sum();
    }

    public long accesses(Operation operation) {
        return operations.getOrDefault(operation, 0L);
    }

    /** Cuts a key range into one or more pieces of about equally many records. */
    private static Stream<KeyRange> slices(AccessIndex index, KeyRange keys) {
        int first = index.firstRecord(keys.from());
        int slices = 1 + (index.firstRecord(keys.to()) - first - 1) / RECORDS_A_SLICE;
        int[] bounds = IntStream.rangeClosed(0, slices)
                .map(i -> i == 0 ? keys.from() : i == slices ? keys.to() : index.rankAt(first + i * RECORDS_A_SLICE))
                .toArray();
        return IntStream.range(0, slices).mapToObj(i -> new KeyRange(bounds[i], bounds[i + 1]));
    }

    /** All that is counted of one slice, or of several. */
    private record Counts(KeyCounts keys, OperationTotals operations, LatencyCounts latencies) {
        static Counts of(AccessIndex index, Region slice, int topKeys) {
            KeyCounts keys = new KeyCounts(slice.keys().from(), topKeys);
            OperationTotals operations = new OperationTotals();
            LatencyCounts latencies = new LatencyCounts(index.longestLatency());
            for (Batch batch = new Batch(index, slice); batch.next(); ) {
                keys.add(batch.marks(), batch.weights(), batch.size());
                operations.add(batch.marks(), batch.weights(), batch.bytes(), batch.size());
                if (index.hasLatency()) {
                    latencies.add(batch.latencies(), batch.weights(), batch.size());
                }
            }
            keys.finish();
            return new Counts(keys, operations, latencies);
        }

        Counts merge(Counts other) {
            keys.merge(other.keys);
            operations.merge(other.operations);
            latencies.merge(other.latencies);
            return this;
        }

        Summary summary() {
            Map<Operation, Long> accesses = new EnumMap<>(Operation.class);
            double bytesRead = 0;
            double bytesWritten = 0;
            for (Operation operation : Operation.values()) {
                accesses.put(operation, operations.accesses(operation));
                bytesRead += operation.mutates() ? 0 : operations.bytes(operation);
                bytesWritten += operation.mutates() ? operations.bytes(operation) : 0;
            }
            return new Summary(
                    Map.copyOf(accesses),
                    keys.distinct(),
                    (long) bytesRead,
                    (long) bytesWritten,
                    latencies.percentile(50),
                    latencies.percentile(99),
                    keys.busiest().stream()
                            .map(key -> new KeyLoad(key.rank(), key.accesses()))
                            .toList(),
                    operations.failures());
        }
    }
}
