package dev.keyheat.cluster;

import dev.keyheat.access.Operation;
import dev.keyheat.index.AccessIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * HBase's regions: ranges that hold equal numbers of rows, however busy those are. A row is there from its first write,
 * or from the start if the log does anything else to it first.
 */
final class RegionsBySize {
    /** A region splits when it has doubled, so bounds are cut anew only once the table has grown by this factor. */
    private static final double GROWTH_BETWEEN_CUTS = 1.25;

    private final Workload workload;
    private final AccessIndex index;

    /** For each period, its place among the cuts. */
    private final int[] cutOfPeriod;

    private final List<int[]> cuts;
    private final List<int[]> halves;

    RegionsBySize(Workload workload, int regions) {
        this.workload = workload;
        index = workload.index();
        long[] newRows = new long[workload.periods() + 1];
        long[] halfRows = new long[2];
        for (int rank = 0, keys = index.keys(); rank < keys; rank++) {
            workload.check(rank);
            newRows[firstPeriodWith(rank)]++;
            for (int half = 0; half < 2; half++) {
                halfRows[half] += isUsedIn(half, rank) ? 1 : 0;
            }
        }
        cutOfPeriod = new int[newRows.length];
        List<TabletCutter> cutters = new ArrayList<>();
        List<Integer> cutAt = new ArrayList<>();
        long rows = 0;
        long rowsAtLastCut = 0;
        for (int period = 1; period < workload.periods(); period++) {
            rows += newRows[period];
            if ((double) rows >= GROWTH_BETWEEN_CUTS * (double) rowsAtLastCut) {
                cutters.add(new TabletCutter((double) rows, regions));
                cutAt.add(period);
                rowsAtLastCut = rows;
            }
            cutOfPeriod[period] = cutters.size() - 1;
        }
        List<TabletCutter> halfCutters = Arrays.stream(halfRows)
                .mapToObj(count -> new TabletCutter((double) count, regions))
                .toList();
        for (int rank = 0, keys = index.keys(); rank < keys; rank++) {
            workload.check(rank);
            int first = firstPeriodWith(rank);
            for (int cut = cutters.size() - 1; cut >= 0 && cutAt.get(cut) >= first; cut--) {
                cutters.get(cut).add(rank, 1);
            }
            for (int half = 0; half < 2; half++) {
                halfCutters.get(half).add(rank, isUsedIn(half, rank) ? 1 : 0);
            }
        }
        cuts = cutters.stream().map(cutter -> cutter.finish(index.keys())).toList();
        halves = halfCutters.stream().map(cutter -> cutter.finish(index.keys())).toList();
    }

    /** The first ranks of the regions as a period starts. It is not the first period. */
    int[] at(int period) {
        return cuts.get(cutOfPeriod[period]);
    }

    /** Regions that hold equal numbers of the rows that the other half of the log uses. */
    int[] ofOtherHalf(int period) {
        return halves.get(period < workload.periods() / 2 ? 1 : 0);
    }

    /** The first period after the warm-up at whose start a row is there. */
    private int firstPeriodWith(int rank) {
        int first = index.firstRecord(rank);
        return index.operation(first) == Operation.WRITE ? workload.periodOf(first) + 1 : 1;
    }

    private boolean isUsedIn(int half, int rank) {
        int middle = workload.periods() / 2;
        return half == 0
                ? workload.periodOf(index.firstRecord(rank)) < middle
                : workload.periodOf(index.firstRecord(rank + 1) - 1) >= middle;
    }
}
