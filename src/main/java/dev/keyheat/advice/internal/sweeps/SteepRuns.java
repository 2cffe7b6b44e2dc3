package dev.keyheat.advice.internal.sweeps;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.chains.Diagonal;
import dev.keyheat.advice.internal.evidence.Evidence;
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
 * Traces the runs of a sweep that is over so soon that it draws a stripe. The replay has seen a few ticks of some runs, and
 * the load on their keys shows all of them.
 */
final class SteepRuns {
    /** A run must bring this many times its keys' usual load. Most of the records in it are then its own. */
    private static final double OVER_THE_USUAL = 3;

    private static final int RECORDS_LOOKED_AT = 30_000;

    /** A run is followed through so many equal parts of its records, each of at least so many. */
    private static final int STEPS = 8;

    private static final int LEAST_RECORDS_A_STEP = 10;

    private SteepRuns() {}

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
        if (running <= OVER_THE_USUAL * usual) {
            return List.of();
        }
        int[] records =
                KeyRanges.someRecords(evidence.index(), keys, RECORDS_LOOKED_AT).toArray();
        List<Diagonal> runs = new ArrayList<>();
        for (int from = 0, to = 0; from < curve.steps(); from = ++to) {
            while (to < curve.steps() && 2 * curve.load(to) >= usual + running) {
                to++;
            }
            if (to > from) {
                path(evidence.index(), keys, records, curve.time(from, to)).ifPresent(runs::add);
            }
        }
        return runs;
    }

    /** Each step reaches halfway to the middling keys of those before and after it. None if those are in no order. */
    private static Optional<Diagonal> path(AccessIndex index, KeyRange keys, int[] records, TimeRange time) {
        int[] own = IntStream.of(records)
                .filter(record -> time.contains(index.time(record)))
                .boxed()
                .sorted(Comparator.comparingLong(index::time))
                .mapToInt(record -> record)
                .toArray();
        if (own.length < STEPS * LEAST_RECORDS_A_STEP) {
            return Optional.empty();
        }
        long[] middles = IntStream.range(0, STEPS)
                .mapToLong(step -> index.rankAt((int)
                        Sampling.median(Arrays.stream(own, own.length * step / STEPS, own.length * (step + 1) / STEPS)
                                .asDoubleStream())))
                .toArray();
        if (Math.abs(Sampling.netSteps(middles)) < STEPS - 1) {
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
