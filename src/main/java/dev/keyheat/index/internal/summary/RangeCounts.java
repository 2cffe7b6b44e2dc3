package dev.keyheat.index.internal.summary;

import dev.keyheat.access.internal.Bisection;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.Arrays;
import java.util.List;

/** Adds up the accesses in each of some key ranges, from records that come in key order. */
final class RangeCounts {

    private final AccessIndex index;
    private final List<KeyRange> ranges;
    private final long[] accesses;
    private int range;

    /** The ranges are in key order, and do not overlap. */
    RangeCounts(AccessIndex index, List<KeyRange> ranges) {
        this.index = index;
        this.ranges = ranges;
        accesses = new long[ranges.size()];
    }

    void add(int[] records, long[] weights, int size) {
        while (range < ranges.size()) {
            int end = firstFrom(ranges.get(range).to(), records, size);
            accesses[range] += sum(weights, firstFrom(ranges.get(range).from(), records, end), end);
            if (end == size) {
                return;
            }
            range++;
        }
    }

    void merge(RangeCounts other) {
        Arrays.setAll(accesses, place -> accesses[place] + other.accesses[place]);
    }

    List<Long> accesses() {
        return Arrays.stream(accesses).boxed().toList();
    }

    /** The first place whose record is of some rank or a later one, or the size. */
    private int firstFrom(int rank, int[] records, int size) {
        int first = index.firstRecord(rank);
        return Bisection.first(0, size, place -> records[place] >= first);
    }

    private static long sum(long[] weights, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += weights[i];
        }
        return sum;
    }
}
