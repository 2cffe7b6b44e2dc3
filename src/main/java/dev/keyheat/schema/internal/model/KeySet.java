package dev.keyheat.schema.internal.model;

import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.KeyRanges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Some keys of one index, which need not be neighbours.
 *
 * @param ranges in order; none is empty, and no two touch
 */
public record KeySet(List<KeyRange> ranges) {
    public static final KeySet NONE = new KeySet(List.of());

    /** Takes ranges in any order, and joins those that touch. */
    public KeySet {
        List<KeyRange> joined = new ArrayList<>();
        for (KeyRange range : ranges.stream()
                .filter(range -> !range.isEmpty())
                .sorted(Comparator.comparingInt(KeyRange::from))
                .toList()) {
            int last = joined.size() - 1;
            joined.add(
                    last >= 0 && joined.get(last).to() >= range.from()
                            ? joined.remove(last).span(range)
                            : range);
        }
        ranges = List.copyOf(joined);
    }

    public static KeySet of(KeyRange range) {
        return new KeySet(List.of(range));
    }

    public static KeySet union(List<KeySet> sets) {
        return new KeySet(sets.stream().flatMap(set -> set.ranges.stream()).toList());
    }

    /** The keys that start with any of some prefixes. */
    public static KeySet withPrefixes(AccessIndex index, List<RowKey> prefixes) {
        return new KeySet(prefixes.stream().map(index::keysWithPrefix).toList());
    }

    /** The keys whose longest prefix, of some, is the given one. */
    public static KeySet underLongest(AccessIndex index, RowKey prefix, List<RowKey> all) {
        List<RowKey> longer = all.stream()
                .filter(other -> other.length() > prefix.length() && other.startsWith(prefix))
                .toList();
        return of(index.keysWithPrefix(prefix)).without(withPrefixes(index, longer));
    }

    public boolean isEmpty() {
        return ranges.isEmpty();
    }

    public int size() {
        return ranges.stream().mapToInt(KeyRange::size).sum();
    }

    public int records(AccessIndex index) {
        return ranges.stream()
                .mapToInt(range -> index.firstRecord(range.to()) - index.firstRecord(range.from()))
                .sum();
    }

    /** As {@link #records}, with each weighted by its count. */
    public long accesses(AccessIndex index) {
        if (!index.hasCounts()) {
            return records(index);
        }
        return ranges.stream()
                .flatMapToInt(range -> IntStream.range(index.firstRecord(range.from()), index.firstRecord(range.to())))
                .mapToLong(index::count)
                .sum();
    }

    /** About so many of its records, and at least one of each range, in key order. */
    public IntStream someRecords(AccessIndex index, int about) {
        long all = records(index);
        return ranges.stream()
                .flatMapToInt(keys ->
                        KeyRanges.someRecords(index, keys, (int) (1 + (long) about * of(keys).records(index) / all)));
    }

    public boolean contains(int rank) {
        int low = 0;
        for (int high = ranges.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (ranges.get(middle).to() <= rank) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < ranges.size() && ranges.get(low).contains(rank);
    }

    /** From its first key to its last. It must not be empty. */
    public KeyRange extent() {
        return ranges.get(0).span(ranges.get(ranges.size() - 1));
    }

    public KeySet without(KeySet other) {
        List<KeyRange> left = new ArrayList<>();
        for (KeyRange range : ranges) {
            int from = range.from();
            for (KeyRange taken : other.ranges) {
                if (taken.overlaps(range)) {
                    left.add(new KeyRange(from, Math.max(from, taken.from())));
                    from = Math.min(range.to(), taken.to());
                }
            }
            left.add(new KeyRange(from, range.to()));
        }
        return new KeySet(left);
    }

    public KeySet within(KeySet other) {
        return without(without(other));
    }
}
