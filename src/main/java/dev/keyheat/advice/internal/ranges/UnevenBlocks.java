package dev.keyheat.advice.internal.ranges;

import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.KeySchema;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/** The search counts what is over a threshold, so neighbouring prefixes are one block to it however far over that each is. */
public final class UnevenBlocks {
    /** More prefixes than this are a range, whose keys differ as keys do. */
    private static final int MOST_PREFIXES = 4;

    /** Means that differ by this factor have plainly different colours. */
    private static final double UNEVEN = 3;

    /** A neighbour with less than this part of a block's keys is in it by the search's own error. */
    private static final double STRAYS = 0.01;

    private UnevenBlocks() {}

    /** A block for each leading value of its keys if their means differ much, and otherwise the block itself. */
    public static Stream<Block> byPrefix(Evidence evidence, Block block, Function<Tally, OptionalDouble> mean) {
        if (!block.steps().isEmpty() || RangeWords.isWholeTable(evidence, block.keys())) {
            return Stream.of(block);
        }
        List<Block> parts = new ArrayList<>();
        for (int rank = block.keys().from(); rank < block.keys().to(); ) {
            int end = Math.min(block.keys().to(), endOfPrefix(evidence, rank));
            parts.add(new Block(new KeyRange(rank, end), block.times(), block.ratio()));
            rank = end;
            if (parts.size() > MOST_PREFIXES) {
                return Stream.of(block);
            }
        }
        parts.removeIf(part -> part.keys().size() < STRAYS * block.keys().size());
        DoubleSummaryStatistics means = parts.stream()
                .flatMapToDouble(
                        part -> mean.apply(evidence.measure(part.area()).inside()).stream())
                .summaryStatistics();
        return means.getMax() >= UNEVEN * means.getMin()
                ? parts.stream()
                        .map(part -> new Block(RangeWords.snapped(evidence, part.keys()), part.times(), part.ratio()))
                : Stream.of(block);
    }

    private static int endOfPrefix(Evidence evidence, int rank) {
        AccessIndex index = evidence.index();

        KeySchema schema = evidence.table().at(rank).schema();
        return schema.prefixes(index.key(rank)).stream()
                .skip(schema.firstVarying().index() + 1L)
                .findFirst()
                .map(prefix -> index.keysWithPrefix(prefix, rank).to())
                .orElse(rank + 1);
    }
}
