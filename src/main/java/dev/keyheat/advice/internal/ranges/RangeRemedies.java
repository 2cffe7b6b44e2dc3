package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Failover;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.Trend;
import dev.keyheat.advice.internal.fixes.Cache;
import dev.keyheat.advice.internal.fixes.CachedScans;
import dev.keyheat.advice.internal.fixes.Callers;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Placeholder;
import dev.keyheat.advice.internal.fixes.WorkQueue;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.RowType;
import java.util.List;
import java.util.Optional;

/** What takes load off a busy range with no new key. */
final class RangeRemedies {
    private static final int WRITES_WORTH_BATCHING = 10;

    private static final double MOST_OF_THE_WORK = 0.5;

    /** Just under half, since each write may come with a read of the value that it changes. */
    private static final double WRITTEN = 0.45;

    /** Reads of fewer rows that jump and fade are rather one story going round. */
    private static final int ROWS_OF_A_CACHE = 100;

    private RangeRemedies() {}

    /** A cache, where the same reads are most of the heat and may be answered from one. */
    static Optional<Fix> cache(Evidence evidence, List<Block> blocks) {
        Area area = Area.of(RangeWords.regions(blocks));
        Sample rows = evidence.sample(evidence.table().at(blocks.get(0).keys().from()));
        return Optional.of(Cache.of(evidence.index(), area))
                // A read that fails leaves nothing to keep.
                .filter(cache -> cache.absorbsMost()
                        && evidence.measure(area).inside().failedShare().orElse(0) <= 0.5)
                .map(cache -> WorkQueue.is(evidence, rows) && evidence.scansStandOut(area)
                        ? WorkQueue.fewerPolls()
                        : cache.asFix(
                                evidence,
                                blocks.size() == 1 && RangeWords.kind(evidence, blocks) == Kind.HOT_ROW,
                                evidence.measure(area).share()))
                .or(() -> CachedScans.of(evidence, RangeWords.keys(blocks), area, MOST_OF_THE_WORK)
                        .filter(scans -> !WorkQueue.is(evidence, rows))
                        .map(scans -> scans.asFix("Cache the scans", "")));
    }

    /** The fixes, led by one for a placeholder that all the keys start with. */
    static List<Fix> withARealId(Evidence evidence, List<Block> blocks, List<Fix> fixes) {
        KeyRange keys = blocks.get(0).keys();
        return Placeholder.lead(
                fixes,
                evidence.table(),
                evidence.table().at(keys.from()),
                evidence.index().key(keys.from()),
                sharedBy(keys, evidence.index()));
    }

    /** Whether all the keys of a block have an id that no code means to write. That calls for action however light it is. */
    static boolean lacksItsId(Evidence evidence, Block block) {
        int first = block.keys().from();
        RowType type = evidence.table().at(first);
        return Placeholder.isSurelyAMistake(
                type, evidence.index().key(first), sharedBy(block.keys(), evidence.index()));
    }

    /** How many bytes some keys share. The bound of a scan ends ahead of an id, which is not for that an empty one. */
    private static int sharedBy(KeyRange keys, AccessIndex index) {
        RowKey first = index.key(keys.from());
        return RangeWords.isOneScanStart(index, keys)
                ? first.length() - 1
                : first.sharedLength(index.key(keys.to() - 1));
    }

    /** For reads of many rows that jump at once and then fade. */
    static Optional<Fix> warmUp(Evidence evidence, List<Block> blocks) {
        Block block = blocks.get(0);
        Tally inside = evidence.measure(block.area()).inside();
        return Optional.of(
                        Candidate.inWords(
                                "Warm the cache before it takes traffic",
                                "The reads jump at once and then fade, as when an emptied cache fills again. If so, fill it first, or restart and expire it a part at a time."))
                .filter(fix -> blocks.size() == 1
                        && block.times().size() == 1
                        && block.keys().size() >= ROWS_OF_A_CACHE
                        && inside.writes() < Cache.FEW_WRITES * inside.accesses()
                        && !Lifetime.of(evidence.index(), block.area()).fromTheStart()
                        && Trend.falling(new Region(block.keys(), block.time()), evidence::rate)
                                .isPresent());
    }

    /** Fewer writes, where the same rows are written over and over. */
    static Optional<Fix> batch(Evidence evidence, List<Block> blocks) {
        Tally inside = evidence.measure(Area.of(RangeWords.regions(blocks))).inside();
        long each = Math.round(inside.writes() / RangeWords.keys(blocks).size());
        return Optional.of(Candidate.inWords(
                        "Batch the writes",
                        "Each row is written about {} times meanwhile. If only the latest value or a sum matters, gather the changes in each writer, and write them now and then.",
                        Figures.whole(each)))
                .filter(fix -> inside.writes() > WRITTEN * inside.accesses() && each >= WRITES_WORTH_BATCHING);
    }

    /** Callers whose load has only moved here send no more than before, and must not be limited for it. Nor must the one that uses all such rows. */
    static Optional<Fix> caller(Evidence evidence, List<Block> blocks) {
        Area area = Area.of(RangeWords.regions(blocks));
        return Failover.sourceOf(evidence, area)
                .map(dark -> Candidate.inWords(
                        "Keep room for the load that moves here",
                        "It is the usual load of {}, so neither the key nor the callers are at fault. Size whatever serves these rows for both, and find out why it moved.",
                        RangeWords.rows(evidence, dark)))
                .or(() -> Callers.limit(evidence, area)
                        .filter(fix -> Callers.isUnusualAmong(
                                RangeWords.namesakes(evidence, blocks.get(0).keys()), evidence, area)));
    }
}
