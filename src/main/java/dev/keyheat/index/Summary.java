package dev.keyheat.index;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.index.internal.summary.RegionCounts;
import java.util.List;
import java.util.Map;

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

    /** Sums up a region in one pass on all cores, keeping that many top keys. */
    public static Summary of(AccessIndex index, Region region, int topKeys, Progress progress) {
        return RegionCounts.of(index, region, new RegionCounts.Wanted(topKeys, List.of(), 0), progress)
                .summary();
    }

    public long accesses() {
        return operations.values().stream().mapToLong(Long::longValue).sum();
    }

    public long accesses(Operation operation) {
        return operations.getOrDefault(operation, 0L);
    }
}
