package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.chance.Chance;
import dev.keyheat.advice.internal.chance.Run;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Planes of the accesses that fail, are slow or are large, against how often accesses usually are. */
final class RatePlanes {
    /** The picture is cut into so many parts each way, and the usual rate is that of the calmer ones. */
    private static final int PARTS = 8;

    private static final double CALM_QUANTILE = 0.25;

    /** A part is calm up to this many times the rate at that quantile, and so many deviations beyond that. */
    private static final double STILL_CALM = 1.5;

    private static final double DEVIATIONS = 3;

    /** Where there are no events at all elsewhere, a handful must not make a shape. */
    private static final double LEAST_USUAL_RATE = 0.002;

    /** Under the median, so that an amount stays unusual when more than half of the picture has it. */
    private static final double USUAL_QUANTILE = 0.35;

    private static final int KEYS_FOR_USUAL = 2_000;

    /** A block is no more than its bright parts if less than this part of its events lie outside them. */
    private static final double OUTSIDE_ITS_PARTS = 0.15;

    /** Bright ranges that leave more of a block's events outside them than this are only specks in it. */
    private static final double OUTSIDE_ITS_CORES = 0.75;

    /** Chance and the edges of bands make a block's keys differ from time to time, but not by this much. */
    private static final double PART_OF_A_NARROWER_BLOCK = 0.4;

    private static final int PARTS_OF_TIME = 15;

    private RatePlanes() {}

    /**
     * The amount of an ordinary access to an ordinary key, at least 1. Unknown amounts are negative. A brief import can make
     * most of a log's keys, so an ordinary part of the log's time has a say too.
     */
    static double usual(AccessIndex index, IntToLongFunction amountOf) {
        TimeRange log = index.bulk().time();
        ToDoubleFunction<List<Integer>> usual = records -> Sampling.quantile(
                records.stream().mapToDouble(record -> (double) amountOf.applyAsLong(record)), USUAL_QUANTILE);
        List<Integer> records = some(index, amountOf).boxed().toList();
        Map<Long, List<Integer>> byPart = records.stream()
                .filter(record -> log.contains(index.time(record)))
                .collect(Collectors.groupingBy(
                        record -> (index.time(record) - log.start()) * PARTS_OF_TIME / log.length()));
        double ofAll = usual.applyAsDouble(records);
        double ofAPart = Sampling.median(byPart.values().stream().mapToDouble(usual));
        return Math.max(1, byPart.isEmpty() || BlockSearch.LEAST_RATIO * ofAPart > ofAll ? ofAll : ofAPart);
    }

    /** Whether enough amounts are so many times the usual to make a block, and few enough to show one. It spares other logs a pass. */
    static boolean mayStandOut(AccessIndex index, IntToLongFunction amountOf, double factor) {
        double least = factor * usual(index, amountOf);
        double share = (double) some(index, amountOf)
                        .filter(record -> amountOf.applyAsLong(record) > least)
                        .count()
                / KEYS_FOR_USUAL;
        return share >= LEAST_USUAL_RATE && share * BlockSearch.LEAST_RATIO < 1;
    }

    /** A record of each of some keys, if it has an amount. */
    private static IntStream some(AccessIndex index, IntToLongFunction amountOf) {
        SplittableRandom random = new SplittableRandom(index.keys());
        return random.ints(KEYS_FOR_USUAL, 0, index.keys())
                .map(rank -> random.nextInt(index.firstRecord(rank), index.firstRecord(rank + 1)))
                .filter(record -> amountOf.applyAsLong(record) > 0);
    }

    static Plane of(Grid grid, IntPredicate isEvent, Progress progress) {
        AccessIndex index = grid.index();
        double[][] accesses = Plane.accesses(grid);
        double[][] observed = new double[accesses.length][accesses[0].length];
        TimeRange time = grid.windows().time();
        for (int band = 0; band < observed.length; band++) {
            progress.check();
            KeyRange keys = grid.bands().get(band);
            for (int record = index.firstRecord(keys.from()), end = index.firstRecord(keys.to());
                    record < end;
                    record++) {
                if (isEvent.test(record) && time.contains(index.time(record))) {
                    observed[band][grid.windows().windowOf(index.time(record))] += (double) index.count(record);
                }
            }
        }
        double rate = Math.max(
                LEAST_USUAL_RATE,
                usualRate(
                        observed,
                        accesses,
                        Arrays.stream(Chance.weights(grid)).average().orElse(1)));
        double[][] expected = Arrays.stream(accesses)
                .map(band -> Arrays.stream(band).map(count -> rate * count).toArray())
                .toArray(double[][]::new);
        return new Plane(
                grid, observed, expected, record -> isEvent.test(record) ? (double) index.count(record) : 0, rate);
    }

    /**
     * The blocks of a plane of rates, and apart from them any far brighter ranges within a block of the whole table.
     *
     * @param cells the plane as it was before the search
     */
    record Found(List<Block> blocks, List<Block> cores, Plane cells) {}

    /** Where events are rare elsewhere, one dim block takes in several bright ones, so each is searched against its own rate. */
    static Found search(Plane plane, TableSchema table, Progress progress) {
        Grid grid = plane.grid;

        Plane whole = plane.copy();
        Found found = new Found(new ArrayList<>(), new ArrayList<>(), whole);
        for (Block block : BlockSearch.in(plane, table, progress).stream()
                .flatMap(rough -> byTime(rough, whole, table, progress))
                .toList()) {
            double[][] observed = within(block, grid, whole.observed, 1);
            double all = sum(observed);
            double ratio = all / sum(within(block, grid, whole.expected, 1));
            List<Block> parts = List.of();
            if (ratio > 1 && ratio * plane.usualRate * BlockSearch.LEAST_RATIO < 1) {
                Plane inner = new Plane(
                        grid,
                        observed,
                        within(block, grid, whole.expected, ratio),
                        plane.events,
                        ratio * plane.usualRate);
                inner.claimUnexpected();
                parts = BlockSearch.in(inner, table, progress).stream()
                        .flatMap(part -> part.during(block.times()).stream())
                        .toList();
            }
            // The inner search has emptied the cells of all that it found.
            double outside = sum(observed) / all;
            if (parts.size() > 1 && outside < OUTSIDE_ITS_PARTS) {
                found.blocks.addAll(parts);
            } else {
                found.blocks.add(block);
                if (Block.isWholeTable(block.keys(), grid.index()) && outside < OUTSIDE_ITS_CORES) {
                    parts.stream()
                            .filter(part ->
                                    2 * part.keys().size() < block.keys().size())
                            .forEach(found.cores::add);
                }
            }
        }
        return found;
    }

    /** A wide block seems to come back whenever a few of its keys stand out. Each such time is a block of those keys alone. */
    private static Stream<Block> byTime(Block block, Plane plane, TableSchema table, Progress progress) {
        if (block.times().size() == 1) {
            return Stream.of(block);
        }
        List<Block> blocks = new ArrayList<>();
        List<TimeRange> left = new ArrayList<>();
        for (TimeRange time : block.times()) {
            narrower(new Block(block.keys(), List.of(time), block.ratio()), plane, table, progress)
                    .ifPresentOrElse(blocks::addAll, () -> left.add(time));
        }
        return left.isEmpty()
                ? Stream.of(block)
                : Stream.concat(Stream.of(new Block(block.keys(), left, block.ratio())), blocks.stream());
    }

    /** The keys that have nearly all of a block's events, if they are only a small part of its own. */
    private static Optional<List<Block>> narrower(Block block, Plane plane, TableSchema table, Progress progress) {
        Grid grid = plane.grid;
        double[][] observed = within(block, grid, plane.observed, 1);
        double[][] expected = within(block, grid, plane.expected, 1);
        double[] seen = Plane.byBand(observed, 0, plane.windows());
        double[] usual = Plane.byBand(expected, 0, plane.windows());
        Run all = Run.of(seen, usual, 0, seen.length);
        Run bands = Run.likeliest(seen, usual, Math.max(BlockSearch.LEAST_RATIO, all.ratio()));
        boolean few = bands.expected() < PART_OF_A_NARROWER_BLOCK * all.expected()
                && bands.observed() > (1 - OUTSIDE_ITS_PARTS) * all.observed()
                && bands.surprise() >= Chance.SURPRISE_OF_A_SHAPE * plane.dispersion(bands.from(), bands.to());
        if (!few) {
            return Optional.empty();
        }
        Plane own = new Plane(grid, observed, expected, plane.events, plane.usualRate);
        own.claimUnexpected();
        return Optional.of(BlockSearch.in(own, table, progress).stream()
                        .flatMap(part -> part.during(block.times()).stream())
                        .toList())
                .filter(parts -> !parts.isEmpty());
    }

    /** Some multiple of the cells that a block touches, and 0 for all others. */
    private static double[][] within(Block block, Grid grid, double[][] cells, double factor) {
        double[][] own = new double[cells.length][cells[0].length];
        for (TimeRange time : block.times()) {
            for (int band = grid.bands().bandOf(block.keys().from());
                    band <= grid.bands().bandOf(block.keys().to() - 1);
                    band++) {
                for (int window = grid.windows().windowOf(time.start());
                        window <= grid.windows().windowOf(time.end() - 1);
                        window++) {
                    own[band][window] = factor * cells[band][window];
                }
            }
        }
        return own;
    }

    private static double sum(double[][] cells) {
        return Arrays.stream(cells).flatMapToDouble(Arrays::stream).sum();
    }

    private static double usualRate(double[][] observed, double[][] accesses, double weight) {
        double[] events = new double[PARTS * PARTS];
        double[] all = new double[PARTS * PARTS];
        for (int band = 0; band < observed.length; band++) {
            for (int window = 0; window < observed[band].length; window++) {
                int part = band * PARTS / observed.length * PARTS + window * PARTS / observed[band].length;
                events[part] += observed[band][window];
                all[part] += accesses[band][window];
            }
        }
        double ofParts = calmRate(events, all, weight);
        // What comes on a short timer is in every part, and only the windows between its runs are calm.
        double ofWindows = calmRate(
                Plane.byWindow(observed, 0, observed.length), Plane.byWindow(accesses, 0, accesses.length), weight);
        return BlockSearch.LEAST_RATIO * ofWindows < ofParts ? ofWindows : ofParts;
    }

    private static double calmRate(double[] events, double[] all, double weight) {
        double low = Sampling.quantile(
                IntStream.range(0, all.length)
                        .filter(part -> all[part] > 0)
                        .mapToDouble(part -> events[part] / all[part]),
                CALM_QUANTILE);
        int[] calm = IntStream.range(0, all.length)
                .filter(part -> events[part]
                        <= STILL_CALM * low * all[part] + DEVIATIONS * Math.sqrt(weight * (weight + low * all[part])))
                .toArray();
        return IntStream.of(calm).mapToDouble(part -> events[part]).sum()
                / Math.max(1, IntStream.of(calm).mapToDouble(part -> all[part]).sum());
    }
}
