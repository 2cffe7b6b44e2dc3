package dev.keyheat.advice.internal.fixes;

import dev.keyheat.access.Operation;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.sample.Sample;

/** Rows that are written in order, found by scans and deleted once they are taken. */
public final class WorkQueue {
    /** Each item of a queue is written, deleted and perhaps read. */
    private static final double DELETES = 0.25;

    private WorkQueue() {}

    public static boolean is(Evidence evidence, Sample sample) {
        return evidence.scans(sample.type()).count() > 0
                && sample.schema().firstMoving().isPresent()
                && Sampling.share(sample.draws(), draw -> draw.operation() == Operation.DELETE) >= DELETES;
    }

    /** What takes the place of a cache, where the same scan comes again and again. */
    public static Fix fewerPolls() {
        return Candidate.inWords(
                "Poll the queue less",
                "Workers scan its head again and again, and a cache would give them all the same items. Have each take more rows at"
                        + " a time, wait after it finds none, and keep to one bucket of a salt.");
    }
}
