package dev.keyheat.advice;

import dev.keyheat.access.Progress;
import dev.keyheat.advice.internal.Consultation;
import dev.keyheat.index.AccessIndex;
import java.util.Set;
import java.util.function.Consumer;

/** Judges a log's key design on a cluster of some size. The same log always gets the same advice. */
public final class Advisor {
    private Advisor() {}

    /** The verdict and the findings without their fixes, which is quick: the log is replayed only as it is. */
    public static Advice diagnose(AccessIndex index, int nodes, Progress progress) {
        return new Consultation(index, nodes, progress).diagnosis();
    }

    /** The verdict, the findings, their fixes and the recommendation. */
    public static Advice advise(AccessIndex index, int nodes, Progress progress) {
        return advise(index, nodes, progress, diagnosis -> {});
    }

    /** As {@link #advise}, handing over what {@link #diagnose} would give before the slow replays of fixes begin. */
    public static Advice advise(AccessIndex index, int nodes, Progress progress, Consumer<Advice> diagnosed) {
        return advise(index, nodes, Set.of(), progress, diagnosed);
    }

    /**
     * As {@link #advise(AccessIndex, int, Progress, Consumer)}, for a table that has reads which its log does not show.
     *
     * @param kept the queries that must be cheap under any fix, as the log's own scans always must
     */
    public static Advice advise(
            AccessIndex index, int nodes, Set<Query> kept, Progress progress, Consumer<Advice> diagnosed) {
        Consultation consultation = new Consultation(index, nodes, progress);
        diagnosed.accept(consultation.diagnosis());
        return consultation.withFixes(kept);
    }
}
