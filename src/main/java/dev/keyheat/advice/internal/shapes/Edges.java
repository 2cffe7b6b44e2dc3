package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.internal.chance.Chance;
import dev.keyheat.advice.internal.chance.Run;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Windows;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeyRanges;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says where a run of keys or of moments ends. It serves both bright shapes, whose ratio is over 1, and dark ones. */
final class Edges {
    /** Each window is cut into at most so many steps. */
    private static final int STEPS_A_WINDOW = 64;

    /** The keys at an edge are weighed in so many pieces. */
    private static final int PIECES = 32;

    /** A rounder edge, such as a prefix's or the log's end, is taken unless the counts speak against it by this much. */
    private static final double DOUBT = 8;

    /** Once keys are known to stand out, far less proves that they do so again. */
    private static final double SURPRISE_OF_A_RETURN = 15;

    private static final int MOST_RETURNS = 100;

    /** Keys with no access for this part of the time that they stand out in are not merely between two. */
    private static final double OUT_OF_USE = 0.5;

    /** In a plane of rates, that holds too if they get this part of the accesses that they do in it. */
    private static final double STRAYS = 0.02;

    /** A shape pauses where it is within this factor of the usual for so many windows, of which one then shows it whole. */
    private static final double AS_USUAL = 1.5;

    private static final int WINDOWS_OF_A_PAUSE = 2;

    /** A count that no run can make up for, and that no sum of them overflows with. */
    private static final double BARRIER = 1e100;

    private final AccessIndex index;
    private final TableSchema table;
    private final Windows windows;
    private final Windows steps;
    private final double dispersion;
    private final double strays;

    /** @param ofRates whether what is expected goes by the accesses of the keys themselves */
    Edges(Grid grid, TableSchema table, double dispersion, boolean ofRates) {
        strays = ofRates ? STRAYS : 0;
        this.table = table;
        this.dispersion = dispersion;
        index = grid.index();
        windows = grid.windows();
        TimeRange log = index.bulk().time();
        long clockStep = Math.max(1, index.clockStep());
        long step = clockStep * Math.max(1, windows.length() / STEPS_A_WINDOW / clockStep);
        steps = new Windows(log.start(), step, (int) ((log.length() + step - 1) / step));
    }

    /** The log's time, cut finer than the picture cuts it. */
    Windows steps() {
        return steps;
    }

    /** Shares out an amount for each window among the steps that start in it. */
    double[] perStep(double[] perWindow) {
        int[] windowOf = IntStream.range(0, steps.count())
                .map(step -> windows.windowOf(steps.get(step).start()))
                .toArray();
        int[] stepsIn = new int[windows.count()];
        IntStream.of(windowOf).forEach(window -> stepsIn[window]++);
        return IntStream.of(windowOf)
                .mapToDouble(window -> perWindow[window] / stepsIn[window])
                .toArray();
    }

    /**
     * The keys of a run, or all those behind one prefix if that fits the counts nearly as well.
     *
     * @param bounds the rank at which each count's keys start, and one more for the end
     */
    KeyRange keys(Run run, double ratio, int[] bounds, double[] observed, double[] expected) {
        Run best = prefixesOf((bounds[run.from()] + bounds[run.to()]) >>> 1)
                .map(keys ->
                        new int[] {Arrays.binarySearch(bounds, keys.from()), Arrays.binarySearch(bounds, keys.to())})
                .filter(places -> places[0] >= 0 && places[1] > places[0])
                .map(places -> Run.of(observed, expected, places[0], places[1]))
                .filter(prefix -> 2 * run.size() > prefix.size()
                        && prefix.support(ratio) >= run.support(ratio) - DOUBT * dispersion)
                .findFirst()
                .orElse(run);
        return new KeyRange(bounds[best.from()], bounds[best.to()]);
    }

    /** The ranks at which a shape may start or end, in order: fine cuts through the keys of either edge, and the ends of prefixes. */
    int[] bounds(KeyRange top, KeyRange bottom, Stems stems) {
        IntStream ofPrefixes = prefixesOf((top.from() + bottom.to()) >>> 1)
                .flatMapToInt(keys -> IntStream.of(keys.from(), keys.to()))
                .filter(rank -> rank >= top.from() && rank <= bottom.to());
        return stems.cutsAt(IntStream.concat(ofPrefixes, IntStream.concat(pieces(top), pieces(bottom))));
    }

    static IntStream pieces(KeyRange keys) {
        return IntStream.rangeClosed(0, PIECES)
                .map(piece -> KeyRanges.edge(keys, piece, PIECES))
                .distinct();
    }

    /** The keys that share each number of leading fields with a key, from none on. */
    Stream<KeyRange> prefixesOf(int rank) {
        KeySchema schema = table.at(rank).schema();
        RowKey key = index.key(rank);
        // The first part of a reversed host, such as "org.", is as round an edge as a field is.
        int dot = schema.isBinary() ? -1 : Span.characters(key).indexOf('.');
        return Stream.concat(schema.prefixes(key).stream(), Stream.of(key.slice(0, dot + 1)))
                .distinct()
                .sorted(Comparator.comparingInt(RowKey::length))
                .map(index::keysWithPrefix);
    }

    /** The time of a run of steps, and of any others at much the same ratio, in order. It uses the counts up. */
    List<TimeRange> times(Run main, double ratio, double[] observed, double[] expected) {
        List<Region> found = new ArrayList<>();
        TimeRange log = index.bulk().time();
        for (Run whole = main;
                whole.departure() >= SURPRISE_OF_A_RETURN * dispersion && found.size() < MOST_RETURNS;
                whole = Run.likeliest(observed, expected, ratio)) {
            Run run = unbroken(whole, ratio, observed, expected);
            boolean fromStart =
                    run.from() == whole.from() && isInDoubt(Run.of(observed, expected, 0, run.from()), run, ratio);
            boolean toEnd = run.to() == whole.to()
                    && isInDoubt(Run.of(observed, expected, run.to(), steps.count()), run, ratio);
            long start = fromStart ? log.start() : steps.get(run.from()).start();
            long end = toEnd
                    ? log.end()
                    : Math.min(log.end(), steps.get(run.to() - 1).end());
            found.add(new Region(index.whole().keys(), new TimeRange(start, end)));
            // No later run may take these steps again, or reach across them.
            Arrays.fill(ratio > 1 ? expected : observed, run.from(), run.to(), BARRIER);
        }
        return Area.of(found).times();
    }

    /** The likeliest run reaches across any pause that its two sides outweigh. This is its strongest part that has none. */
    private Run unbroken(Run run, double ratio, double[] observed, double[] expected) {
        Run inside = Run.likeliest(
                Arrays.copyOfRange(observed, run.from(), run.to()),
                Arrays.stream(expected, run.from(), run.to())
                        .map(usual -> ratio * usual)
                        .toArray(),
                1 / ratio);
        Run pause = Run.of(observed, expected, run.from() + inside.from(), run.from() + inside.to());
        boolean usual = ratio > 1 ? pause.ratio() < AS_USUAL : pause.ratio() > 1 / AS_USUAL;
        if (!usual
                || pause.size() * steps.length() < WINDOWS_OF_A_PAUSE * windows.length()
                || pause.support(ratio) > -Chance.SURPRISE_OF_A_SHAPE * dispersion) {
            return run;
        }
        Run before = Run.of(observed, expected, run.from(), pause.from());
        Run after = Run.of(observed, expected, pause.to(), run.to());
        return unbroken(before.support(ratio) >= after.support(ratio) ? before : after, ratio, observed, expected);
    }

    /** Whether the counts beside a run could as well have come at its ratio as not. Keys that are long out of use have none. */
    private boolean isInDoubt(Run flank, Run run, double ratio) {
        boolean outOfUse = flank.expected() * run.size() <= strays * run.expected() * flank.size()
                && flank.size() > OUT_OF_USE * run.size();
        return !outOfUse && flank.support(ratio) >= -DOUBT * dispersion;
    }
}
