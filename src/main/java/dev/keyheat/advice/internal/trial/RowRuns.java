package dev.keyheat.advice.internal.trial;

import dev.keyheat.access.Operation;
import dev.keyheat.advice.ReadCost;
import dev.keyheat.index.AccessIndex;
import java.util.stream.IntStream;

/** Counts the requests that it takes to fetch some rows of an index. */
public final class RowRuns {
    /** Keys that only start scans are no rows, and so break no run. A longer stretch of them is not searched. */
    private static final int WIDEST_GAP_OF_SCAN_STARTS = 16;

    private RowRuns() {}

    /** The cost of fetching some rows, a request for each contiguous run. */
    public static ReadCost.Cost cost(AccessIndex index, IntStream ranks) {
        int[] sorted = ranks.sorted().distinct().toArray();
        int requests = Math.min(1, sorted.length);
        for (int i = 1; i < sorted.length; i++) {
            boolean joined = sorted[i] - sorted[i - 1] <= WIDEST_GAP_OF_SCAN_STARTS
                    && IntStream.range(sorted[i - 1] + 1, sorted[i]).allMatch(rank -> firstPoint(index, rank) < 0);
            requests += joined ? 0 : 1;
        }
        return new ReadCost.Cost(requests, sorted.length);
    }

    /** A key's first record that is no scan, or -1 if the key only ever starts scans and so may be no row. */
    static int firstPoint(AccessIndex index, int rank) {
        for (int record = index.firstRecord(rank); record < index.firstRecord(rank + 1); record++) {
            if (index.operation(record) != Operation.SCAN) {
                return record;
            }
        }
        return -1;
    }
}
