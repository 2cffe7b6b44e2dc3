package dev.keyheat.advice.internal.tails;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.WorkQueue;
import dev.keyheat.advice.internal.movement.TailGroup;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.trial.ScanLoad;
import dev.keyheat.index.AccessIndex;
import java.util.Objects;

/**
 * How a tail's row type is read, which says what a new key must keep.
 *
 * @param sample of the group's own keys
 */
record TailReads(Evidence evidence, TailGroup group, Sample sample) {
    /** Scans that are fewer of a row type's accesses than this are a job's, and no read that the key is for. */
    private static final double SCANS_OF_A_READER = 0.01;

    /** Scans that are this part of a row type's accesses add over a seventh to its requests under a salt of four buckets. */
    private static final double SCANS_WORTH_SPARING = 0.05;

    boolean isScanned() {
        return (double) evidence.scans(group.type()).count()
                >= SCANS_OF_A_READER * (double) group.type().accesses();
    }

    boolean hasCalmPrefixesThatAreScanned() {
        if (group.kind() != Kind.HOT_PREFIX || !isScanned()) {
            return false;
        }
        ScanLoad scans = evidence.scans(group.type());
        double calm = Sampling.share(
                scans.sample(),
                crossing -> !sample.keys().contains(sample.index().rankAt(crossing.record())));
        return calm * (double) scans.count()
                >= SCANS_WORTH_SPARING * (double) group.type().accesses();
    }

    /** Under a reversed id such a scan is still one range, but its first rows are no longer the newest or the oldest. */
    boolean isScannedForTheFirstRows() {
        if (!isScanned()) {
            return false;
        }
        AccessIndex.Reader reader = sample.index().reader();
        double limited = Sampling.share(
                evidence.scans(group.type()).sample(),
                crossing ->
                        Objects.requireNonNull(reader.scan(crossing.record())).limit() > 0);
        return limited > 0.5 || WorkQueue.is(evidence, sample);
    }

    /** A queue that is scanned, or rows that are filed under when they are due, are there to be taken in order. Only a salt keeps one. */
    boolean isReadInOrder() {
        return WorkQueue.is(evidence, sample) || group.leader().isDueLater(sample.index());
    }
}
