package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.internal.chance.Chance;
import dev.keyheat.advice.internal.chance.Run;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Windows;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Goes back to the records of a dark rectangle, for the very keys and moments at which it starts and ends. */
final class QuietOutline {
    /** With more than this part of their usual load, cells are hardly darker than at other times. */
    private static final double MOST_OF_THE_USUAL = 1.0 / 3;

    /** Counts are weighed against no less than this part of the usual, so that a stray access does not end a block. */
    private static final double LEAST_OF_THE_USUAL = 0.02;

    /** A quiet time that is less of the log than this is a pause between two rounds of work. */
    private static final double LEAST_PART_OF_THE_LOG = 0.03;

    /** Unless it comes only once or twice, leaves next to nothing, is long by the clock, and still fills a column or so of a long log's picture. */
    private static final int MOST_OUTAGES = 2;

    private static final double MOST_LEFT_BY_AN_OUTAGE = 0.05;
    private static final long SHORTEST_OUTAGE = Duration.ofMinutes(30).toMillis();
    private static final double LEAST_PART_OF_A_LONG_LOG = 0.008;

    /** Each round cuts the two pieces nearest to an edge again, and so many come down to single keys in the largest index. */
    private static final int ROUNDS = 6;

    private final AccessIndex index;
    private final Windows windows;
    private final Stems stems;
    private final Edges edges;
    private final double dispersion;

    QuietOutline(Grid grid, Stems stems, Edges edges, double dispersion) {
        this.stems = stems;
        this.edges = edges;
        this.dispersion = dispersion;
        index = grid.index();
        windows = grid.windows();
    }

    /**
     * None if it is not dark on a closer look.
     *
     * @param top the keys among which it starts
     * @param bottom the keys among which it ends
     * @param activity how busy the table is in each window
     */
    Optional<Block> of(KeyRange top, KeyRange bottom, Run quiet, double[] activity) {
        return keys(top, bottom, quiet, activity).flatMap(keys -> during(keys, quiet, activity));
    }

    private Optional<KeyRange> keys(KeyRange top, KeyRange bottom, Run quiet, double[] activity) {
        double ratio = weighed(quiet.ratio());
        double part = Arrays.stream(activity, quiet.from(), quiet.to()).sum();
        int[] bounds = edges.bounds(top, bottom, stems);
        for (int round = 1; ; round++) {
            double[] observed = new double[bounds.length - 1];
            double[] expected = new double[bounds.length - 1];
            for (int piece = 0; piece < observed.length; piece++) {
                double[] loads = RangeLoads.count(index, new KeyRange(bounds[piece], bounds[piece + 1]), windows);
                observed[piece] = Arrays.stream(loads, quiet.from(), quiet.to()).sum();
                expected[piece] = Arrays.stream(loads).sum() * part;
            }

            Run run = Run.likeliest(observed, expected, ratio);
            if (run.isEmpty()) {
                return Optional.empty();
            }
            int[] atEdges = stems.cutsAt(
                    IntStream.concat(Edges.pieces(around(bounds, run.from())), Edges.pieces(around(bounds, run.to()))));
            int[] finer = IntStream.concat(IntStream.of(bounds), IntStream.of(atEdges))
                    .sorted()
                    .distinct()
                    .toArray();
            if (finer.length == bounds.length || round == ROUNDS) {
                return Optional.of(edges.keys(run, ratio, bounds, observed, expected));
            }
            bounds = finer;
        }
    }

    private static KeyRange around(int[] bounds, int at) {
        return new KeyRange(bounds[Math.max(0, at - 1)], bounds[Math.min(bounds.length - 1, at + 1)]);
    }

    /** All the times at which some keys are as quiet as in some windows. */
    Optional<Block> during(KeyRange keys, Run quiet, double[] activity) {
        Windows steps = edges.steps();
        double[] due = edges.perStep(activity);
        double[] loads = RangeLoads.count(index, keys, steps);
        Arrays.setAll(loads, step -> due[step] > 0 ? loads[step] : 0);
        Contrast first = contrast(List.of(windows.get(quiet.from()).span(windows.get(quiet.to() - 1))), loads, due);
        List<TimeRange> times = times(first, loads, due);
        times = times.isEmpty() ? times : times(contrast(times, loads, due), loads, due);
        // A range that only keeps level while the rest of the table rises is no darker for that.
        Contrast level =
                contrast(times, loads, DoubleStream.of(due).map(Math::signum).toArray());
        return times.isEmpty()
                        || !level.isDark()
                        || !contrast(times, loads, due).isDark()
                ? Optional.empty()
                : Optional.of(new Block(keys, times, level.ratio()));
    }

    /** The accesses in some times and at all others, each for one unit of what was due. */
    private record Contrast(double inside, double outside) {
        double ratio() {
            return inside / outside;
        }

        boolean isDark() {
            return ratio() <= MOST_OF_THE_USUAL;
        }
    }

    private Contrast contrast(List<TimeRange> times, double[] loads, double[] due) {
        Area.Strip strip = new Area.Strip(index.whole().keys(), times);
        double[] seen = new double[2];
        double[] units = new double[2];
        for (int step = 0; step < loads.length; step++) {
            int side = strip.holds(edges.steps().get(step).start()) ? 0 : 1;
            seen[side] += loads[step];
            units[side] += due[step];
        }
        return new Contrast(seen[0] / units[0], seen[1] / units[1]);
    }

    private List<TimeRange> times(Contrast known, double[] loads, double[] due) {
        if (!(known.ratio() < 1)) {
            return List.of();
        }
        double ratio = weighed(known.ratio());
        double[] observed = loads.clone();
        double[] expected =
                DoubleStream.of(due).map(units -> units * known.outside).toArray();
        Run main = Run.likeliest(observed, expected, ratio);
        if (main.departure() < Chance.SURPRISE_OF_A_SHAPE * dispersion) {
            return List.of();
        }
        double log = (double) index.bulk().time().length();
        double ofAPause = LEAST_PART_OF_THE_LOG * log;
        double ofAnOutage = Math.min(ofAPause, Math.max((double) SHORTEST_OUTAGE, LEAST_PART_OF_A_LONG_LOG * log));
        List<TimeRange> times = edges.times(main, ratio, observed, expected).stream()
                .filter(time -> logged(time, due) >= ofAnOutage)
                .toList();
        List<TimeRange> lasting =
                times.stream().filter(time -> logged(time, due) >= ofAPause).toList();
        return lasting.isEmpty() && times.size() <= MOST_OUTAGES ? times : lasting;
    }

    /** A brief block must be an outage, and not the darkest hours of a night. */
    boolean isLastingOrBlack(Block block) {
        return block.ratio() <= MOST_LEFT_BY_AN_OUTAGE
                || (double) block.times().get(0).length()
                        >= LEAST_PART_OF_THE_LOG * (double) index.bulk().time().length();
    }

    /** How much of a time lies in no gap of the log. */
    private double logged(TimeRange time, double[] due) {
        Windows steps = edges.steps();
        return (double) steps.length()
                * (double) Arrays.stream(due, steps.windowOf(time.start()), steps.windowOf(time.end() - 1) + 1)
                        .filter(units -> units > 0)
                        .count();
    }

    private static double weighed(double ratio) {
        return Math.max(LEAST_OF_THE_USUAL, ratio);
    }
}
