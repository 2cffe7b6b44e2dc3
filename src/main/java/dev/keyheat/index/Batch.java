package dev.keyheat.index;

import dev.keyheat.access.Operation;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.internal.columns.Columns;
import dev.keyheat.index.internal.columns.NumberColumn;
import java.util.Arrays;

/**
 * Walks a region's keys some hundred records at a time, and decodes a column of them into an array when asked. A tight
 * loop over such arrays is several times quicker than asking the index record by record. It is for one thread.
 */
public final class Batch {
    /** No batch has more records. */
    public static final int MOST = 512;

    private final Columns columns;
    private final TimeRange time;
    private final boolean cutsTime;
    private final boolean unweighted;

    private final long[] times = new long[MOST];
    private final long[] weights = new long[MOST];
    // Most counts need neither, so they are made on first use.
    private long[] marks = new long[0];
    private long[] values = new long[0];
    private int first;
    private int end;
    private int size;
    private boolean hasMarks;

    /** It stands before the first batch. */
    public Batch(AccessIndex index, Region region) {
        columns = Columns.of(index);
        time = region.time();
        cutsTime = !time.covers(index.time());
        unweighted = !index.hasCounts();
        Arrays.fill(weights, 1);
        restart(region.keys());
    }

    /** Goes to before the first batch of other keys, over the same time. */
    public void restart(KeyRange keys) {
        first = columns.firstRecord(keys.from());
        end = columns.firstRecord(keys.to());
        size = 0;
    }

    /** Moves to the next records, if there are any. */
    public boolean next() {
        first += size;
        size = Math.min(MOST, end - first);
        hasMarks = false;
        if (size == 0) {
            return false;
        }
        columns.time().read(first, size, times);
        if (!unweighted) {
            columns.count().read(first, size, weights);
        }
        if (cutsTime) {
            leaveOut(time.start(), time.end() - 1);
        }
        return true;
    }

    /** Zeroes the weights outside a time, by arithmetic since a branch would be mispredicted. */
    private void leaveOut(long start, long last) {
        for (int i = 0; i < size; i++) {
            long inside = ~((times[i] - start) | (last - times[i])) >> 63;
            weights[i] = (unweighted ? 1 : weights[i]) & inside;
        }
    }

    /** The record at the start of each array. */
    public int firstRecord() {
        return first;
    }

    public int size() {
        return size;
    }

    public long[] times() {
        return times;
    }

    /** Each record's count, or 0 if it lies outside the region's time; so a sum needs no test of the time. */
    public long[] weights() {
        return weights;
    }

    /** Each record's size. It shares its array with {@link #latencies}. */
    public long[] bytes() {
        values = read(columns.bytes(), values);
        return values;
    }

    /** Each record's latency in microseconds. It shares its array with {@link #bytes}. */
    public long[] latencies() {
        values = read(columns.latency(), values);
        return values;
    }

    /** Something about each record, for {@link #startsKey}, {@link #failures} and {@link #operationCode} to read. */
    public long[] marks() {
        if (!hasMarks) {
            marks = read(columns.marks(), marks);
            hasMarks = true;
        }
        return marks;
    }

    private long[] read(NumberColumn column, long[] earlier) {
        long[] target = earlier.length == 0 ? new long[MOST] : earlier;
        column.read(first, size, target);
        return target;
    }

    public static boolean startsKey(long mark) {
        return Columns.startsKey(mark);
    }

    /** 1 for a record that failed, or else 0. */
    public static long failures(long mark) {
        return Columns.failures(mark);
    }

    /** A place in {@link Operation#values}. */
    public static int operationCode(long mark) {
        return Columns.operationCode(mark);
    }
}
