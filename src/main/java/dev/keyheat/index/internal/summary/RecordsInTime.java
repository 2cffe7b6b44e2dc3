package dev.keyheat.index.internal.summary;

import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.columns.Columns;
import dev.keyheat.index.internal.columns.NumberColumn;
import java.util.Arrays;

/**
 * Walks a region's keys a batch at a time, and keeps of each batch the records in the region's time. Only those are
 * decoded, to the start of every array, so whatever counts them does no work for the others. For one thread.
 */
final class RecordsInTime {
    /** The arrays of so many records stay in the first-level cache. */
    static final int MOST = 512;

    private final Columns columns;
    private final boolean hasCounts;
    private final long start;
    private final long last;
    private final int end;
    private final int[] records = new int[MOST];
    private final long[] marks = new long[MOST];
    private final long[] weights = new long[MOST];
    private final long[] values = new long[MOST];
    private int next;
    private int size;

    /** It stands before the first batch. */
    RecordsInTime(AccessIndex index, Region region) {
        columns = Columns.of(index);
        hasCounts = index.hasCounts();
        start = Math.max(region.time().start(), index.time().start());
        last = Math.min(region.time().end(), index.time().end()) - 1;
        next = index.firstRecord(region.keys().from());
        end = last < start ? next : index.firstRecord(region.keys().to());
        Arrays.fill(weights, 1);
    }

    /** Moves to the next batch that keeps any record, if there is one. */
    boolean next() {
        for (size = 0; size == 0; ) {
            if (next == end) {
                return false;
            }
            int from = next;
            next += Math.min(MOST, end - from);
            size = columns.time().select(from, next, start, last, records);
        }
        pick(columns.marks(), marks);
        if (hasCounts) {
            pick(columns.count(), weights);
        }
        return true;
    }

    private long[] pick(NumberColumn column, long[] target) {
        column.pick(records, size, target);
        return target;
    }

    int size() {
        return size;
    }

    /** In order. A key's records are in time order, so those that are kept of it have no gap among them. */
    int[] records() {
        return records;
    }

    long[] weights() {
        return weights;
    }

    long[] marks() {
        return marks;
    }

    /** It shares its array with {@link #bytes} and {@link #latencies}. */
    long[] times() {
        return pick(columns.time(), values);
    }

    long[] bytes() {
        return pick(columns.bytes(), values);
    }

    /** In microseconds. */
    long[] latencies() {
        return pick(columns.latency(), values);
    }
}
