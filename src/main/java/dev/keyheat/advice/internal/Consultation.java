package dev.keyheat.advice.internal;

import dev.keyheat.access.Progress;
import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Query;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.fixes.Recommender;
import dev.keyheat.advice.internal.trial.Trials;
import dev.keyheat.index.AccessIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The advisor at work on one log. For one thread. */
public final class Consultation {
    private final Evidence evidence;
    private final List<Diagnosis> diagnoses;

    /** Replays the log, and finds what is wrong with it. */
    public Consultation(AccessIndex index, int nodes, Progress progress) {
        progress.report("Replaying the log", 0, 1);
        evidence = Evidence.gather(index, nodes, progress);
        diagnoses = Detectors.run(evidence);
    }

    /** The verdict and the findings, with no fixes. */
    public Advice diagnosis() {
        return advice(diagnoses.stream().map(Diagnosis::finding).toList(), null);
    }

    /** Replays fixes for each finding, of which those that keep the given queries cheap come first. */
    public Advice withFixes(Set<Query> kept) {
        Trials trials = new Trials(evidence.index(), evidence.nodes(), evidence.progress());
        List<Finding> findings = new ArrayList<>();
        for (Diagnosis diagnosis : diagnoses) {
            evidence.progress().report("Replaying fixes", findings.size(), diagnoses.size());
            findings.add(diagnosis.withFixes(new FixSearch(evidence, trials, kept, diagnosis, diagnoses)));
        }
        return advice(
                findings,
                Recommender.join(findings, trials, evidence.replay(), kept).orElse(null));
    }

    private Advice advice(List<Finding> findings, @Nullable Fix recommendation) {
        return new Advice(
                evidence.verdict(),
                Headline.of(evidence, findings),
                evidence.replay(),
                evidence.index().info().clock(),
                findings,
                recommendation);
    }
}
