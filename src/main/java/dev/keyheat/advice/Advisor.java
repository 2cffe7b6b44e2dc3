package dev.keyheat.advice;

import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Judges a log's key design on a cluster of some size. The same log always gets the same advice. */
public final class Advisor {
    /** Each may defer to those before it. */
    private static final List<Detector> DETECTORS = List.of(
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

    private Advisor() {}

    /** The verdict and the findings without their fixes, which is quick: the log is replayed only as it is. */
    public static Advice diagnose(AccessIndex index, int nodes, Progress progress) {
        Evidence evidence = gather(index, nodes, progress);
        return advice(evidence, findings(diagnoses(evidence)));
    }

    /** The verdict, the findings and their fixes. */
    public static Advice advise(AccessIndex index, int nodes, Progress progress) {
        return advise(index, nodes, progress, diagnosis -> {});
    }

    /** As {@link #advise}, handing over what {@link #diagnose} would give before the slow replays of fixes begin. */
    public static Advice advise(AccessIndex index, int nodes, Progress progress, Consumer<Advice> diagnosed) {
        Evidence evidence = gather(index, nodes, progress);
        List<Diagnosis> diagnoses = diagnoses(evidence);
        diagnosed.accept(advice(evidence, findings(diagnoses)));
        Trials trials = new Trials(evidence);
        List<Finding> findings = new ArrayList<>();
        for (Diagnosis diagnosis : diagnoses) {
            progress.report("Replaying fixes", findings.size(), diagnoses.size());
            FixSearch search = new FixSearch(evidence, trials, diagnosis, diagnoses);
            findings.add(diagnosis.finding().withFixes(diagnosis.remedy().apply(search)));
        }
        return advice(evidence, findings);
    }

    private static Evidence gather(AccessIndex index, int nodes, Progress progress) {
        progress.report("Replaying the log", 0, 1);
        return Evidence.gather(index, nodes, progress);
    }

    private static List<Diagnosis> diagnoses(Evidence evidence) {
        List<Diagnosis> found = new ArrayList<>();
        for (Detector detector : DETECTORS) {
            evidence.progress().check();
            found.addAll(detector.detect(evidence, List.copyOf(found)));
        }
        found.sort(Comparator.comparing(
                        (Diagnosis diagnosis) -> diagnosis.finding().severity())
                .thenComparingLong(diagnosis -> -diagnosis.blamedRecords(evidence.index())));
        return found;
    }

    private static List<Finding> findings(List<Diagnosis> diagnoses) {
        return diagnoses.stream().map(Diagnosis::finding).toList();
    }

    private static Advice advice(Evidence evidence, List<Finding> findings) {
        return new Advice(
                evidence.verdict(),
                Headline.of(evidence, findings),
                evidence.replay(),
                evidence.index().info().clock(),
                findings);
    }
}
