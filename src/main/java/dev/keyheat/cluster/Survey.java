package dev.keyheat.cluster;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.ArrayList;
import java.util.List;

/** One pass over the keys that finds the tablets that each period and each half of the log suggest, and the hot rows. */
final class Survey {
    private final AccessIndex index;
    private final Timeline timeline;
    private final int nodes;
    private final long[] totals;
    private final TabletCutter[] periods;
    private final TabletCutter[] halves = new TabletCutter[2];
    private final List<HotRow> hotRows = new ArrayList<>();

    Survey(AccessIndex index, Timeline timeline, int nodes, Progress progress) {
        this.index = index;
        this.timeline = timeline;
        this.nodes = nodes;
        // A log with no periods is still searched for hot rows, as one period.
        totals = new long[Math.max(1, timeline.periods())];
        periods = new TabletCutter[totals.length];
        long[] halfTotals = new long[2];
        int tablets = Replay.TABLETS_A_NODE * nodes;
        for (int period = 0; period < totals.length; period++) {
            totals[period] = timeline.periods() == 0 ? index.accesses() : timeline.load(period);
            periods[period] = new TabletCutter(totals[period], tablets);
            halfTotals[halfOf(period)] += totals[period];
        }
        halves[0] = new TabletCutter(halfTotals[0], tablets);
        halves[1] = new TabletCutter(halfTotals[1], tablets);
        for (int rank = 0, keys = index.keys(); rank < keys; rank++) {
            walk(rank, progress);
        }
    }

    int[] cutFromPrevious(int period) {
        return periods[period - 1].finish(index.keys());
    }

    int[] cutFromOtherHalf(int period) {
        return halves[1 - halfOf(period)].finish(index.keys());
    }

    List<HotRow> hotRows() {
        return List.copyOf(hotRows);
    }

    private int halfOf(int period) {
        return period < totals.length / 2 ? 0 : 1;
    }

    private void walk(int rank, Progress progress) {
        int runPeriod = 0;
        long runLoad = 0;
        for (int record = index.firstRecord(rank), end = index.firstRecord(rank + 1); record < end; record++) {
            if ((record & Replay.CHECK_MASK) == 0) {
                progress.check();
            }
            int period = totals.length == 1 ? 0 : timeline.periodOf(timeline.tickAt(index.time(record)));
            if (index.operation(record) == Operation.SCAN) {
                KeyRange crossed = index.crossedKeys(rank, record);
                periods[period].addScan(crossed, (double) index.count(record));
                halves[halfOf(period)].addScan(crossed, (double) index.count(record));
            } else if (period == runPeriod) {
                runLoad += index.count(record);
            } else {
                addRow(rank, runPeriod, runLoad);
                runPeriod = period;
                runLoad = index.count(record);
            }
        }
        addRow(rank, runPeriod, runLoad);
    }

    private void addRow(int rank, int period, long load) {
        if (load == 0) {
            return;
        }
        periods[period].add(rank, (double) load);
        halves[halfOf(period)].add(rank, (double) load);
        if (load >= HotRow.LEAST_ACCESSES && load * Replay.slowBelow(nodes) > (double) totals[period]) {
            TimeRange time = timeline.periods() == 0
                    ? index.time()
                    : timeline.time(timeline.firstTick(period), timeline.firstTick(period + 1));
            hotRows.add(new HotRow(rank, time, load, (double) load / totals[period]));
        }
    }
}
