package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.heatmap.Bands;
import dev.keyheat.heatmap.Windows;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Goes back to the records of a rectangle of cells, for the very keys and moments at which it starts and ends. */
final class Outline {
    /** Each window is cut into at most so many steps. */
    private static final int STEPS_A_WINDOW = 64;

    /** Each narrowing raises the ratio, which narrows the next. */
    private static final int ROUNDS = 3;

    /** A rounder edge, such as a prefix's or the log's end, is taken unless the counts speak against it by this much. */
    private static final double DOUBT = 8;

    /** Once keys are known to stand out, far less proves that they do so again. */
    private static final double SURPRISE_OF_A_RETURN = 15;

    private static final int MOST_RETURNS = 100;

    private final Plane plane;
    private final TableSchema table;
    private final AccessIndex index;
    private final Bands bands;
    private final Windows windows;

    Outline(Plane plane, TableSchema table) {
        this.plane = plane;
        this.table = table;
        index = plane.grid.index();
        bands = plane.grid.bands();
        windows = plane.grid.windows();
    }

    /** One block for each row type in it, unless it is the whole table's. None if it does not stand out on a closer look. */
    List<Block> of(BlockSearch.Rectangle rectangle) {
        int first = rectangle.bands().from();
        int last = rectangle.bands().to() - 1;
        // The bands at and beside the edges are weighed key by key, and those inside as a whole.
        int[] bounds = IntStream.concat(
                        IntStream.rangeClosed(Math.max(0, first - 1), Math.min(bands.count() - 1, last + 1))
                                .flatMap(band -> band > first + 1 && band < last - 1
                                        ? IntStream.of(bands.get(band).from())
                                        : IntStream.range(
                                                bands.get(band).from(),
                                                bands.get(band).to())),
                        IntStream.of(
                                bands.get(Math.min(bands.count() - 1, last + 1)).to()))
                .toArray();
        double[] observed = new double[bounds.length - 1];
        double[] expected = new double[bounds.length - 1];
        countKeys(bounds, rectangle.windows(), observed, expected);
        Run run = narrowest(observed, expected, rectangle.windows().ratio());
        if (run.isEmpty()) {
            return List.of();
        }
        Run whole = wholePrefix(run, bounds, observed, expected);
        KeyRange keys = new KeyRange(bounds[whole.from()], bounds[whole.to()]);
        Stream<KeyRange> parts = Block.isWholeTable(keys, index)
                ? Stream.of(keys)
                : table.rowTypes().stream().flatMap(type -> type.keys().within(KeySet.of(keys)).ranges().stream());
        return parts.flatMap(part -> during(part, rectangle.windows().ratio()).stream())
                .toList();
    }

    private void countKeys(int[] bounds, Run during, double[] observed, double[] expected) {
        TimeRange time = windows.get(during.from()).span(windows.get(during.to() - 1));
        double[] usualOfBand = Plane.byBand(plane.expected, during.from(), during.to());
        for (int at = 0; at < observed.length; at++) {
            int band = bands.bandOf(bounds[at]);
            for (int record = index.firstRecord(bounds[at]), end = index.firstRecord(bounds[at + 1]);
                    record < end;
                    record++) {
                long moment = index.time(record);
                if (time.contains(moment) && !plane.isClaimed(band, windows.windowOf(moment))) {
                    observed[at] += plane.events.of(record);
                    expected[at] += plane.usualRate * (double) index.count(record);
                }
            }
            if (plane.usualRate == 0) {
                // A heavy key has a band to itself, but is expected to have no more than any other key.
                expected[at] = usualOfBand[band]
                        * (bounds[at + 1] - bounds[at])
                        / Math.max(bands.get(band).size(), index.keys() / bands.count());
            }
        }
    }

    private static Run narrowest(double[] observed, double[] expected, double firstRatio) {
        Run run = Run.likeliest(observed, expected, Math.max(BlockSearch.LEAST_RATIO, firstRatio));
        for (int round = 1; round < ROUNDS; round++) {
            run = Run.likeliest(observed, expected, Math.max(BlockSearch.LEAST_RATIO, run.ratio()));
        }
        return run;
    }

    /** All the keys behind one prefix, if that fits the counts nearly as well as a run does. */
    private Run wholePrefix(Run run, int[] bounds, double[] observed, double[] expected) {
        int middle = (bounds[run.from()] + bounds[run.to()]) >>> 1;
        RowKey key = index.key(middle);
        double ratio = run.ratio();
        return table.at(middle).schema().spans(key).stream()
                .map(field -> index.keysWithPrefix(key.slice(0, field.start())))
                .map(keys ->
                        new int[] {Arrays.binarySearch(bounds, keys.from()), Arrays.binarySearch(bounds, keys.to())})
                .filter(places -> places[0] >= 0 && places[1] > places[0])
                .map(places -> Run.of(observed, expected, places[0], places[1]))
                .filter(prefix -> 2 * run.size() > prefix.size()
                        && prefix.support(ratio) >= run.support(ratio) - DOUBT * plane.dispersion)
                .findFirst()
                .orElse(run);
    }

    private Optional<Block> during(KeyRange keys, double ratioOfKeys) {
        TimeRange log = index.bulk().time();
        long clockStep = Math.max(1, index.clockStep());
        long step = clockStep * Math.max(1, windows.length() / STEPS_A_WINDOW / clockStep);
        Windows steps = new Windows(log.start(), step, (int) ((log.length() + step - 1) / step));
        double[] observed = new double[steps.count()];
        double[] expected = new double[steps.count()];
        countSteps(keys, steps, observed, expected);
        Run main = narrowest(observed, expected, ratioOfKeys);
        double ratio = main.ratio();
        if (ratio < BlockSearch.LEAST_RATIO || main.surprise() < Chance.SURPRISE_OF_A_SHAPE * plane.dispersion) {
            return Optional.empty();
        }
        List<Run> runs = new ArrayList<>();
        for (Run run = main;
                run.surprise() >= SURPRISE_OF_A_RETURN * plane.dispersion && runs.size() < MOST_RETURNS;
                run = Run.likeliest(observed, expected, ratio)) {
            boolean fromStart = isInDoubt(Run.of(observed, expected, 0, run.from()), ratio);
            boolean toEnd = isInDoubt(Run.of(observed, expected, run.to(), steps.count()), ratio);
            runs.add(new Run(
                    fromStart ? 0 : run.from(), toEnd ? steps.count() : run.to(), run.observed(), run.expected()));
            // No later run may reach across this one.
            Arrays.fill(observed, run.from(), run.to(), 0);
            expected[run.from()] = Double.MAX_VALUE / ratio / steps.count();
        }
        List<TimeRange> times = Area.of(runs.stream()
                        .map(run -> new Region(
                                keys,
                                new TimeRange(
                                        steps.get(run.from()).start(),
                                        Math.min(
                                                log.end(),
                                                steps.get(run.to() - 1).end()))))
                        .toList())
                .times();
        return Optional.of(new Block(keys, times, ratio));
    }

    /** Whether some counts could as well have come at a ratio as not. */
    private boolean isInDoubt(Run run, double ratio) {
        return run.support(ratio) >= -DOUBT * plane.dispersion;
    }

    private void countSteps(KeyRange keys, Windows steps, double[] observed, double[] expected) {
        TimeRange log = index.bulk().time();
        double[] usual = new double[windows.count()];
        for (int band = bands.bandOf(keys.from()); band <= bands.bandOf(keys.to() - 1); band++) {
            int from = Math.max(keys.from(), bands.get(band).from());
            int to = Math.min(keys.to(), bands.get(band).to());
            for (int record = index.firstRecord(from), end = index.firstRecord(to); record < end; record++) {
                long moment = index.time(record);
                if (log.contains(moment) && !plane.isClaimed(band, windows.windowOf(moment))) {
                    observed[steps.windowOf(moment)] += plane.events.of(record);
                    expected[steps.windowOf(moment)] += plane.usualRate * (double) index.count(record);
                }
            }
            for (int window = 0; window < usual.length; window++) {
                usual[window] += plane.expected[band][window]
                        * (to - from)
                        / bands.get(band).size();
            }
        }
        if (plane.usualRate == 0) {
            int[] stepsIn = new int[windows.count()];
            IntUnaryOperator windowOf = step -> windows.windowOf(steps.get(step).start());
            IntStream.range(0, steps.count()).forEach(step -> stepsIn[windowOf.applyAsInt(step)]++);
            Arrays.setAll(expected, step -> usual[windowOf.applyAsInt(step)] / stepsIn[windowOf.applyAsInt(step)]);
        }
    }
}
