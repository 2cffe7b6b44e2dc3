package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.internal.chance.Chance;
import dev.keyheat.advice.internal.chance.Run;
import dev.keyheat.advice.internal.shapes.Plane.RunningSums;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.heatmap.Windows;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Finds the blocks in which writes, or reads, are a far larger or smaller part of the accesses than the same keys have at
 * other times. Whichever is the rarer can change greatly and leave the picture of operations as it was.
 */
final class MixSearch {
    /** The search asks for these multiples of a range's mean part, which a long block has itself drawn towards it. */
    private static final double[] RATIOS = {1.7, 0.5};

    /** Counts are weighed against no less than this part of the usual, so that a stray access does not end a block. */
    private static final double LEAST_OF_THE_USUAL = 0.02;

    /** Ranges and windows are fitted to each other in turn, which settles within this many rounds. */
    private static final int ROUNDS = 3;

    /** A picture with more is a texture, which the first ones stand for. */
    private static final int MOST_TRIES = 12;

    /** Some ranges, and some windows in which their part of one side is unusual. */
    private record Rectangle(int from, int to, Run windows, double support) {}

    private final Grid grid;
    private final TableSchema schema;
    private final RangeLoads table;

    /** Which records are of the side that is searched. */
    private final IntPredicate isOwn;

    /** By range and window, the accesses of that side and of both. The cells of a block that was found hold none. */
    private final double[][] own;

    private final double[][] all;
    private final double dispersion;

    private MixSearch(Grid grid, TableSchema schema, RangeLoads table, boolean writes, double[][] own, double[][] all) {
        this.grid = grid;
        this.schema = schema;
        this.table = table;
        this.own = own;
        this.all = Plane.copyOf(all);
        isOwn = record -> grid.index().operation(record).mutates() == writes;
        dispersion = Math.max(table.dispersion(), Chance.dispersion(grid.index(), own, expected(new BitSet())));
    }

    /** Those of writes and then those of reads, so a block may come twice. The ratio is that of the side's part. */
    static List<Block> in(Grid grid, TableSchema schema, RangeLoads table, Progress progress) {
        AccessIndex index = grid.index();
        if (Metric.READS.lackIn(index).isPresent()
                || Metric.WRITES.lackIn(index).isPresent()) {
            return List.of();
        }
        Grid ofWrites = grid.withMetric(Metric.WRITES, progress);
        double[][] all = new double[table.ranges()][];
        double[][] writes = new double[all.length][];
        double[][] reads = new double[all.length][grid.windows().count()];
        for (int range = 0; range < all.length; range++) {
            progress.check();
            KeyRange keys = table.keys(range, range + 1);
            all[range] = RangeLoads.count(grid, keys);
            writes[range] = RangeLoads.count(
                    ofWrites, keys, record -> index.operation(record).mutates());
            for (int window = 0; window < reads[range].length; window++) {
                reads[range][window] = all[range][window] - writes[range][window];
            }
        }
        List<Block> found = new MixSearch(grid, schema, table, true, writes, all).blocks(progress);
        found.addAll(new MixSearch(grid, schema, table, false, reads, all).blocks(progress));
        return List.copyOf(found);
    }

    private List<Block> blocks(Progress progress) {
        List<Block> found = new ArrayList<>();
        for (int tries = 0; tries < MOST_TRIES; tries++) {
            progress.check();
            Rectangle seed = likeliest();
            if (seed.windows.isEmpty()) {
                break;
            }
            Rectangle fitted = seed;
            for (int round = 0; round < ROUNDS; round++) {
                fitted = refitted(fitted);
            }
            Optional<Block> block = outlined(fitted);
            block.ifPresent(found::add);
            claim(
                    fitted.from,
                    fitted.to,
                    block.map(one -> windowsOf(one.times())).orElse(windowsOf(fitted)));
            claim(seed.from, seed.to, windowsOf(seed));
        }
        return found;
    }

    /** What each cell would hold if its range had the part that it has outside some windows. */
    private double[][] expected(BitSet unusual) {
        double[][] expected = new double[all.length][];
        for (int range = 0; range < all.length; range++) {
            // Half an access, so that a range which has the side only in those windows still expects a few.
            double part = Math.max(sum(own[range], unusual), Math.min(0.5, sum(own[range], new BitSet())))
                    / Math.max(1, sum(all[range], unusual));
            expected[range] = all[range].clone();
            for (int window = 0; window < expected[range].length; window++) {
                expected[range][window] *= part;
            }
        }
        return expected;
    }

    private static double sum(double[] cells, BitSet leftOut) {
        double sum = 0;
        for (int window = 0; window < cells.length; window++) {
            sum += leftOut.get(window) ? 0 : cells[window];
        }
        return sum;
    }

    /** Tries runs of 1, 2, 4... ranges, each starting halfway along the last. It has no windows if chance explains all. */
    private Rectangle likeliest() {
        RunningSums seen = new RunningSums(own);
        RunningSums due = new RunningSums(expected(new BitSet()));
        Rectangle best = new Rectangle(0, 0, Run.NONE, Chance.SURPRISE_OF_A_SHAPE * dispersion);
        for (int size = 1; size < 2 * all.length; size *= 2) {
            for (int from = 0; from < all.length; from += Math.max(1, size / 2)) {
                int to = Math.min(all.length, from + size);
                double[] observed = seen.byWindow(from, to);
                double[] expected = due.byWindow(from, to);
                for (double ratio : RATIOS) {
                    Run windows = Run.likeliest(observed, expected, ratio);
                    double support = windows.support(ratio);
                    if (support > best.support && support >= Chance.SURPRISE_OF_A_SHAPE * dispersion(from, to)) {
                        best = new Rectangle(from, to, windows, support);
                    }
                }
            }
        }
        return best;
    }

    private double dispersion(int from, int to) {
        return Math.max(dispersion, Chance.batchAt(grid.index(), table.keys(from, to)));
    }

    /** The ranges that go with a rectangle's in its windows, and the windows that fit those best. */
    private Rectangle refitted(Rectangle rough) {
        double[][] expected = expected(windowsOf(rough));
        double[] during = Plane.byBand(own, rough.windows.from(), rough.windows.to());
        double[] due = Plane.byBand(expected, rough.windows.from(), rough.windows.to());
        double ratio = weighed(Run.of(during, due, rough.from, rough.to));
        Run ranges = Run.likeliest(during, due, ratio);
        Run windows = Run.likeliest(
                Plane.byWindow(own, ranges.from(), ranges.to()),
                Plane.byWindow(expected, ranges.from(), ranges.to()),
                ratio);
        return ranges.from() < rough.to && rough.from < ranges.to() && windows.overlaps(rough.windows)
                ? new Rectangle(ranges.from(), ranges.to(), windows, windows.support(ratio))
                : rough;
    }

    /** Goes back to the records for all the times at which a rectangle's keys are as they are in its windows. */
    private Optional<Block> outlined(Rectangle rectangle) {
        double chance = dispersion(rectangle.from, rectangle.to);
        Edges edges = new Edges(grid, schema, chance, true);
        Windows steps = edges.steps();
        double[][] seen = new double[rectangle.to - rectangle.from][];
        double[][] both = new double[seen.length][];
        for (int at = 0; at < seen.length; at++) {
            int range = rectangle.from + at;
            IntPredicate unclaimed = record -> all[range][windowOf(record)] > 0;
            seen[at] = RangeLoads.count(grid.index(), table.keys(range, range + 1), steps, unclaimed.and(isOwn));
            both[at] = RangeLoads.count(grid.index(), table.keys(range, range + 1), steps, unclaimed);
        }
        BitSet unusual = windowsOf(rectangle);
        double[] accesses = Plane.byWindow(both, 0, both.length);
        Optional<Block> block = Optional.empty();
        // The second round takes the usual part without the times that the first has added.
        for (int round = 0; round < 2; round++) {
            double[] observed = Plane.byWindow(seen, 0, seen.length);
            double[] due = Plane.byWindow(expected(unusual), rectangle.from, rectangle.to);
            double[] expected = bySteps(accesses, steps, rectangle, due);
            double ratio = weighed(Run.of(
                    Plane.byWindow(own, rectangle.from, rectangle.to),
                    due,
                    rectangle.windows.from(),
                    rectangle.windows.to()));
            Run main = Run.likeliest(observed, expected, ratio);
            if (main.departure() < Chance.SURPRISE_OF_A_SHAPE * chance) {
                return block;
            }
            List<TimeRange> times = edges.times(main, ratio, observed, expected);
            unusual = windowsOf(times);
            block = Optional.of(new Block(table.keys(rectangle.from, rectangle.to), times, ratio))
                    .filter(unused -> !times.isEmpty());
        }
        return block.map(rough -> new Block(exactKeys(rectangle, rough, edges), rough.times(), rough.ratio()));
    }

    /** Weighs the ranges at and beside a rectangle's edges piece by piece, and prefers the keys of a prefix. */
    private KeyRange exactKeys(Rectangle rectangle, Block rough, Edges edges) {
        AccessIndex index = grid.index();
        KeyRange top = table.keys(Math.max(0, rectangle.from - 1), rectangle.from + 1);
        KeyRange bottom = table.keys(rectangle.to - 1, Math.min(all.length, rectangle.to + 1));
        int[] bounds = edges.bounds(top, bottom, table.stems());
        Area.Strip inside = new Area.Strip(rough.keys(), rough.times());
        double[] observed = new double[bounds.length - 1];
        double[] expected = new double[observed.length];
        BitSet unusual = windowsOf(rough.times());
        for (int piece = 0; piece < observed.length; piece++) {
            int from = table.rangeAt(bounds[piece]);
            int to = table.rangeAt(bounds[piece + 1] - 1) + 1;
            double part = sum(Plane.byWindow(own, from, to), unusual)
                    / Math.max(1, sum(Plane.byWindow(all, from, to), unusual));
            for (int record = index.firstRecord(bounds[piece]), end = index.firstRecord(bounds[piece + 1]);
                    record < end;
                    record++) {
                double count = inside.holds(index.time(record)) ? (double) index.count(record) : 0;
                observed[piece] += isOwn.test(record) ? count : 0;
                expected[piece] += part * count;
            }
        }
        Run run = Run.likeliest(observed, expected, rough.ratio());
        return run.isEmpty() ? rough.keys() : edges.keys(run, rough.ratio(), bounds, observed, expected);
    }

    /** The part of each step's accesses that is due, which goes by the ranges that are in use in its window. */
    private double[] bySteps(double[] accesses, Windows steps, Rectangle rectangle, double[] due) {
        double[] whole = Plane.byWindow(all, rectangle.from, rectangle.to);
        return IntStream.range(0, accesses.length)
                .mapToDouble(step -> {
                    int window = grid.windows().windowOf(steps.get(step).start());
                    return accesses[step] * due[window] / Math.max(1, whole[window]);
                })
                .toArray();
    }

    private int windowOf(int record) {
        return grid.windows().windowOf(grid.index().time(record));
    }

    private void claim(int from, int to, BitSet windows) {
        for (int range = from; range < to; range++) {
            for (int window : windows.stream().toArray()) {
                own[range][window] = 0;
                all[range][window] = 0;
            }
        }
    }

    private static BitSet windowsOf(Rectangle rectangle) {
        BitSet windows = new BitSet();
        windows.set(rectangle.windows.from(), rectangle.windows.to());
        return windows;
    }

    private BitSet windowsOf(List<TimeRange> times) {
        BitSet windows = new BitSet();
        times.forEach(time -> windows.set(
                grid.windows().windowOf(time.start()), grid.windows().windowOf(time.end() - 1) + 1));
        return windows;
    }

    private static double weighed(Run run) {
        return Math.max(LEAST_OF_THE_USUAL, run.ratio());
    }
}
