package dev.keyheat.advice.internal;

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
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.queries.Batches;
import dev.keyheat.advice.internal.queries.FanOut;
import dev.keyheat.advice.internal.queries.OverSalted;
import dev.keyheat.advice.internal.queries.ScansInPieces;
import dev.keyheat.advice.internal.queries.TableScans;
import dev.keyheat.advice.internal.queries.WideScan;
import dev.keyheat.advice.internal.ranges.BusyRanges;
import dev.keyheat.advice.internal.ranges.FailingRanges;
import dev.keyheat.advice.internal.ranges.FaintTails;
import dev.keyheat.advice.internal.ranges.HotRange;
import dev.keyheat.advice.internal.ranges.LargeRanges;
import dev.keyheat.advice.internal.ranges.LargeRows;
import dev.keyheat.advice.internal.ranges.SlowRanges;
import dev.keyheat.advice.internal.ranges.Staircase;
import dev.keyheat.advice.internal.ranges.Sweep;
import dev.keyheat.advice.internal.stores.HotSlot;
import dev.keyheat.advice.internal.times.Burst;
import dev.keyheat.advice.internal.times.LoadTrend;
import dev.keyheat.advice.internal.times.Periodic;
import dev.keyheat.advice.internal.times.QuietRanges;
import dev.keyheat.advice.internal.times.RangeTrends;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Runs every detector. */
final class Detectors {
    /** Each may defer to those before it. */
    private static final List<Detector> ALL = List.of(
            new TimestampFirst(),
            new SequentialId(),
            new LowCardinalityPrefix(),
            new HotPrefix(),
            new HotSlot(),
            new LargeRows(),
            new HotRows(),
            new HotRange(),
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
            new RangeTrends());

    private Detectors() {}

    /** Worst first, and of equally severe ones, that which is about more of the log. */
    static List<Diagnosis> run(Evidence evidence) {
        List<Diagnosis> found = new ArrayList<>();
        for (Detector detector : ALL) {
            evidence.progress().check();
            found.addAll(detector.detect(evidence, List.copyOf(found)));
        }
        return found.stream()
                .map(diagnosis -> Impacts.measure(evidence, diagnosis, found))
                .sorted(Comparator.comparing(
                                (Diagnosis diagnosis) -> diagnosis.finding().severity())
                        .thenComparingLong(diagnosis -> -diagnosis.blamed().records(evidence.index())))
                .toList();
    }
}
