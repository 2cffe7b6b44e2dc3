package dev.keyheat.export.internal.change;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.contrast.internal.change.Change;
import dev.keyheat.contrast.internal.change.Changes;
import dev.keyheat.heatmap.Bands;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.heatmap.internal.colour.Diverging;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.SameKeys;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * For each cell of the later map, how many times its figure is what the same keys had before. It is 1 where chance
 * explains the difference. Bands that differ only by a field that moves on are taken together, so a diagonal that has
 * merely gone further is no change.
 */
final class CellChanges implements Diverging.Factors {
    /** A map has thousands of cells, and this leaves about one in twenty maps with a cell that is coloured by chance. */
    private static final double DEVIATIONS = 4.5;

    /** A cell takes its whole band's change unless it is this far from it. */
    private static final double DEVIATIONS_FROM_ITS_BAND = 2.5;

    /** Smaller changes are ordinary, and would tint the whole map. */
    private static final double LEAST_FACTOR = 1.4;

    /** One large row lifts a cell of bytes far more often than their variance suggests. */
    private static final double TAIL_OF_SIZES = 4;

    /** The mean latency of fewer accesses says little. */
    private static final int FEWEST_TIMED = 10;

    /** How widely the logarithms of single latencies spread, as a rule. */
    private static final double SPREAD_OF_LATENCY = 1;

    private final Changes changes;
    private final Grid before;
    private final Grid after;
    private final double weight;
    private final double dispersion;
    private final double[][] factors;

    CellChanges(Changes changes, Grid before, Grid after) {
        this.changes = changes;
        this.before = before;
        this.after = after;
        weight = Stream.of(before, after)
                .mapToDouble(grid ->
                        (double) grid.counted().accesses() / grid.counted().records())
                .max()
                .orElseThrow();
        Bands bands = after.bands();
        AccessIndex frame = after.index();
        List<Integer> edges = IntStream.rangeClosed(0, bands.count())
                .filter(band -> band == 0
                        || band == bands.count()
                        || !changes.steadyKeys()
                                .differOnlyByMoving(
                                        frame.key(bands.get(band).from() - 1),
                                        frame.key(bands.get(band).from())))
                .boxed()
                .toList();
        boolean ofLatency = after.metric() == Metric.MEAN_LATENCY;
        dispersion = ofLatency
                ? weight
                : (after.metric() == Metric.BYTES_READ || after.metric() == Metric.BYTES_WRITTEN ? TAIL_OF_SIZES : 1)
                        * Math.max(
                                weight,
                                Sampling.median(IntStream.range(1, edges.size())
                                        .mapToDouble(at -> dispersion(edges.get(at - 1), edges.get(at)))
                                        .filter(Double::isFinite)));
        factors = new double[bands.count()][];
        for (int at = 1; at < edges.size(); at++) {
            int first = edges.get(at - 1);
            int end = edges.get(at);
            Arrays.fill(factors, first, end, ofLatency ? ofLatency(first, end) : ofCounts(first, end));
        }
    }

    @Override
    public double at(int band, int window) {
        return factors[band][window];
    }

    /**
     * How many times more some bands varied between distant windows, before, than independent accesses would. Where
     * sessions come and go that is a lot, and no change. Not a number if they had no access.
     */
    private double dispersion(int first, int end) {
        double[] counts = IntStream.range(0, before.windows().count())
                .mapToDouble(window -> sum(before, first, end, window, Grid::value))
                .toArray();
        double squares = IntStream.range(0, counts.length)
                .mapToDouble(at -> Math.pow(counts[at] - counts[(at + counts.length / 2) % counts.length], 2))
                .sum();

        return squares / (2 * Arrays.stream(counts).sum());
    }

    private double[] ofCounts(int first, int end) {
        double early = total(before, first, end, Grid::value);
        double earlyMillis = (double) changes.before().time().length();
        TimeRange time = changes.after().time();
        double whole = factor(total(after, first, end, Grid::value), early, time.length() / earlyMillis, DEVIATIONS);
        double[] row = new double[after.windows().count()];
        Arrays.setAll(row, window -> {
            TimeRange cell = after.windows().get(window);
            double part =
                    Math.max(0, Math.min(cell.end(), time.end()) - Math.max(cell.start(), time.start())) / earlyMillis;
            double late = sum(after, first, end, window, Grid::value);
            double own = part == 0 ? 1 : factor(late, early, part, DEVIATIONS);
            // A sliver of a window at the end would pass for any rate at all.
            boolean likeItsBand = 2 * part * earlyMillis >= (double) Math.min(cell.length(), time.length())
                    && own == 1
                    && factor(late, Math.max(early, 0.5) * whole, part, DEVIATIONS_FROM_ITS_BAND) == 1;
            return likeItsBand
                            && Math.abs(late - early * part * whole)
                                    < Math.abs(late - early * part) + Math.sqrt(early * part)
                    ? whole
                    : own;
        });
        return row;
    }

    /** That of a count over one from a time that it is a given part of; or 1. */
    private double factor(double late, double early, double part, double deviations) {
        double dueLate = (early + late) * part / (1 + part);
        double surprise = (late > 0 ? late * Math.log(late / dueLate) : 0)
                + (early > 0 ? early * Math.log(early * part / dueLate) : 0);
        double factor = late / (early * part);
        return 2 * surprise / dispersion >= deviations * deviations && isLarge(factor) ? factor : 1;
    }

    private double[] ofLatency(int first, int end) {
        double earlyTimed = total(before, first, end, CellChanges::timed);
        double early = total(before, first, end, CellChanges::millis) / earlyTimed;
        // A few slow requests sway the mean of a band, so it speaks for its cells only where the list bears it out.
        double whole = hasListedLatency(first, end)
                ? total(after, first, end, CellChanges::millis) / total(after, first, end, CellChanges::timed) / early
                : 1;
        double[] row = new double[after.windows().count()];
        Arrays.setAll(row, window -> {
            double timed = sum(after, first, end, window, CellChanges::timed);
            double factor = sum(after, first, end, window, CellChanges::millis) / timed / early;
            double error = SPREAD_OF_LATENCY * Math.sqrt(weight / timed + weight / earlyTimed);
            if (Math.min(timed, earlyTimed) >= FEWEST_TIMED
                    && Math.abs(Math.log(factor)) >= DEVIATIONS * error
                    && isLarge(factor)) {
                return factor;
            }
            boolean likeItsBand = Math.abs(Math.log(factor / whole)) < Math.abs(Math.log(factor));
            return likeItsBand && isLarge(whole) ? whole : 1;
        });
        return row;
    }

    private boolean hasListedLatency(int first, int end) {
        KeyRange keys = after.bands().get(first).span(after.bands().get(end - 1));
        return changes.list().stream()
                .filter(change -> change.measure() == Change.Measure.LATENCY)
                .map(Change::keys)
                .anyMatch(own ->
                        SameKeys.between(after.index(), own.first(), own.last()).overlaps(keys));
    }

    private static boolean isLarge(double factor) {
        return factor >= LEAST_FACTOR || factor <= 1 / LEAST_FACTOR;
    }

    private interface CellFigure {
        double of(Grid grid, int band, int window);
    }

    private static double timed(Grid grid, int band, int window) {
        return Double.isNaN(grid.value(band, window)) ? 0 : (double) grid.accesses(band, window);
    }

    private static double millis(Grid grid, int band, int window) {
        return Double.isNaN(grid.value(band, window))
                ? 0
                : grid.value(band, window) * (double) grid.accesses(band, window);
    }

    private static double sum(Grid grid, int first, int end, int window, CellFigure figure) {
        return IntStream.range(first, end)
                .mapToDouble(band -> figure.of(grid, band, window))
                .sum();
    }

    private static double total(Grid grid, int first, int end, CellFigure figure) {
        return IntStream.range(0, grid.windows().count())
                .mapToDouble(window -> sum(grid, first, end, window, figure))
                .sum();
    }
}
