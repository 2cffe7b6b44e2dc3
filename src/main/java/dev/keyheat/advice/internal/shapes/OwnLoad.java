package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.TimeRange;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Windows;
import dev.keyheat.index.AccessIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** A block is found by its part of the whole load, which also changes with that of other keys. This checks its times against its own. */
final class OwnLoad {
    /** A rate that changes by less than this factor does not show as a block. */
    private static final double SAME_RATE = 1.3;

    /** A mean of fewer windows is too rough to compare. */
    private static final int FEWEST_WINDOWS = 5;

    /** With this part of the load that it has on either side, a block has not paused. */
    private static final double GOES_ON = 0.6;

    private OwnLoad() {}

    /** A burst on all keys lowers its part, while its own load goes on. */
    static Block withoutFalsePauses(Block block, Grid grid) {
        if (block.times().size() == 1) {
            return block;
        }
        double[] loads = RangeLoads.count(grid, block.keys());
        Windows windows = grid.windows();
        List<TimeRange> times = new ArrayList<>(block.times().subList(0, 1));
        for (TimeRange next : block.times().subList(1, block.times().size())) {
            TimeRange last = times.remove(times.size() - 1);
            int from = windows.windowOf(last.end() - 1) + 1;
            int to = windows.windowOf(next.start());
            double beside = Math.min(
                    loads[Math.max(windows.windowOf(last.start()), from - 2)],
                    loads[Math.min(windows.windowOf(next.end() - 1), to + 1)]);
            boolean goesOn = to > from
                    && last.length() > 2 * windows.length()
                    && next.length() > 2 * windows.length()
                    && Arrays.stream(loads, from, to).allMatch(load -> load >= GOES_ON * beside)
                    && beside > 0;
            times.addAll(goesOn ? List.of(last.span(next)) : List.of(last, next));
        }
        return new Block(block.keys(), List.copyOf(times), block.ratio());
    }

    /** Whether its keys have far more load in it than in as many windows on either side of each of its times. */
    static boolean risesSharply(Block block, Grid grid) {
        double[] loads = RangeLoads.count(grid, block.keys());
        Windows windows = grid.windows();
        DoubleSummaryStatistics inside = new DoubleSummaryStatistics();
        DoubleSummaryStatistics beside = new DoubleSummaryStatistics();
        for (TimeRange time : block.times()) {
            int from = windows.windowOf(time.start());
            int to = windows.windowOf(time.end() - 1) + 1;
            int reach = Math.min(to - from, FEWEST_WINDOWS);
            for (int window = Math.max(0, from - reach); window < Math.min(loads.length, to + reach); window++) {
                (window >= from && window < to ? inside : beside).accept(loads[window]);
            }
        }
        return beside.getCount() > 0 && inside.getAverage() >= BlockSearch.LEAST_RATIO * beside.getAverage();
    }

    /** Keys with a steady rate, such as those of devices, gain whenever people sleep. They are a band across the whole log, or else no shape at all. */
    static Optional<Block> unlessSteady(Block block, Grid grid) {
        double[] loads = RangeLoads.count(grid, block.keys());
        Windows windows = grid.windows();
        TimeRange log = grid.index().bulk().time();
        DoubleSummaryStatistics inside = new DoubleSummaryStatistics();
        DoubleSummaryStatistics outside = new DoubleSummaryStatistics();
        for (int window = 0; window < windows.count(); window++) {
            TimeRange time = windows.get(window);
            if (log.covers(time)) {
                (block.times().stream().anyMatch(time::overlaps) ? inside : outside).accept(loads[window]);
            }
        }
        if (!block.steps().isEmpty()
                || Math.min(inside.getCount(), outside.getCount()) < FEWEST_WINDOWS
                || inside.getAverage() >= SAME_RATE * outside.getAverage()) {
            return Optional.of(block);
        }
        AccessIndex index = grid.index();
        double own = Arrays.stream(loads).sum();
        double ratio =
                own / block.keys().size() * (index.keys() - block.keys().size()) / ((double) index.accesses() - own);
        return ratio >= BlockSearch.LEAST_RATIO
                ? Optional.of(new Block(block.keys(), List.of(log), ratio))
                : Optional.empty();
    }
}
