package dev.keyheat.index;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.PrefixTree.Branch;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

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
        return (segments.isEmpty() ? tree.byNextCharacter(region.keys()) : segments)
                .parallelStream()
                        .map(branch -> new PrefixLoad(branch, accesses(index, branch.keys(), region.time(), progress)))
                        .filter(load -> load.accesses() > 0)
                        .sorted(Comparator.comparingLong(PrefixLoad::accesses).reversed())
                        .toList();
    }

    /** Up to so many of a region's earliest records, in time order and then key order. */
    public static List<Integer> earliest(AccessIndex index, Region region, int most, Progress progress) {
        Comparator<Integer> inTime =
                Comparator.<Integer>comparingLong(index::time).thenComparing(Comparator.naturalOrder());
        PriorityQueue<Integer> kept = new PriorityQueue<>(inTime.reversed());
        long start = region.time().start();
        long end = region.time().end();
        int last = index.firstRecord(region.keys().to());
        for (int record = index.firstRecord(region.keys().from()); record < last; record++) {
            long time = index.time(record);
            if (time >= start && time < end) {
                progress.check();
                kept.add(record);
                if (kept.size() > most) {
                    kept.remove();
                    end = index.time(kept.element());
                }
            }
        }
        return kept.stream().sorted(inTime).toList();
    }

    private static long accesses(AccessIndex index, KeyRange keys, TimeRange time, Progress progress) {
        progress.check();
        long accesses = 0;
        int last = index.firstRecord(keys.to());
        for (int record = index.firstRecord(keys.from()); record < last; record++) {
            accesses += time.contains(index.time(record)) ? index.count(record) : 0;
        }
        return accesses;
    }
}
