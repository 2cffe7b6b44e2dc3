package dev.keyheat.heatmap;

import dev.keyheat.heatmap.internal.Levels;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The level of the prefix tree at which each of many entities has its keys in time order, as under
 * {@code vehicle#time}. Half of such a series is busy for half of the time, so a band that cut one would show a stripe
 * that no node ever feels.
 *
 * @param size the keys in a typical series
 */
record Series(int depth, int size) {
    /** With fewer series than this, their separate diagonals are the very thing to see. */
    private static final int FEWEST = 16;

    private static final int PROBES = 15;
    private static final int DEEPEST = 48;

    static Optional<Series> in(AccessIndex index, Levels tree, KeyRange keys) {
        int top = tree.sharedDepth(keys);
        for (int depth = top + 1; depth <= top + DEEPEST; depth++) {
            List<KeyRange> branches = probe(tree, keys, depth);
            int typical = branches.get(PROBES / 2).size();
            if (typical < 4) {
                break;
            }
            long inTimeOrder = branches.stream()
                    .filter(branch -> followsTime(index, branch))
                    .count();
            if (typical <= 1.05 * keys.size() / FEWEST && 3 * inTimeOrder >= 2 * PROBES) {
                return Optional.of(new Series(depth, typical));
            }
        }
        return Optional.empty();
    }

    /** The keys in a band of whole series: few enough bands, and a last one that is as like the others as can be. */
    double bandSize(int keys, int mostBands) {
        int count = (int) Math.round((double) keys / size);
        int fewest = Math.max(1, (count + mostBands - 1) / mostBands);
        int each = IntStream.rangeClosed(fewest, fewest * 3 / 2)
                .boxed()
                .min(Comparator.comparingDouble(tried ->
                        Math.max(0.1, (double) Math.min(count % tried, tried - count % tried) / tried)))
                .orElseThrow();
        return (double) each * size;
    }

    /** The branches that hold some evenly spread keys, smallest first. */
    private static List<KeyRange> probe(Levels tree, KeyRange keys, int depth) {
        return IntStream.range(0, PROBES)
                .map(i -> keys.from() + (int) ((i + 0.5) * keys.size() / PROBES))
                .mapToObj(rank -> tree.branchAt(rank, depth).keys())
                .sorted(Comparator.comparingInt(KeyRange::size))
                .toList();
    }

    /** Whether a branch's keys first appear in key order, or in its reverse, over a good part of the log. */
    private static boolean followsTime(AccessIndex index, KeyRange branch) {
        // Seven steps, so that the probes do not fall on the same place in each of 2, 5 or 10 sub-branches.
        int steps = Math.min(7, branch.size() - 1);
        long[] born = IntStream.rangeClosed(0, steps)
                .map(step -> branch.from() + (int) ((long) step * (branch.size() - 1) / Math.max(1, steps)))
                .mapToLong(rank -> index.time(index.firstRecord(rank)))
                .toArray();
        int direction = IntStream.range(0, steps)
                .map(step -> Long.compare(born[step + 1], born[step]))
                .sum();
        return steps > 0
                && Math.abs(direction) == steps
                && Math.abs(born[steps] - born[0]) > index.bulk().time().length() / 8;
    }
}
