package dev.keyheat.advice.internal;

import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Ceiling;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.detectors.HotPrefix;
import dev.keyheat.advice.internal.detectors.HotRows;
import dev.keyheat.advice.internal.detectors.LowCardinalityPrefix;
import dev.keyheat.advice.internal.detectors.MutableKey;
import dev.keyheat.advice.internal.detectors.OversizedKey;
import dev.keyheat.advice.internal.detectors.SequentialId;
import dev.keyheat.advice.internal.detectors.TimestampFirst;
import dev.keyheat.advice.internal.detectors.UnpaddedNumber;
import dev.keyheat.advice.internal.detectors.UnreversedDomain;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.movement.Spot;
import dev.keyheat.advice.internal.queries.Batches;
import dev.keyheat.advice.internal.queries.FanOut;
import dev.keyheat.advice.internal.queries.OverSalted;
import dev.keyheat.advice.internal.queries.ScansInPieces;
import dev.keyheat.advice.internal.queries.TableScans;
import dev.keyheat.advice.internal.queries.WideScan;
import dev.keyheat.advice.internal.ranges.BusyRanges;
import dev.keyheat.advice.internal.ranges.FaintTails;
import dev.keyheat.advice.internal.ranges.HotRange;
import dev.keyheat.advice.internal.ranges.LargeRanges;
import dev.keyheat.advice.internal.ranges.LargeRows;
import dev.keyheat.advice.internal.ranges.Staircase;
import dev.keyheat.advice.internal.stores.CrowdedPrefix;
import dev.keyheat.advice.internal.stores.HotSlot;
import dev.keyheat.advice.internal.sweeps.Sweep;
import dev.keyheat.advice.internal.times.Burst;
import dev.keyheat.advice.internal.times.LoadTrend;
import dev.keyheat.advice.internal.times.MixChanges;
import dev.keyheat.advice.internal.times.Periodic;
import dev.keyheat.advice.internal.times.QuietRanges;
import dev.keyheat.advice.internal.times.RangeTrends;
import dev.keyheat.advice.internal.times.Timer;
import dev.keyheat.advice.internal.trouble.FailingRanges;
import dev.keyheat.advice.internal.trouble.SlowRanges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Runs every detector. */
final class Detectors {
    /** Each may defer to those before it, and to {@link LargeRows}. */
    private static final List<Detector> ALL = List.of(
            new TimestampFirst(),
            new SequentialId(),
            new LowCardinalityPrefix(),
            new HotPrefix(),
            new HotSlot(),
            new HotRows(),
            new HotRange(),
            new CrowdedPrefix(),
            new MutableKey(),
            new UnreversedDomain(),
            new WideScan(),
            new FanOut(),
            new OverSalted(),
            new UnpaddedNumber(),
            new OversizedKey(),
            new Ceiling(),
            new Sweep(),
            new Periodic(),
            new FaintTails(),
            new BusyRanges(),
            new TableScans(),
            new ScansInPieces(),
            new Staircase(),
            new LargeRanges(),
            new FailingRanges(),
            new SlowRanges(),
            new Burst(),
            new LoadTrend(),
            new QuietRanges(),
            new Batches(),
            new RangeTrends(),
            new MixChanges(),
            new Timer());

    private Detectors() {}

    /** Worst first, and of equally severe ones, that which is about more of the log or hides the others. */
    static List<Diagnosis> run(Evidence evidence) {
        List<Diagnosis> large = new LargeRows().detect(evidence, List.of());
        // Large rows can be nearly all of the work, and beside them any other hotspot would pass for harmless.
        Optional<Evidence> beneath = large.stream()
                .filter(rows -> rows.finding().severity() == Severity.HOTSPOT)
                .findFirst()
                .map(rows -> evidence.ignoringSizesOf(rows.blamed()));
        List<Diagnosis> found = new ArrayList<>(large);
        for (Detector detector : ALL) {
            evidence.progress().check();
            detector.detect(beneath.orElse(evidence), List.copyOf(found)).stream()
                    .map(one -> beneath.isPresent() && one.finding().severity() == Severity.HOTSPOT
                            ? one.noting(
                                    "These figures leave out the bytes of the large rows, so this remains once those are fixed.")
                            : one)
                    .forEach(found::add);
        }
        return found.stream()
                .map(diagnosis -> Impacts.measure(evidence, diagnosis, found))
                .sorted(Comparator.comparing(
                                (Diagnosis diagnosis) -> diagnosis.finding().severity())
                        .thenComparing(diagnosis ->
                                beneath.isPresent() && diagnosis.finding().kind() != Kind.LARGE_ROW)
                        .thenComparing(diagnosis -> !holdsTheClusterBack(evidence, diagnosis))
                        .thenComparing(diagnosis -> isHowItAlwaysIs(evidence, diagnosis))
                        .thenComparingLong(diagnosis -> -diagnosis.blamed().records(evidence.index())))
                .toList();
    }

    /** The verdict blames such a sweep, so its note comes before the others. */
    private static boolean holdsTheClusterBack(Evidence evidence, Diagnosis diagnosis) {
        return diagnosis.finding().kind() == Kind.SWEEP
                && !Spot.slowedPeriods(evidence.movement().sweeping()).isEmpty();
    }

    /** That some rows are always brighter or larger than others is the least news. */
    private static boolean isHowItAlwaysIs(Evidence evidence, Diagnosis diagnosis) {
        return diagnosis.finding().severity() == Severity.NOTE
                && Set.of(Kind.HOT_RANGE, Kind.HOT_ROW, Kind.LARGE_ROW)
                        .contains(diagnosis.finding().kind())
                && Lifetime.of(evidence.index(), diagnosis.area()).isSteady();
    }
}
