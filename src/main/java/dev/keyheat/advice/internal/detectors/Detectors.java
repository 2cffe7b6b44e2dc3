package dev.keyheat.advice.internal.detectors;

import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Runs every detector. */
public final class Detectors {
    /** Each may defer to those before it. */
    private static final List<Detector> ALL = List.of(
            new TimestampFirst(),
            new SequentialId(),
            new LowCardinalityPrefix(),
            new HotPrefix(),
            new HotRows(),
            new HotRange(),
            new MutableKey(),
            new UnreversedDomain(),
            new WideScan(),
            new UnpaddedNumber(),
            new OversizedKey(),
            new Ceiling(),
            new Sweep(),
            new Periodic(),
            new Burst());

    private Detectors() {}

    /** Worst first, and of equally severe ones, that which is about more of the log. */
    public static List<Diagnosis> run(Evidence evidence) {
        List<Diagnosis> found = new ArrayList<>();
        for (Detector detector : ALL) {
            evidence.progress().check();
            found.addAll(detector.detect(evidence, List.copyOf(found)));
        }
        found.sort(Comparator.comparing(
                        (Diagnosis diagnosis) -> diagnosis.finding().severity())
                .thenComparingLong(diagnosis -> -diagnosis.blamed().records(evidence.index())));
        return found;
    }
}
