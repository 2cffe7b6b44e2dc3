package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.internal.chance.Run;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Windows;
import dev.keyheat.index.AccessIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A block is found by its part of the whole load, which also changes with that of other keys. This checks its times against its own. */
final class OwnLoad {
    /** A rate that changes by less than this factor does not show as a block. */
    private static final double SAME_RATE = 1.3;

    /** A mean of fewer windows is too rough to compare. */
    private static final int FEWEST_WINDOWS = 5;

    /** With this part of the load that it has on either side, a block has not paused. */
    private static final double GOES_ON = 0.6;

    /** A block that lasts for less of the log than this has a start or an end worth telling, whatever its load then. */
    private static final double NEARLY_ALWAYS = 0.8;

    /** Fewer accesses are too rough a measure of a rate. */
    private static final int FEWEST_ACCESSES = 50;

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

    /**
     * Keys that are always bright fall under the mark at night, or beside a job elsewhere. The search bridges most such times,
     * so the one that it leaves, at the log's edge or within it, would pass for a start or a pause.
     */
    static Block withoutFalseEdges(Block block, Grid grid) {
        TimeRange log = grid.index().bulk().time();
        if (!block.steps().isEmpty() || TimeRanges.length(block.times()) < NEARLY_ALWAYS * (double) log.length()) {
            return block;
        }
        double[] own = RangeLoads.count(grid, block.keys());
        double[] all = RangeLoads.count(grid, grid.index().whole().keys());
        boolean ordinary = TimeRanges.between(block.times(), log).stream()
                .allMatch(gap -> hasItsLikeWithin(gap, block, grid.windows(), own, all));
        return ordinary ? new Block(block.keys(), List.of(log), block.ratio()) : block;
    }

    /** Whether some stretch of a block is as low as a gap in it, both in its own load and in its part of the whole. */
    private static boolean hasItsLikeWithin(TimeRange gap, Block block, Windows windows, double[] own, double[] all) {
        int from = windows.windowOf(gap.start());
        int width = windows.windowOf(gap.end() - 1) + 1 - from;
        Run low = Run.of(own, all, from, from + width);
        return gap.length() < windows.length()
                || (low.observed() >= FEWEST_ACCESSES
                        && IntStream.rangeClosed(0, windows.count() - width)
                                .filter(at -> block.times().stream()
                                        .anyMatch(time ->
                                                time.covers(windows.get(at).span(windows.get(at + width - 1)))))
                                .mapToObj(at -> Run.of(own, all, at, at + width))
                                .anyMatch(like -> like.observed() <= SAME_RATE * low.observed()
                                        && like.ratio() <= SAME_RATE * low.ratio()));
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
        if (block.steps().isEmpty() && inside.getCount() < FEWEST_WINDOWS && isOnlyLeftOver(block, grid, loads)) {
            return Optional.empty();
        } else if (!block.steps().isEmpty()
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

    /** Whether a brief block has just the rate that its keys have beside it, as when all other traffic stops for a moment. */
    private static boolean isOnlyLeftOver(Block block, Grid grid, double[] loads) {
        AccessIndex index = grid.index();
        Windows windows = grid.windows();
        int from = windows.windowOf(block.time().start());
        int to = windows.windowOf(block.time().end() - 1) + 1;
        double beside = IntStream.range(Math.max(0, from - FEWEST_WINDOWS), Math.min(loads.length, to + FEWEST_WINDOWS))
                .filter(window -> window < from || window >= to)
                .mapToDouble(window -> loads[window] / (double) windows.length())
                .average()
                .orElse(0);
        double inside = Tally.of(index, block.area(), Progress.NONE).inside().accesses();
        return beside > 0 && inside < SAME_RATE * beside * TimeRanges.length(block.times());
    }
}
