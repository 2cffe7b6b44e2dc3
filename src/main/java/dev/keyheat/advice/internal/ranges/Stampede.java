package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Cache;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.List;
import java.util.Optional;

/**
 * A peak in which many callers read the same rows at once, and do not at other times. The rows lie anywhere, so the picture
 * shows a stripe.
 *
 * @param repeats the part of its requests that repeat a read of the second before
 */
public record Stampede(double repeats) {
    private static final long A_SECOND = 1_000;

    /** Only the times of the peaks count. */
    public static Optional<Stampede> in(Evidence evidence, List<Region> peaks) {
        AccessIndex index = evidence.index();
        if (!index.info().clock().hasRates()) {
            return Optional.empty();
        }
        List<TimeRange> times = Area.of(peaks).times();
        Cache cache = cacheIn(index, times);
        TimeRange first = times.get(0);
        TimeRange beside = first.start() - first.length() > index.bulk().time().start()
                ? new TimeRange(first.start() - first.length(), first.start())
                : new TimeRange(first.end(), first.end() + first.length());
        return Optional.of(new Stampede(cache.ofAll()))
                .filter(found -> cache.absorbsMost()
                        // Reads that fail come again too, and leave nothing for a cache to keep.
                        && evidence.measure(Area.of(peaks))
                                        .inside()
                                        .failedShare()
                                        .orElse(0)
                                <= 0.5
                        && 2 * cacheIn(index, List.of(beside)).ofAll() < cache.ofAll());
    }

    private static Cache cacheIn(AccessIndex index, List<TimeRange> times) {
        return Cache.of(index, Diagnosis.areaOf(KeySet.of(index.whole().keys()), times), A_SECOND);
    }

    /**
     * A sentence on the reads that repeat.
     *
     * @param when how the sentence starts
     */
    public Prose describe(String when) {
        return Prose.of(
                "{}, {} of the requests repeat a read of the second before, as when cached rows expire together.",
                when,
                Figures.percent(repeats));
    }

    /** What to do, for a note, which has no fixes. */
    public Prose describeWithCure() {
        return describe("At its peak").then("{}", fix().reason());
    }

    public Fix fix() {
        return Candidate.inWords(
                "Refill the cache once for all callers",
                "Have one caller fetch each row while the others wait or use the old answer, and let rows expire at different times.");
    }
}
