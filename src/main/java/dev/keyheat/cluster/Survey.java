package dev.keyheat.cluster;

import dev.keyheat.access.Operation;
import dev.keyheat.access.TimeRange;
import dev.keyheat.cluster.internal.Work;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.ArrayList;
import java.util.List;

/** One pass over the keys that finds the tablets that each period and each half of the log suggest, and the hot rows. */
final class Survey {
    private final Workload workload;
    private final AccessIndex index;
    private final int nodes;
    private final TabletCutter[] periods;
    private final TabletCutter[] halves = new TabletCutter[2];
    private final List<HotRow> hotRows = new ArrayList<>();

    // The accesses so far of one row in one period, apart from scans.
    private int runRank;
    private int runPeriod;
    private long runAccesses;
    private double runWork;

    Survey(Workload workload, int nodes) {
        this.workload = workload;
        this.nodes = nodes;
        index = workload.index();
        periods = new TabletCutter[workload.periods()];
        double[] halfTotals = new double[2];
        int tablets = Replay.TABLETS_A_NODE * nodes;
        for (int period = 0; period < periods.length; period++) {
            periods[period] = new TabletCutter(workload.work(period), tablets);
            halfTotals[halfOf(period)] += workload.work(period);
        }
        halves[0] = new TabletCutter(halfTotals[0], tablets);
        halves[1] = new TabletCutter(halfTotals[1], tablets);
        for (WorkBatch batch = workload.records(index.whole().keys()); batch.next(); ) {
            walk(batch);
        }
        endRun();
    }

    /** The first ranks of tablets that had equal work in a period. */
    int[] cutFrom(int period) {
        return periods[period].finish(index.keys());
    }

    int[] cutFromOtherHalf(int period) {
        return halves[1 - halfOf(period)].finish(index.keys());
    }

    List<HotRow> hotRows() {
        return List.copyOf(hotRows);
    }

    private int halfOf(int period) {
        return period < periods.length / 2 ? 0 : 1;
    }

    private void walk(WorkBatch batch) {
        for (int place = 0; place < batch.size(); place++) {
            int rank = batch.rank(place);
            int period = workload.periodAt(batch.time(place));
            boolean scan = batch.operation(place) == Operation.SCAN;
            if (rank != runRank || (period != runPeriod && !scan)) {
                endRun();
                runRank = rank;
                runPeriod = period;
            }
            if (scan) {
                addScan(batch.reach(place), period, batch.work(place));
            } else {
                runAccesses += batch.count(place);
                runWork += batch.work(place);
            }
        }
    }

    private void endRun() {
        addRow(runRank, runPeriod, runAccesses, runWork);
        runAccesses = 0;
        runWork = 0;
    }

    private void addScan(KeyRange crossed, int period, double work) {
        if (crossed.size() <= Work.SHORT_SCAN) {
            add(crossed.from(), period, work);
        } else {
            periods[period].addScan(crossed, work);
            halves[halfOf(period)].addScan(crossed, work);
        }
    }

    private void addRow(int rank, int period, long accesses, double work) {
        if (accesses == 0) {
            return;
        }
        add(rank, period, work);
        if (work * Replay.slowBelow(nodes) > workload.work(period)
                && (accesses >= HotRow.LEAST_ACCESSES || workload.limits().isLargeRow(rank))) {
            Timeline timeline = workload.timeline();
            TimeRange time = timeline.periods() == 0 ? index.time() : timeline.timeOf(period);
            hotRows.add(new HotRow(rank, time, accesses, work / workload.work(period)));
        }
    }

    private void add(int rank, int period, double work) {
        periods[period].add(rank, work);
        halves[halfOf(period)].add(rank, work);
    }
}
