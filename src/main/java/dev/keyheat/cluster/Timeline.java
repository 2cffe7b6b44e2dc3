package dev.keyheat.cluster;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import java.util.Arrays;

/** A log's time cut into ticks, each with enough records to judge a cluster by, and the ticks grouped into periods. */
final class Timeline {
    static final int RECORDS_A_NODE = 100;

    private static final int PERIODS = 24;
    private static final long LONGEST_PERIOD = 5 * 60_000;
    private static final int MOST_GUIDE_SLOTS = 1 << 20;
    private static final int RECORDS_A_GUIDE_SLOT = 16;

    private final TimeRange whole;
    private final long clockStep;
    private final long[] starts;
    private final long[] ends;
    private final long[] loads;
    private final int[] periodOfTick;
    private final int[] firstTicks;

    /** The tick at each second from the second tick on. Where those are too many, at every 2nd, 4th, 8th... of them. */
    private final int[] guide;

    private final int guideShift;

    private Timeline(AccessIndex index, long[] starts, long[] ends, long[] loads) {
        whole = index.time();
        clockStep = index.clockStep();
        this.starts = starts;
        this.ends = ends;
        this.loads = loads;
        periodOfTick = new int[starts.length];
        firstTicks = groupIntoPeriods();
        long seconds = ticks() < 2 ? 0 : (starts[ticks() - 1] - starts[1]) / 1_000;
        long slots = Math.min(MOST_GUIDE_SLOTS, 1 + index.records() / RECORDS_A_GUIDE_SLOT);
        guideShift = Long.SIZE - Long.numberOfLeadingZeros(seconds / slots);
        guide = new int[ticks() < 2 ? 0 : (int) (seconds >> guideShift) + 2];
        Arrays.setAll(guide, slot -> search(starts[1] + 1_000 * ((long) slot << guideShift), 0, ticks() - 1));
    }

    static Timeline of(AccessIndex index, int nodes, Progress progress) {
        long least = (long) RECORDS_A_NODE * nodes;
        int most = (int) (index.records() / least);
        long[] starts = new long[most];
        long[] ends = new long[most];
        long[] loads = new long[most];
        int ticks = 0;
        if (most > 0) {
            BusySeconds seconds = BusySeconds.of(index, progress);
            long left = index.records();
            long held = least;
            for (long start : seconds.starts()) {
                // What is too little for a tick of its own joins the last one.
                if (held >= least && left >= least) {
                    starts[ticks++] = start;
                    held = 0;
                }
                long records = seconds.records(start);
                held += records;
                left -= records;
                ends[ticks - 1] = start + seconds.stepMillis();
                loads[ticks - 1] += seconds.load(start);
            }
        }
        return new Timeline(
                index, Arrays.copyOf(starts, ticks), Arrays.copyOf(ends, ticks), Arrays.copyOf(loads, ticks));
    }

    int ticks() {
        return starts.length;
    }

    int periods() {
        return firstTicks.length - 1;
    }

    /** The tick that holds a time; the first and the last reach to any time beyond them. */
    int tickAt(long time) {
        if (guide.length == 0 || time < starts[1]) {
            return 0;
        }
        int slot = (int) Math.min(((time - starts[1]) / 1_000) >> guideShift, guide.length - 2L);
        return guideShift == 0 ? guide[slot] : search(time, guide[slot], guide[slot + 1]);
    }

    int periodOf(int tick) {
        return periodOfTick[tick];
    }

    /** A period's first tick; {@link #ticks} for the period after the last. */
    int firstTick(int period) {
        return firstTicks[period];
    }

    int ticksIn(int period) {
        return firstTicks[period + 1] - firstTicks[period];
    }

    /** From one tick up to the start of another, so that neighbours leave no gap. */
    TimeRange time(int fromTick, int toTick) {
        return new TimeRange(
                fromTick == 0 ? whole.start() : starts[fromTick], toTick == ticks() ? whole.end() : starts[toTick]);
    }

    TimeRange timeOf(int period) {
        return time(firstTicks[period], firstTicks[period + 1]);
    }

    /** The seconds that a tick's load came in: a silence after it does not count, the log's own coarseness does. */
    double seconds(int tick) {
        return (ends[tick] - starts[tick] + Math.max(0, clockStep - 1_000)) / 1_000.0;
    }

    long tickLoad(int tick) {
        return loads[tick];
    }

    /** A period's accesses. */
    long load(int period) {
        return Arrays.stream(loads, firstTicks[period], firstTicks[period + 1]).sum();
    }

    private int[] groupIntoPeriods() {
        int ticksEach = Math.max(1, Math.round((float) ticks() / PERIODS));
        int[] firsts = new int[ticks() + 1];
        int periods = 0;
        for (int tick = 0; tick < ticks(); tick++) {
            if (tick == 0
                    || tick - firsts[periods - 1] == ticksEach
                    || ends[tick] - starts[firsts[periods - 1]] > LONGEST_PERIOD) {
                firsts[periods++] = tick;
            }
            periodOfTick[tick] = periods - 1;
        }
        firsts[periods] = ticks();
        return Arrays.copyOf(firsts, periods + 1);
    }

    private int search(long time, int first, int last) {
        int low = first;
        int high = last;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (starts[middle] <= time) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
