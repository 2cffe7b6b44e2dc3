package dev.keyheat.advice.internal.rows;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.fixes.RowRemedies;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.RowType;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Rows of one row type that light up and go out together, as the layers of one image or the tallies of one vote do. They
 * are one event, though only some of them may outweigh a node's share.
 *
 * @param ranks busiest first
 */
public record RowsTogether(List<Integer> ranks, TimeRange time) {
    /** More rows than this are a range, or too many to name. */
    private static final int MOST_ROWS = 8;

    /** A row with less than this part of a hot one's load only shares its line in the picture. */
    private static final double BYSTANDER = 0.05;

    /** Those that come with a row, itself among them. None if it is alone, or bright all through the log. */
    public static Optional<RowsTogether> with(int rank, RowType type, Evidence evidence) {
        List<Block> lines = evidence.shapes().busy().stream()
                .filter(block -> block.keys().size() <= MOST_ROWS
                        && block.times().size() == 1
                        && type.keys().contains(block.keys().from())
                        && !Lifetime.of(evidence.index(), block.area()).isThroughout())
                .toList();
        return lines.stream()
                .filter(line -> line.keys().contains(rank))
                .findFirst()
                .map(own -> new RowsTogether(
                        lines.stream()
                                .filter(line -> TimeRanges.haveTheSameEdges(line.time(), own.time()))
                                .flatMapToInt(line -> IntStream.range(
                                        line.keys().from(), line.keys().to()))
                                .distinct()
                                .filter(row -> shareOf(row, own.time(), evidence)
                                        >= BYSTANDER * shareOf(rank, own.time(), evidence))
                                .filter(row ->
                                        isWritten(row, own.time(), evidence) == isWritten(rank, own.time(), evidence))
                                .boxed()
                                .sorted(Comparator.comparingDouble(row -> -shareOf(row, own.time(), evidence)))
                                .toList(),
                        own.time()))
                .filter(rows -> rows.ranks.size() > 1 && rows.ranks.size() <= MOST_ROWS);
    }

    List<Region> regions() {
        return ranks.stream().map(rank -> new Region(KeyRange.of(rank), time)).toList();
    }

    /** The busiest one's part of the load meanwhile. */
    double heaviestShare(Evidence evidence) {
        return shareOf(ranks.get(0), time, evidence);
    }

    /** A row that is read and one that is written need different fixes, and so a finding each. */
    private static boolean isWritten(int rank, TimeRange time, Evidence evidence) {
        Tally own = evidence.measure(Area.of(List.of(new Region(KeyRange.of(rank), time))))
                .inside();
        return own.writes() >= RowRemedies.NOTABLE_SHARE * own.accesses();
    }

    private static double shareOf(int rank, TimeRange time, Evidence evidence) {
        return evidence.measure(Area.of(List.of(new Region(KeyRange.of(rank), time))))
                .share();
    }
}
