package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.internal.chance.Chance;
import dev.keyheat.advice.internal.chance.Run;
import dev.keyheat.heatmap.Bands;
import dev.keyheat.heatmap.Windows;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Goes back to the records of a rectangle of cells, for the very keys and moments at which it starts and ends. */
final class Outline {
    /** Each narrowing raises the ratio, which narrows the next. */
    private static final int ROUNDS = 3;

    /** So few rows among that many times as many ordinary ones are lines of their own, and no range. */
    private static final int FEW_ROWS = 3;

    private static final int AMONG = 3;

    private final Plane plane;
    private final double dispersion;
    private final TableSchema table;
    private final AccessIndex index;
    private final Bands bands;
    private final Windows windows;
    private final Edges edges;

    Outline(Plane plane, TableSchema table, double dispersion) {
        this.dispersion = dispersion;
        this.plane = plane;
        this.table = table;
        index = plane.grid.index();
        bands = plane.grid.bands();
        windows = plane.grid.windows();
        edges = new Edges(plane.grid, table, dispersion, plane.usualRate > 0);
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
        List<KeyRange> lone = loneRows(run, bounds, observed);
        Stream<KeyRange> parts =
                lone.isEmpty() ? byRowType(edges.keys(run, run.ratio(), bounds, observed, expected)) : lone.stream();
        return parts.flatMap(part -> during(part, rectangle.windows().ratio()).stream())
                .toList();
    }

    private Stream<KeyRange> byRowType(KeyRange keys) {
        return Block.isWholeTable(keys, index) ? Stream.of(keys) : table.sections().of(keys).stream();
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

    /** The busiest few rows of a run that is bright only for those; none if it is bright without them. */
    private List<KeyRange> loneRows(Run run, int[] bounds, double[] observed) {
        List<Integer> busiest = IntStream.range(run.from(), run.to())
                .filter(at -> bounds[at + 1] - bounds[at] == 1)
                .boxed()
                .sorted(Comparator.comparingDouble(at -> -observed[at]))
                .limit(FEW_ROWS)
                .toList();
        double rest = run.observed()
                - busiest.stream().mapToDouble(at -> observed[at]).sum();
        boolean lone = plane.usualRate == 0
                && run.size() > AMONG * FEW_ROWS
                && 2 * rest < run.observed()
                && rest < BlockSearch.LEAST_RATIO * run.expected();
        return lone ? busiest.stream().map(at -> KeyRange.of(bounds[at])).toList() : List.of();
    }

    private static Run narrowest(double[] observed, double[] expected, double firstRatio) {
        Run run = Run.likeliest(observed, expected, Math.max(BlockSearch.LEAST_RATIO, firstRatio));
        for (int round = 1; round < ROUNDS; round++) {
            run = Run.likeliest(observed, expected, Math.max(BlockSearch.LEAST_RATIO, run.ratio()));
        }
        return run;
    }

    private Optional<Block> during(KeyRange keys, double ratioOfKeys) {
        Windows steps = edges.steps();
        double[] observed = new double[steps.count()];
        double[] expected = new double[steps.count()];
        countSteps(keys, steps, observed, expected);
        Run main = narrowest(observed, expected, ratioOfKeys);
        double ratio = main.ratio();
        if (ratio < BlockSearch.LEAST_RATIO || main.surprise() < Chance.SURPRISE_OF_A_SHAPE * dispersion) {
            return Optional.empty();
        }
        List<TimeRange> times = edges.times(main, ratio, observed.clone(), expected.clone());
        List<TimeRange> plain = times.stream()
                .filter(time -> plane.usualRate > 0 || showsInItsWindows(time, observed, expected))
                .toList();
        return Optional.of(new Block(keys, plain.isEmpty() ? times : plain, ratio));
    }

    /** The usual load is known only by the window. So where a burst on all keys starts within one, any keys stand out in its last part. */
    private boolean showsInItsWindows(TimeRange time, double[] observed, double[] expected) {
        Windows steps = edges.steps();
        TimeRange whole =
                windows.get(windows.windowOf(time.start())).span(windows.get(windows.windowOf(time.end() - 1)));
        int from = steps.windowOf(Math.max(whole.start(), steps.time().start()));
        int to = steps.windowOf(Math.min(whole.end(), steps.time().end()) - 1) + 1;
        return time.length() >= windows.length()
                || Run.of(observed, expected, from, to).ratio() >= BlockSearch.LEAST_RATIO;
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
            System.arraycopy(edges.perStep(usual), 0, expected, 0, expected.length);
        }
    }
}
