package dev.keyheat.index.internal.summary;

import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Batch;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.columns.Columns;
import java.util.Arrays;

/**
 * Walks a region's keys a {@link Batch} at a time, and keeps of each batch the records in the region's time. Those lie
 * together at the start of every array, so whatever counts them does no work for the others. For one thread.
 */
final class RecordsInTime {

    private final AccessIndex index;
    private final Batch batch;
    private final long start;
    private final long last;

    /** Where each kept record lies in the batch. */
    private final int[] places = new int[Batch.MOST];

    private final int[] ranks = new int[Batch.MOST];
    private final long[] marks = new long[Batch.MOST];
    private final long[] weights = new long[Batch.MOST];
    private final long[] values = new long[Batch.MOST];
    private int size;
    private int rank;

    /** It stands before the first batch. */
    RecordsInTime(AccessIndex index, Region region) {
        this.index = index;
        batch = new Batch(index, new Region(region.keys(), index.time()));
        start = Math.max(region.time().start(), index.time().start());
        last = Math.min(region.time().end(), index.time().end()) - 1;
        rank = region.keys().from() - 1;
        Arrays.fill(weights, 1);
    }

    /** Moves to the next batch, if there is one. It may keep no record. */
    boolean next() {
        if (!batch.next()) {
            return false;
        }
        keep(batch.times(), batch.marks(), batch.size());
        if (index.hasCounts()) {
            pick(batch.weights(), weights);
        }
        return true;
    }

    /** Every record is written, and one outside the time is then overwritten, since a branch would be mispredicted. */
    private void keep(long[] times, long[] allMarks, int count) {
        int kept = 0;
        int current = rank;
        for (int place = 0; place < count; place++) {
            current += Columns.keysStarted(allMarks[place]);
            ranks[kept] = current;
            places[kept] = place;
            kept += (int) (~((times[place] - start) | (last - times[place])) >>> 63);
        }
        size = kept;
        rank = current;
    }

    private long[] pick(long[] all, long[] target) {
        for (int i = 0; i < size; i++) {
            target[i] = all[places[i]];
        }
        return target;
    }

    int size() {
        return size;
    }

    int record(int i) {
        return batch.firstRecord() + places[i];
    }

    long time(int i) {
        return batch.times()[places[i]];
    }

    int[] ranks() {
        return ranks;
    }

    long[] weights() {
        return weights;
    }

    long[] marks() {
        return pick(batch.marks(), marks);
    }

    /** It shares its array with {@link #latencies}. */
    long[] bytes() {
        for (int i = 0; i < size; i++) {
            values[i] = index.bytes(record(i));
        }
        return values;
    }

    /** In microseconds. It shares its array with {@link #bytes}. */
    long[] latencies() {
        for (int i = 0; i < size; i++) {
            values[i] = index.latencyMicros(record(i));
        }
        return values;
    }
}
