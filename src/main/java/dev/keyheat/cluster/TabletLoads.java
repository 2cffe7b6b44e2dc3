package dev.keyheat.cluster;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.function.IntFunction;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The reads and the writes that each tablet takes in each tick of one period. */
final class TabletLoads {
    private final int[] starts;
    private final int firstTick;
    private final int ticks;

    /** By tablet, then by tick: reads, then writes. */
    private final double[] loads;

    /** The tablet of the latest key: keys come in order, so it only ever moves on. */
    private int current;

    /** With placement by hash, {@code starts} only says how many tablets there are. */
    TabletLoads(Timeline timeline, int period, int[] starts) {
        this.starts = starts;
        firstTick = timeline.firstTick(period);
        ticks = timeline.ticksIn(period);
        loads = new double[2 * starts.length * ticks];
    }

    /** Loads the tablets of many periods in one pass, leaving out each period that is given none. */
    static void fill(
            AccessIndex index, Timeline timeline, IntFunction<@Nullable TabletLoads> periods, Progress progress) {
        boolean hashed = index.info().placement() == Placement.HASH;
        int record = 0;
        for (int rank = 0, keys = index.keys(); rank < keys; rank++) {
            long hash = hashed ? hash(index, rank) : 0;
            for (int end = index.firstRecord(rank + 1); record < end; record++) {
                if ((record & Replay.CHECK_MASK) == 0) {
                    progress.check();
                }
                int tick = timeline.tickAt(index.time(record));
                TabletLoads period = periods.apply(timeline.periodOf(tick));
                if (period == null) {
                    continue;
                }
                Operation operation = index.operation(record);
                double load = (double) index.count(record);
                if (hashed) {
                    period.add((int) (hash % period.tablets()), tick, operation.mutates(), load);
                } else if (operation == Operation.SCAN) {
                    period.share(index.crossedKeys(rank, record), tick, load);
                } else {
                    period.add(period.tabletOf(rank), tick, operation.mutates(), load);
                }
            }
        }
    }

    int tablets() {
        return starts.length;
    }

    int[] starts() {
        return starts;
    }

    /** The tick counts from the period's first, as it does for {@link #writes}. */
    double reads(int tablet, int tick) {
        return loads[2 * (tablet * ticks + tick)];
    }

    double writes(int tablet, int tick) {
        return loads[2 * (tablet * ticks + tick) + 1];
    }

    double total(int tablet) {
        double total = 0;
        for (int at = 2 * tablet * ticks; at < 2 * (tablet + 1) * ticks; at++) {
            total += loads[at];
        }
        return total;
    }

    private static long hash(AccessIndex index, int rank) {
        CRC32 crc = new CRC32();
        crc.update(index.key(rank).toBytes());
        return crc.getValue();
    }

    private int tabletOf(int rank) {
        while (current + 1 < starts.length && starts[current + 1] <= rank) {
            current++;
        }
        return current;
    }

    private void add(int tablet, int tick, boolean write, double load) {
        loads[2 * (tablet * ticks + tick - firstTick) + (write ? 1 : 0)] += load;
    }

    /** Each tablet takes a part of a scan in proportion to the logged keys that it crosses there. */
    private void share(KeyRange crossed, int tick, double load) {
        for (int tablet = tabletOf(crossed.from()); tablet < tablets() && starts[tablet] < crossed.to(); tablet++) {
            int to = tablet + 1 < tablets() ? Math.min(starts[tablet + 1], crossed.to()) : crossed.to();
            add(tablet, tick, false, load * (to - Math.max(starts[tablet], crossed.from())) / crossed.size());
        }
    }
}
