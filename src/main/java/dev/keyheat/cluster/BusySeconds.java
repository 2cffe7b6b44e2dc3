package dev.keyheat.cluster;

import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Batch;
import java.util.Arrays;

/**
 * The records and the load of each second in which a log has any. Only those seconds take room, so a wild timestamp
 * costs one slot. A log with millions of them is counted in longer steps of whole seconds.
 */
final class BusySeconds {
    private static final int MOST_STEPS = 1 << 21;
    private static final int COARSER_BITS = 4;
    private static final int SLOT = 3;
    private static final int RECORDS = 1;
    private static final int LOAD = 2;

    private final int shift;

    /** An open-addressed table of (step, records, load); a slot with no records is free. */
    private long[] slots = new long[SLOT << 10];

    private int mask = (1 << 10) - 1;
    private int size;

    private BusySeconds(int shift) {
        this.shift = shift;
    }

    static BusySeconds of(AccessIndex index, Progress progress) {
        BusySeconds seconds = new BusySeconds(0);
        while (!seconds.count(index, progress)) {
            seconds = new BusySeconds(seconds.shift + COARSER_BITS);
        }
        return seconds;
    }

    long stepMillis() {
        return 1_000L << shift;
    }

    /** The time at which each busy step starts, earliest first. */
    long[] starts() {
        long[] starts = new long[size];
        int next = 0;
        for (int slot = 0; slot < slots.length; slot += SLOT) {
            if (slots[slot + RECORDS] > 0) {
                starts[next++] = slots[slot] * stepMillis();
            }
        }
        Arrays.sort(starts);
        return starts;
    }

    long records(long start) {
        return slots[slotOf(step(start)) + RECORDS];
    }

    long load(long start) {
        return slots[slotOf(step(start)) + LOAD];
    }

    private boolean count(AccessIndex index, Progress progress) {
        for (Batch batch = new Batch(index, index.whole()); size < MOST_STEPS && batch.next(); progress.check()) {
            add(batch.times(), batch.weights(), batch.size());
        }
        return size < MOST_STEPS;
    }

    private void add(long[] times, long[] weights, int records) {
        for (int place = 0; place < records; place++) {
            long step = step(times[place]);
            int slot = slotOf(step);
            slots[slot + LOAD] += weights[place];
            if (slots[slot + RECORDS]++ == 0) {
                slots[slot] = step;
                if (2 * ++size > mask) {
                    grow();
                }
            }
        }
    }

    private long step(long time) {
        return Math.floorDiv(time, 1_000L) >> shift;
    }

    private int slotOf(long step) {
        int at = (int) ((step * 0x9E3779B97F4A7C15L) >>> 40) & mask;
        while (slots[at * SLOT + RECORDS] > 0 && slots[at * SLOT] != step) {
            at = (at + 1) & mask;
        }
        return at * SLOT;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        mask = 2 * mask + 1;
        for (int slot = 0; slot < old.length; slot += SLOT) {
            if (old[slot + RECORDS] > 0) {
                System.arraycopy(old, slot, slots, slotOf(old[slot]), SLOT);
            }
        }
    }
}
