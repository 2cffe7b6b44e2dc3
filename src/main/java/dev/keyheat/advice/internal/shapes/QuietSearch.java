package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.chance.Chance;
import dev.keyheat.advice.internal.chance.Run;
import dev.keyheat.advice.internal.shapes.Plane.RunningSums;
import dev.keyheat.heatmap.Bands;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the dark blocks of a picture: keys that for some time get far less than they do at other times. */
final class QuietSearch {
    /** The search asks for this part of a range's mean load, which a long quiet time has itself pulled down. */
    private static final double PART_OF_THE_MEAN = 0.35;

    /** Ranges and windows are fitted to each other in turn, which settles within this many rounds. */
    private static final int ROUNDS = 3;

    /** A picture with more is a texture, which the first ones stand for. */
    private static final int MOST_TRIES = 100;

    /** A block that covers less of the picture than this is a speck. */
    private static final double LEAST_PART_OF_THE_PICTURE = 0.005;

    /** Two sets of keys are in use at once if, in one of so many parts of the time, both have nearly an even share of their load. */
    private static final int PARTS = 6;

    private static final double LEAST_OF_AN_EVEN_SHARE = 0.8;

    /** A rectangle with a part in so many of the keys is cut in two, if that explains so much more of the dark. */
    private static final int MOST_SLICES = 12;

    private static final double LEAST_GAIN_OF_A_CUT = 0.03;

    /** The busiest few windows of some keys may be one rush, such as the backlog of the quiet time, and no part of their usual swings. */
    private static final double BELOW_A_RUSH = 0.96;

    /** Some ranges, and some windows in which they are quiet. */
    private record Rectangle(int from, int to, Run windows) {}

    private final Grid grid;
    private final List<Region> sweeps;
    private final RangeLoads table;
    private final QuietOutline outline;
    private final double dispersion;
    private final double[][] observed;
    private final double[][] expected;
    private final RunningSums observedSums;
    private final RunningSums expectedSums;
    private final BitSet tried = new BitSet();

    private QuietSearch(Grid grid, TableSchema schema, RangeLoads table) {
        this.grid = grid;
        this.table = table;
        sweeps = table.sweeps();
        observed = table.loads();
        expected = table.expected();
        observedSums = new RunningSums(observed);
        expectedSums = new RunningSums(expected);
        dispersion = table.dispersion();
        outline = new QuietOutline(grid, table.stems(), new Edges(grid, schema, dispersion, false), dispersion);
    }

    /** The ratio of each is under 1. The last may be of the whole table. */
    static List<Block> in(Grid grid, TableSchema schema, RangeLoads table, Progress progress) {
        QuietSearch search = new QuietSearch(grid, schema, table);
        List<Block> found = new ArrayList<>();
        for (int tries = 0; tries < MOST_TRIES; tries++) {
            progress.check();
            Optional<Rectangle> seed = search.likeliest();
            if (seed.isEmpty()) {
                break;
            }
            found.addAll(search.take(seed.get()));
        }
        search.ofWholeTable(found).ifPresent(found::add);
        return List.copyOf(found);
    }

    /** Tries runs of 1, 2, 4... ranges, each starting halfway along the last. */
    private Optional<Rectangle> likeliest() {
        Rectangle best = new Rectangle(0, 0, Run.NONE);
        for (int size = 1; size < 2 * table.ranges(); size *= 2) {
            for (int from = 0; from < table.ranges(); from += Math.max(1, size / 2)) {
                int to = Math.min(table.ranges(), from + size);
                if (tried.previousSetBit(to - 1) < from) {
                    Run windows = quietest(from, to);
                    best = support(windows) > support(best.windows) && isBeyondChance(from, to, windows)
                            ? new Rectangle(from, to, windows)
                            : best;
                }
            }
        }
        return Optional.of(best).filter(seed -> !seed.windows.isEmpty());
    }

    private boolean isBeyondChance(int from, int to, Run windows) {
        return support(windows)
                >= Chance.SURPRISE_OF_A_SHAPE
                        * Math.max(dispersion, Chance.batchAt(grid.index(), table.keys(from, to)));
    }

    private Run quietest(int from, int to) {
        return Run.likeliest(observedSums.byWindow(from, to), expectedSums.byWindow(from, to), PART_OF_THE_MEAN);
    }

    private static double support(Run windows) {
        return windows.support(PART_OF_THE_MEAN);
    }

    private List<Block> take(Rectangle seed) {
        Rectangle fitted = seed;
        for (int round = 0; round < ROUNDS; round++) {
            fitted = widened(fitted);
        }
        tried.set(seed.from, seed.to);
        tried.set(fitted.from, fitted.to);
        return stripes(fitted).flatMap(this::blocks).toList();
    }

    /** The likeliest rectangle bridges keys that are in use between two dark stripes. */
    private Stream<Rectangle> stripes(Rectangle whole) {
        double[] during = Plane.byBand(observed, whole.windows.from(), whole.windows.to());
        double[] due = Plane.byBand(expected, whole.windows.from(), whole.windows.to());
        return Run.of(during, due, whole.from, whole.to).withoutGaps(during, due, dispersion).stream()
                .map(ranges -> new Rectangle(ranges.from(), ranges.to(), whole.windows));
    }

    private Stream<Block> blocks(Rectangle fitted) {
        Optional<Block> whole = outlined(fitted).filter(this::isOtherwiseUsedAtOnce);
        List<Rectangle> slices = slices(fitted).toList();
        return (whole.isEmpty() || slices.size() == 1
                        ? whole.stream()
                        : slices.stream().flatMap(slice -> outlined(slice).stream()))
                .filter(block -> !Block.isWholeTable(block.keys(), grid.index())
                        && isVisible(block)
                        && outline.isLastingOrBlack(block)
                        && exceedsItsOwnSwings(block));
    }

    private Optional<Block> outlined(Rectangle rectangle) {
        return outline.of(
                table.keys(Math.max(0, rectangle.from - 1), rectangle.from + 1),
                table.keys(rectangle.to - 1, Math.min(table.ranges(), rectangle.to + 1)),
                rectangle.windows,
                table.activity());
    }

    /** A rectangle, or if its edge in time slopes, as a triangle's does, the steps that follow that edge. */
    private Stream<Rectangle> slices(Rectangle whole) {
        int middle = (whole.from + whole.to) >>> 1;
        Rectangle upper = new Rectangle(whole.from, middle, quietest(whole.from, middle));
        Rectangle lower = new Rectangle(middle, whole.to, quietest(middle, whole.to));
        boolean slopes = (long) table.keys(whole.from, whole.to).size() * MOST_SLICES
                        > grid.index().keys()
                && upper.windows.overlaps(lower.windows)
                && support(upper.windows) + support(lower.windows) - support(whole.windows)
                        >= Math.max(
                                Chance.SURPRISE_OF_A_SHAPE * dispersion, LEAST_GAIN_OF_A_CUT * support(whole.windows));
        return slopes ? Stream.of(upper, lower).flatMap(this::slices) : Stream.of(whole);
    }

    /** The ranges around a rectangle's that are quiet in its windows too, and the windows that fit those best. */
    private Rectangle widened(Rectangle rectangle) {
        int from = tried.previousSetBit(rectangle.from) + 1;
        int to = tried.nextSetBit(rectangle.from) < 0 ? table.ranges() : tried.nextSetBit(rectangle.from);
        Run windows = rectangle.windows;
        double[] during = Arrays.copyOfRange(Plane.byBand(observed, windows.from(), windows.to()), from, to);
        double[] due = Arrays.copyOfRange(Plane.byBand(expected, windows.from(), windows.to()), from, to);
        Run ranges = Run.likeliest(during, due, PART_OF_THE_MEAN);
        Rectangle fitted = new Rectangle(
                from + ranges.from(), from + ranges.to(), quietest(from + ranges.from(), from + ranges.to()));
        return fitted.from < rectangle.to && rectangle.from < fitted.to && !fitted.windows.isEmpty()
                ? fitted
                : rectangle;
    }

    /** The end of a storm lowers the whole load too, so most keys must fall with it. */
    private Optional<Block> ofWholeTable(List<Block> ofRanges) {
        double[] activity = table.activity();
        double[] logged = DoubleStream.of(activity).map(Math::signum).toArray();
        double mean = 1 / Math.max(1, DoubleStream.of(logged).sum());
        Run windows = Run.likeliest(
                activity, DoubleStream.of(logged).map(one -> one * mean).toArray(), PART_OF_THE_MEAN);
        KeyRange all = grid.index().whole().keys();
        return Optional.of(windows)
                .filter(run -> run.departure() * (double) grid.index().records()
                        >= Chance.SURPRISE_OF_A_SHAPE * Chance.batchAt(grid.index(), all))
                .flatMap(run -> outline.during(all, run, logged)
                        .or(() -> table.besideTheTails().flatMap(keys -> outline.during(keys, run, logged))))
                .filter(block -> outline.isLastingOrBlack(block) && exceedsItsOwnSwings(block))
                .filter(block -> ofRanges.stream().noneMatch(range -> range.coincidesInTime(block.time())));
    }

    /** The dark beside a diagonal is no block: the two halves of its keys are in use at different times. */
    private boolean isOtherwiseUsedAtOnce(Block block) {
        int from = table.rangeAt(block.keys().from());
        int to = table.rangeAt(block.keys().to() - 1) + 1;
        int middle = table.rangeAt(block.keys().from() + block.keys().size() / 2);
        int[] inUse = windowsInUse(block);
        double[] upper = partsOf(observedSums.byWindow(from, middle), inUse);
        double[] lower = partsOf(observedSums.byWindow(middle, to), inUse);
        return middle == from
                || IntStream.range(0, PARTS)
                        .anyMatch(part -> PARTS * Math.min(upper[part], lower[part]) >= LEAST_OF_AN_EVEN_SHARE);
    }

    /** How the load of some windows is shared among {@link #PARTS} runs of them. */
    private static double[] partsOf(double[] loads, int[] windows) {
        double all = Math.max(
                1, IntStream.of(windows).mapToDouble(window -> loads[window]).sum());
        double[] parts = new double[PARTS];
        for (int at = 0; at < windows.length; at++) {
            parts[at * PARTS / windows.length] += loads[windows[at]] / all;
        }
        return parts;
    }

    /** Those in which a block's keys get their usual load: it is not dark, and no sweep is passing. */
    private int[] windowsInUse(Block block) {
        List<TimeRange> unusual = Stream.concat(
                        block.times().stream(),
                        sweeps.stream()
                                .filter(step -> step.keys().overlaps(block.keys())
                                        && !Block.isWholeTable(block.keys(), grid.index()))
                                .map(Region::time))
                .toList();
        return IntStream.range(0, grid.windows().count())
                .filter(window -> table.activity()[window] > 0
                        && unusual.stream().noneMatch(grid.windows().get(window)::overlaps))
                .toArray();
    }

    /** Rows that are used in rare visits, many requests at a time, go without one for long by chance. */
    private boolean exceedsItsOwnSwings(Block block) {
        double[] loads = RangeLoads.count(grid, block.keys());
        long dark = IntStream.range(0, loads.length)
                .filter(window -> table.activity()[window] > 0
                        && block.times().stream().anyMatch(grid.windows().get(window)::overlaps))
                .count();
        double[] inUse = IntStream.of(windowsInUse(block))
                .mapToDouble(window -> loads[window])
                .toArray();
        double left = block.ratio() * DoubleStream.of(inUse).average().orElse(0);
        double rush = Sampling.quantile(DoubleStream.of(inUse), BELOW_A_RUSH);
        return exceedsSwings(inUse, left, dark)
                || exceedsSwings(
                        DoubleStream.of(inUse).filter(load -> load < rush).toArray(), left, dark);
    }

    /** Whether so many windows with the load that is left are too dark for keys that otherwise have some loads. */
    private static boolean exceedsSwings(double[] loads, double left, long windows) {
        double usual = DoubleStream.of(loads).average().orElse(0);
        double variance = IntStream.range(1, loads.length)
                .mapToDouble(at -> Math.pow(loads[at] - loads[at - 1], 2) / 2)
                .average()
                .orElse(0);
        return 2 * left < usual
                && new Run(0, 1, left * (double) windows, usual * (double) windows).departure() * usual
                        >= Chance.SURPRISE_OF_A_SHAPE * variance;
    }

    private boolean isVisible(Block block) {
        Bands bands = grid.bands();
        double height =
                bands.bandOf(block.keys().to() - 1) - bands.bandOf(block.keys().from()) + 1.0;
        double width = block.times().stream()
                .mapToDouble(time -> (double) time.length())
                .sum();
        return height / bands.count() * width / (double) grid.windows().time().length() >= LEAST_PART_OF_THE_PICTURE;
    }
}
