package dev.keyheat.advice.internal.fixes;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.cluster.internal.Work;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/**
 * Repeated scans that are too few of some accesses for a cache to absorb most of those, but are much of their work.
 *
 * @param share their part of that work
 */
public record CachedScans(Evidence evidence, Cache cache, double share) {

    private static final int RECORDS_TRIED = 400;

    /** None unless scans are at least some part of the work on an area's keys. */
    public static Optional<CachedScans> of(Evidence evidence, KeySet keys, Area area, double leastShare) {
        AccessIndex index = evidence.index();
        Work work = Work.of(index);
        IntToDoubleFunction load = record -> work.of(index.rankAt(record), record);
        int[] records = keys.someRecords(index, RECORDS_TRIED).toArray();
        double share = Arrays.stream(records)
                        .filter(record -> index.operation(record) == Operation.SCAN)
                        .mapToDouble(load)
                        .sum()
                / Arrays.stream(records).mapToDouble(load).sum();
        return share < leastShare
                ? Optional.empty()
                : Optional.of(Cache.of(index, area))
                        .filter(cache -> cache.ofReads() > 0.5 && !cache.absorbsMost())
                        .map(cache -> new CachedScans(evidence, cache, share));
    }

    /** The remark ends the reason, and is empty or starts with a space. */
    public Fix asFix(String title, String remark) {
        return Candidate.inWords(
                title,
                "Scans are {} of the work on these keys, and draw a line where they start. A cache that keeps each answer for {} would have absorbed {} of the reads.{}",
                Figures.percent(share),
                evidence.length(cache.millis()),
                Figures.percent(cache.ofReads()),
                remark);
    }
}
