package dev.keyheat.advice.internal.detectors;

import dev.keyheat.access.Operation;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.movement.Spot;
import dev.keyheat.advice.internal.movement.Walk;
import dev.keyheat.advice.internal.movement.Walk.Stretch;
import dev.keyheat.cluster.Period;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A job or a fleet walks existing keys in order. It draws a diagonal as a tail does, but no key would change it. */
public final class Sweep implements Detector {
    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        List<Spot> spots = evidence.movement().sweeping();
        if (spots.isEmpty()) {
            return List.of();
        }
        Operation operation = spots.stream()
                .flatMap(spot -> spot.hits().stream())
                .collect(Collectors.groupingBy(
                        hit -> evidence.index().operation(hit.record()), TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Comparator.comparingLong(Map.Entry::getValue))
                .orElseThrow()
                .getKey();

        Prose summary = Prose.of(
                "Something {}s its way through existing {} in order, with {} while it runs. That draws a diagonal, but"
                        + " the cause is the order of the work, not the key.",
                operation.label(),
                operation == Operation.WRITE ? "keys or prefixes" : "keys",
                TailDetector.load(Spot.shareOf(spots)));
        List<Period> slow = Spot.slowedPeriods(spots);
        if (!slow.isEmpty()) {
            summary = summary.then(
                    "{} If that matters, throttle the work, or run it on many ranges at once.",
                    evidence.describeSlowdown(slow));
        }
        return List.of(Diagnosis.of(new Finding(Kind.SWEEP, Severity.NOTE, summary, path(spots), null, List.of())));
    }

    /** Joins each stretch to the nearest one of the next tick that was looked at, unless the sweep paused or wrapped. */
    private static List<Region> path(List<Spot> spots) {
        List<Stretch> stretches = Walk.stretches(spots);
        List<Region> path = new ArrayList<>();
        for (Stretch stretch : stretches) {
            Region here = stretch.region();
            int next = stretches.stream()
                    .mapToInt(Stretch::tick)
                    .filter(tick -> tick > stretch.tick())
                    .findFirst()
                    .orElse(-1);
            long reach = 2L * (next - stretch.tick() + 1) * here.keys().size();
            long pause = 2 * stretch.spots().get(0).period().time().length();
            path.add(stretches.stream()
                    .filter(other -> other.tick() == next)
                    .map(other -> other.region().span(here))
                    .filter(both -> both.keys().size() <= reach && both.time().length() <= 2 * pause)
                    .min(Comparator.comparingInt(both -> both.keys().size()))
                    .orElse(here));
        }
        return path;
    }
}
