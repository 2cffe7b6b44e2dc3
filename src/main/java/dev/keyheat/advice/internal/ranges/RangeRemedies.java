package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.Figures;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Cache;
import dev.keyheat.advice.internal.fixes.Callers;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.WorkQueue;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Tally;
import java.util.List;
import java.util.Optional;

/** What takes load off a busy range with no new key. */
final class RangeRemedies {
    private static final int WRITES_WORTH_BATCHING = 10;

    private RangeRemedies() {}

    /** A cache, where the same reads are most of the heat and may be answered from one. */
    static Optional<Fix> cache(Evidence evidence, List<Block> blocks) {
        Area area = Area.of(RangeWords.regions(blocks));
        Sample rows = evidence.sample(evidence.table().at(blocks.get(0).keys().from()));
        return Optional.of(Cache.of(evidence.index(), area))
                .filter(Cache::absorbsMost)
                .map(cache -> WorkQueue.is(evidence, rows) && evidence.scansStandOut(area)
                        ? WorkQueue.fewerPolls()
                        : cache.asFix(
                                evidence,
                                blocks.size() == 1 && RangeWords.kind(evidence, blocks) == Kind.HOT_ROW,
                                evidence.measure(area).share()));
    }

    /** Fewer writes, where the same rows are written over and over. */
    static Optional<Fix> batch(Evidence evidence, List<Block> blocks) {
        Tally inside = evidence.measure(Area.of(RangeWords.regions(blocks))).inside();
        long each = Math.round(inside.writes() / RangeWords.keys(blocks).size());
        return Optional.of(Candidate.inWords(
                        "Batch the writes",
                        "Each row is written about {} times meanwhile. If only the latest value or a sum matters, gather the changes in each writer, and write them now and then.",
                        Figures.whole(each)))
                .filter(fix -> 2 * inside.writes() > inside.accesses() && each >= WRITES_WORTH_BATCHING);
    }

    static Optional<Fix> caller(Evidence evidence, List<Block> blocks) {
        return Callers.limit(evidence, Area.of(RangeWords.regions(blocks)));
    }
}
