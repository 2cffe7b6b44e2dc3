package dev.keyheat.index;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.PrefixTree.Branch;
import dev.keyheat.index.internal.summary.RegionCounts;
import java.util.Arrays;
import java.util.List;

/** What lies inside a region: the prefixes one level down, and its first records. */
public final class Breakdown {
    /** A prefix, and its accesses within a region. */
    public record PrefixLoad(Branch branch, long accesses) {}

    /** With more whole segments than this, the next character makes a more useful level. */
    private static final int MOST_SEGMENTS = 2_000;

    private Breakdown() {}

    /** The child prefixes that have any access, busiest first. */
    public static List<PrefixLoad> byPrefix(AccessIndex index, Region region, Progress progress) {
        PrefixTree tree = new PrefixTree(index);
        List<Branch> segments = tree.children(region.keys(), MOST_SEGMENTS);
        return among(
                index, segments.isEmpty() ? tree.byNextCharacter(region.keys()) : segments, region.time(), progress);
    }

    /** Those of some branches that have any access in a time, busiest first. */
    public static List<PrefixLoad> among(AccessIndex index, List<Branch> branches, TimeRange time, Progress progress) {
        return RegionCounts.loads(
                branches,
                branches.parallelStream()
                        .map(branch -> accesses(index, branch.keys(), time, progress))
                        .toList());
    }

    /** Up to so many of a region's earliest records, in time order and then key order. */
    public static List<Integer> earliest(AccessIndex index, Region region, int most, Progress progress) {
        return RegionCounts.of(index, region, new RegionCounts.Wanted(0, List.of(), most), progress)
                .earliest();
    }

    private static long accesses(AccessIndex index, KeyRange keys, TimeRange time, Progress progress) {
        long accesses = 0;
        for (Batch batch = new Batch(index, new Region(keys, time)); batch.next(); progress.check()) {
            accesses += Arrays.stream(batch.weights(), 0, batch.size()).sum();
        }
        return accesses;
    }
}
