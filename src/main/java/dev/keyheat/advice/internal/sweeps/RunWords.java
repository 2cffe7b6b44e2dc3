package dev.keyheat.advice.internal.sweeps;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.chains.Diagonal;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.movement.Spot;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Says where a sweep runs, how often, and on how many ranges at once. */
final class RunWords {
    /** Workers of one job start within this part of the time that they take. */
    private static final double TOGETHER = 0.1;

    /** A worker that takes this many times as long as most holds the job up. */
    private static final int STRAGGLING = 2;

    /** A run's pace is known only roughly, so it is surely over after this many times what it should take. */
    private static final int LONG_OVER = 3;

    /** The parts that are writes differ by this much between a copy's two paths, which also cross the table's usual load. */
    private static final double ONE_WAY = 0.7;

    /** A run that takes less of the log than this fills a window or two of its picture. */
    private static final double UPRIGHT = 0.015;

    private RunWords() {}

    /** What the picture of the whole log shows of some runs. One that could not be traced shows no slope either. */
    static String shape(Evidence evidence, List<Diagonal> diagonals) {
        double usual = Sampling.median(diagonals.stream()
                .mapToDouble(run -> (double) run.extent().time().length()));
        return usual < UPRIGHT * (double) evidence.index().bulk().time().length()
                ? "a stripe (a diagonal, once you zoom in)"
                : "a diagonal";
    }

    /** Sentences on where and how it runs, each with a space before it. */
    static Prose of(Evidence evidence, List<Diagonal> diagonals) {
        Optional<Prose> copy = ofACopy(evidence, diagonals);
        if (copy.isPresent()) {
            return copy.get();
        }
        KeyRange keys = diagonals.stream()
                .map(diagonal -> diagonal.extent().keys())
                .reduce(KeyRange::span)
                .orElseThrow();
        return Prose.of(
                "{}{}",
                RangeWords.unlessAll(evidence, "It covers", RangeWords.snapped(evidence, keys)),
                runs(evidence, diagonals));
    }

    /** A sentence, with a space before it, for two paths side by side of which one only reads and the other only writes. */
    static Optional<Prose> ofACopy(Evidence evidence, List<Diagonal> diagonals) {
        if (diagonals.size() != 2 || workers(diagonals).size() != 2) {
            return Optional.empty();
        }
        ToDoubleFunction<Diagonal> writes = path -> {
            Tally inside = evidence.measure(Area.of(path.steps())).inside();
            return inside.writes() / inside.accesses();
        };
        List<Diagonal> paths =
                diagonals.stream().sorted(Comparator.comparingDouble(writes)).toList();
        Function<Diagonal, Prose> rows = path -> RangeWords.rows(
                evidence, RangeWords.snapped(evidence, path.extent().keys()));
        return Optional.of(paths)
                .filter(both -> writes.applyAsDouble(both.get(1)) - writes.applyAsDouble(both.get(0)) >= ONE_WAY)
                .map(both -> Prose.of(
                        " It reads {} and writes {} side by side, as a copy does.",
                        rows.apply(both.get(0)),
                        rows.apply(both.get(1))));
    }

    /** Sentences on how the work is done, each with a space before it; nothing if one worker sweeps once. */
    private static Prose runs(Evidence evidence, List<Diagonal> diagonals) {
        List<Region> workers = workers(diagonals);
        if (workers.size() < 2) {
            return repeats(evidence, diagonals);
        }
        long usual = (long) Sampling.median(
                workers.stream().mapToDouble(path -> (double) path.time().length()));
        Region slowest = Collections.max(
                workers, Comparator.comparingLong(path -> path.time().length()));
        return Prose.of(
                " It runs on {} at once.{}{}",
                Figures.counted(workers.size(), "range"),
                slowest.time().length() < STRAGGLING * usual
                        ? ""
                        : Prose.of(
                                " The one from {} takes {}, where most take {}.",
                                evidence.index().key(slowest.keys().from()),
                                evidence.length(slowest.time().length()),
                                evidence.length(usual)),
                repeats(evidence, diagonals));
    }

    /** For runs that draw no diagonal, and that could not be traced in the load either. The next comes after a pause, and starts over. Some may fall between the ticks that were looked at. */
    static Prose ofUntraced(List<Spot> spots) {
        int swept = spots.stream()
                .map(Spot::keys)
                .reduce(KeyRange::span)
                .orElseThrow()
                .size();
        List<Region> ticks = List.copyOf(spots.stream()
                .collect(Collectors.toMap(Spot::tick, Spot::region, Region::span, TreeMap::new))
                .values());
        long restarts = IntStream.range(1, spots.size())
                .filter(at -> {
                    Spot last = spots.get(at - 1);
                    Spot next = spots.get(at);
                    return next.period().time().start() > last.period().time().end()
                            && 2 * Math.abs(next.centre() - last.centre()) > swept;
                })
                .count();
        // A run is also over once it would have crossed all those keys a few times, at its pace in the last tick.
        restarts = Math.max(
                restarts,
                IntStream.range(1, ticks.size())
                        .filter(at -> {
                            Region last = ticks.get(at - 1);
                            return (double) (ticks.get(at).time().start()
                                                    - last.time().end())
                                            * last.keys().size()
                                    > LONG_OVER * (double) last.time().length() * swept;
                        })
                        .count());
        return restarts == 0 ? Prose.of("") : Prose.of(" It runs at least {}.", Lifetime.howOften((int) restarts + 1));
    }

    /** The most paths that start together. */
    static List<Region> workers(List<Diagonal> diagonals) {
        List<Region> paths = diagonals.stream().map(Diagonal::extent).toList();
        return paths.stream()
                .map(first -> paths.stream()
                        .filter(path -> startTogether(first.time(), path.time()))
                        .toList())
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
    }

    private static boolean startTogether(TimeRange one, TimeRange other) {
        return Math.abs(one.start() - other.start()) <= TOGETHER * (double) Math.min(one.length(), other.length());
    }

    private static Prose repeats(Evidence evidence, List<Diagonal> diagonals) {
        List<Region> paths = diagonals.stream().map(Diagonal::extent).toList();
        return paths.stream()
                .max(Comparator.comparingInt(path -> path.keys().size()))
                .map(widest -> paths.stream()
                        .filter(path -> isAnotherRun(widest, path))
                        .toList())
                .filter(runs -> runs.size() > 1)
                .map(runs -> Prose.of(
                        " It runs {}{}, for about {} each{}.",
                        Lifetime.howOften(runs.size()),
                        schedule(evidence, runs),
                        evidence.length((long) runs.stream()
                                .mapToLong(run -> run.time().length())
                                .average()
                                .orElseThrow()),
                        overlap(runs) ? ", and the runs overlap" : ""))
                .orElse(Prose.of(""));
    }

    /** When they start, with a comma in front, if they do so evenly. */
    private static Prose schedule(Evidence evidence, List<Region> runs) {
        long[] starts =
                runs.stream().mapToLong(run -> run.time().start()).sorted().toArray();
        return Lifetime.cycle(IntStream.range(1, starts.length)
                        .mapToLong(at -> starts[at] - starts[at - 1])
                        .summaryStatistics())
                .stream()
                .filter(cycle -> !overlap(runs))
                .mapToObj(cycle ->
                        Prose.of(", about {} apart from {} on", evidence.length(cycle), evidence.moment(starts[0])))
                .findFirst()
                .orElse(Prose.of(""));
    }

    static boolean overlap(List<Region> runs) {
        double together = TimeRanges.length(Area.of(runs).times());
        return together
                < (1 - TOGETHER)
                        * runs.stream()
                                .mapToDouble(run -> (double) run.time().length())
                                .sum();
    }

    /** One run over numbers with no padding crosses the same keys at each power of ten, but ten times as slowly. */
    private static boolean isAnotherRun(Region widest, Region path) {
        long length = widest.time().length();
        return path.keys().contains(widest.keys().from() + widest.keys().size() / 2)
                && 2 * path.time().length() > length
                && path.time().length() < 2 * length;
    }
}
