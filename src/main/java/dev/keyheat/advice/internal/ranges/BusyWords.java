package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.Figures;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Failover;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.Measurement;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.Summary;
import java.util.List;

/** Says what busy lines and blocks are, and what they do to the cluster. */
final class BusyWords {
    /** From this part of the load on, the picture labels a row. */
    private static final double LEAST_SHARE_OF_A_LINE = 0.01;

    private BusyWords() {}

    /** Where the load is, how much of it, and on how few of the keys. */
    static Prose describe(Evidence evidence, List<Block> blocks) {
        Area area = Area.of(RangeWords.regions(blocks));
        Measurement measured = evidence.measure(area);
        int keys = RangeWords.keys(blocks).size();
        Prose where = Prose.of(
                blocks.size() == 1 && !Lifetime.of(evidence.index(), area).isSteady()
                        ? "While it lasts, {} of the load goes to {}"
                        : "{} of the load goes to {}",
                Figures.percent(measured.share()),
                RangeWords.rows(evidence, blocks));
        return keys == 1
                ? Prose.of("{}.{}", where, RangeWords.returns(evidence, blocks))
                : Prose.of(
                        "{}, which are {} of the keys.{}{}{}",
                        where,
                        Figures.percent((double) keys / evidence.index().keys()),
                        blocks.size() == 1 ? brightestRow(evidence, blocks.get(0), measured) : "",
                        RangeWords.returns(evidence, blocks),
                        Backlog.behind(evidence, blocks)
                                .map(backlog -> backlog.describe(evidence))
                                .or(() -> Failover.sourceOf(evidence, area)
                                        .map(dark -> Prose.of(
                                                " Meanwhile {} lose about as much, as in a failover.",
                                                RangeWords.rows(evidence, dark))))
                                .orElse(Prose.of("")));
    }

    /** A sentence on a row that draws a line across a block, with a space before it; nothing if none does, or if the line is a shape of its own. */
    private static Prose brightestRow(Evidence evidence, Block block, Measurement measured) {
        AccessIndex index = evidence.index();
        return Summary.of(index, new Region(block.keys(), block.time()), 1, evidence.progress()).topKeys().stream()
                .map(top -> new Block(KeyRange.of(top.rank()), block.times(), block.ratio()))
                .filter(row -> RangeWords.isOneRow(index, row.keys())
                        && evidence.shapes().busy().stream()
                                .noneMatch(own -> own.keys().equals(row.keys())))
                .filter(row -> evidence.measure(row.area()).share()
                        >= Math.max(
                                LEAST_SHARE_OF_A_LINE,
                                Block.HAMMERED * measured.share() / block.keys().size()))
                .map(row -> Prose.of(
                        " The busiest, {}, takes {} of the load by itself.",
                        index.key(row.keys().from()),
                        Figures.percent(evidence.measure(row.area()).share())))
                .findFirst()
                .orElse(Prose.of(""));
    }

    /** Why they hold no node back. */
    static String harm(Evidence evidence, List<Block> blocks) {
        double heaviest = blocks.stream()
                .mapToDouble(block -> evidence.measure(block.area()).share())
                .max()
                .orElse(0);
        if (heaviest * evidence.nodes() <= 1) {
            return (blocks.size() == 1 ? "That is" : "Each is") + " less than one node's share.";
        } else if (evidence.replay().periods().isEmpty()) {
            return "The log is too small to tell whether that holds a node back.";
        } else if (RangeWords.kind(evidence, blocks) == Kind.HOT_ROW) {
            return "That is too brief or too little to hold the cluster back, but a row is never split.";
        }
        return evidence.orderMatters()
                ? "Several " + evidence.replay().storeChoice().store().unit()
                        + "s share the load, so it holds no node back."
                : "The store places keys by hash, so it holds no node back.";
    }
}
