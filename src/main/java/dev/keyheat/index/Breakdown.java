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

    private record Found(long time, int record) implements Comparable<Found> {
        @Override
        public int compareTo(Found other) {
            return time != other.time ? Long.compare(time, other.time) : Integer.compare(record, other.record);
        }
    }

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
        return branches.parallelStream()
                .map(branch -> new PrefixLoad(branch, accesses(index, branch.keys(), time, progress)))
                .filter(load -> load.accesses() > 0)
                .sorted(Comparator.comparingLong(PrefixLoad::accesses).reversed())
                .toList();
    }

    /** Up to so many of a region's earliest records, in time order and then key order. */
    public static List<Integer> earliest(AccessIndex index, Region region, int most, Progress progress) {
        PriorityQueue<Found> kept = new PriorityQueue<>(Comparator.reverseOrder());
        long end = region.time().end();
        for (Batch batch = new Batch(index, new Region(region.keys(), index.time())); batch.next(); progress.check()) {
            int i = -1;
            while ((i = nextWithin(batch, i + 1, region.time().start(), end)) < batch.size()) {
                kept.add(new Found(batch.times()[i], batch.firstRecord() + i));
                if (kept.size() > most) {
                    kept.remove();
                    end = kept.element().time();
                }
            }
        }
        return kept.stream().sorted().map(Found::record).toList();
    }

    /** The place of the next record of a batch in a time range, or the size of the batch. */
    private static int nextWithin(Batch batch, int from, long start, long end) {
        long[] times = batch.times();
        for (int i = from; i < batch.size(); i++) {
            if (((times[i] - start) | (end - 1 - times[i])) >= 0) {
                return i;
            }
        }
        return batch.size();
    }

    private static long accesses(AccessIndex index, KeyRange keys, TimeRange time, Progress progress) {
        progress.check();
        int from = index.firstRecord(keys.from());
        int to = index.firstRecord(keys.to());
        if (!index.hasCounts() && time.span(index.time()).equals(time)) {
            return (long) to - from;
        }
        long accesses = 0;
        for (int record = from; record < to; record++) {
            accesses += time.contains(index.time(record)) ? index.count(record) : 0;
        }
        return accesses;
    }
}
