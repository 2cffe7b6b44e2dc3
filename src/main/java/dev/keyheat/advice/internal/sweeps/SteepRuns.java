package dev.keyheat.advice.internal.sweeps;

import dev.keyheat.access.Operation;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.chains.Diagonal;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.LoadCurve;
import dev.keyheat.advice.internal.movement.Spot;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeyRanges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Traces the runs of a sweep that is over so soon that it draws a stripe. The replay sees a few ticks of some runs at most,
 * and the load on their keys shows all of them.
 */
final class SteepRuns {
    /** A run must bring over this many times its keys' usual load. Most of the records in it are then its own. */
    private static final double OVER_THE_USUAL = 2;

    private static final int RECORDS_LOOKED_AT = 30_000;

    /** A run is followed through so many equal parts of its records, each of at least so many. */
    private static final int STEPS = 8;

    private static final int LEAST_RECORDS_A_STEP = 10;

    /** With no spot to vouch for it, a run must cross this part of the keys. A rush on the newest rows moves one way too. */
    private static final double LEAST_PART_CROSSED = 0.25;

    /** And in all steps but one it must go on by this part of the mean. A few batches that happen to be in order jump, and then stay. */
    private static final double LEAST_PACE = 0.2;

    /** Fewer rows that are hot in turn are a few hot rows, and no job. */
    private static final int FEWEST_KEYS_OF_A_BLOCK = 100;

    private SteepRuns() {}

    /** Those that the whole load shows by itself, over rows that were there before. In time order. */
    static List<Diagonal> inTheLoad(Evidence evidence) {
        AccessIndex index = evidence.index();
        KeyRange keys = index.whole().keys();
        LoadCurve curve = evidence.curve(keys);
        if (curve.steps() == 0) {
            return List.of();
        }
        double usual = curve.median(0, curve.steps());
        return above(usual, OVER_THE_USUAL * usual, curve, index, keys, LEAST_PACE).stream()
                .filter(run ->
                        run.extent().keys().size() >= LEAST_PART_CROSSED * keys.size() && isOfOldRows(index, run))
                .toList();
    }

    /** Those that pass for a bright block, since they are too steep for the picture. Each time of the block must be one. */
    static List<Diagonal> inBlocks(Evidence evidence) {
        AccessIndex index = evidence.index();
        return evidence.shapes().busy().stream()
                .filter(block -> block.keys().size() >= FEWEST_KEYS_OF_A_BLOCK
                        && !Lifetime.of(index, block.area()).isSteady())
                .flatMap(block -> {
                    List<Diagonal> runs = paths(index, block.keys(), block.times(), LEAST_PACE);
                    boolean allRun = runs.size() == block.times().size()
                            && runs.stream()
                                    .allMatch(run -> 2 * run.extent().keys().size()
                                            >= block.keys().size())
                            && runs.stream().anyMatch(run -> isOfOldRows(index, run));
                    return allRun ? runs.stream() : Stream.empty();
                })
                .toList();
    }

    /** Whether most accesses of a run are reads, deletes, or writes of rows that were used before it. A bulk load makes its own. */
    private static boolean isOfOldRows(AccessIndex index, Diagonal run) {
        TimeRange time = run.extent().time();
        List<Integer> records = KeyRanges.someRecords(index, run.extent().keys(), RECORDS_LOOKED_AT / STEPS)
                .filter(record -> time.contains(index.time(record)))
                .boxed()
                .toList();
        return Sampling.share(
                        records,
                        record -> index.operation(record) != Operation.WRITE
                                || index.time(index.firstRecord(index.rankAt(record))) < time.start())
                > 0.5;
    }

    /** In time order. None unless they have most of the spots, and each goes through the keys one way. */
    static List<Diagonal> behind(Evidence evidence, List<Spot> spots) {
        KeyRange seen = spots.stream().map(Spot::keys).reduce(KeyRange::span).orElseThrow();
        KeyRange ofRowTypes = seen.span(evidence.table().at(seen.from()).keys().extent())
                .span(evidence.table().at(seen.to() - 1).keys().extent());
        return Stream.of(ofRowTypes, seen)
                .distinct()
                .map(keys -> on(keys, evidence, spots))
                .filter(runs -> Sampling.share(
                                spots,
                                spot -> runs.stream()
                                        .anyMatch(run -> run.extent().overlaps(spot.region())))
                        > 0.5)
                .findFirst()
                .orElse(List.of());
    }

    private static List<Diagonal> on(KeyRange keys, Evidence evidence, List<Spot> spots) {
        LoadCurve curve = evidence.curve(keys);
        if (curve.steps() == 0) {
            return List.of();
        }
        double usual = curve.median(0, curve.steps());
        double running = Sampling.median(spots.stream()
                .mapToInt(spot -> curve.stepAt(spot.time().start() + spot.time().length() / 2))
                .mapToDouble(step -> curve.load(Math.max(0, Math.min(step, curve.steps() - 1)))));
        return running <= OVER_THE_USUAL * usual ? List.of() : above(usual, running, curve, evidence.index(), keys, 0);
    }

    /** The paths of the times in which a curve is nearer to a running job's load than to the usual, or above it. */
    private static List<Diagonal> above(
            double usual, double running, LoadCurve curve, AccessIndex index, KeyRange keys, double leastPace) {
        List<TimeRange> times = new ArrayList<>();
        for (int from = 0, to = 0; from < curve.steps(); from = ++to) {
            while (to < curve.steps() && 2 * curve.load(to) > usual + running) {
                to++;
            }
            if (to > from && curve.mean(from, to) > OVER_THE_USUAL * usual) {
                times.add(curve.time(from, to));
            }
        }
        return times.isEmpty() ? List.of() : paths(index, keys, times, leastPace);
    }

    private static List<Diagonal> paths(AccessIndex index, KeyRange keys, List<TimeRange> times, double leastPace) {
        int[] records = KeyRanges.someRecords(index, keys, RECORDS_LOOKED_AT).toArray();
        long[] moments = IntStream.of(records).mapToLong(index::time).toArray();
        return times.stream()
                .flatMap(time -> path(index, keys, during(time, records, moments), time, leastPace).stream())
                .toList();
    }

    /** In time order. */
    private static int[] during(TimeRange time, int[] records, long[] moments) {
        return IntStream.range(0, records.length)
                .filter(at -> time.contains(moments[at]))
                .boxed()
                .sorted(Comparator.comparingLong(at -> moments[at]))
                .mapToInt(at -> records[at])
                .toArray();
    }

    /** Each step reaches halfway to the middling keys of those before and after it. None if those are in no order. */
    private static Optional<Diagonal> path(
            AccessIndex index, KeyRange keys, int[] own, TimeRange time, double leastPace) {
        if (own.length < STEPS * LEAST_RECORDS_A_STEP) {
            return Optional.empty();
        }
        long[] middles = IntStream.range(0, STEPS)
                .mapToLong(step -> index.rankAt((int)
                        Sampling.median(Arrays.stream(own, own.length * step / STEPS, own.length * (step + 1) / STEPS)
                                .asDoubleStream())))
                .toArray();
        double least = leastPace * Math.abs(middles[STEPS - 1] - middles[0]) / (STEPS - 1);
        if (Math.abs(Sampling.netSteps(middles)) < STEPS - 1
                || IntStream.range(1, STEPS)
                                .filter(step -> Math.abs(middles[step] - middles[step - 1]) < least)
                                .count()
                        > 1) {
            return Optional.empty();
        }
        List<Region> steps = new ArrayList<>();
        for (int step = 0; step < STEPS; step++) {
            long before = step > 0 ? middles[step - 1] : 2 * middles[0] - middles[1];
            long after = step < STEPS - 1 ? middles[step + 1] : 2 * middles[step] - middles[step - 1];
            int from = (int) Math.max(keys.from(), (Math.min(before, after) + middles[step]) / 2);
            int to = (int) Math.min(keys.to(), (Math.max(before, after) + middles[step]) / 2 + 1);
            long start = step > 0 ? index.time(own[own.length * step / STEPS]) : time.start();
            long end = step < STEPS - 1 ? index.time(own[own.length * (step + 1) / STEPS]) + 1 : time.end();
            steps.add(new Region(new KeyRange(from, to), new TimeRange(start, end)));
        }
        steps.sort(Comparator.comparingInt(step -> step.keys().from()));
        return Optional.of(new Diagonal(steps, false));
    }
}
