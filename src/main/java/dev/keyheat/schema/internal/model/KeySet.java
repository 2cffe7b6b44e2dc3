package dev.keyheat.schema.internal.model;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Bisection;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.KeyRanges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Some keys of one index, which need not be neighbours. A row type behind an id has a range for each entity, so nothing
 * here may take time in the square of the ranges.
 */
public final class KeySet {
    public static final KeySet NONE = new KeySet(List.of());

    /** Row types that start with a constant have no more ranges than this. */
    private static final int FEW_RANGES = 100;

    private final List<KeyRange> ranges;
    private final int size;
    private final int hash;

    /** Takes ranges in any order, and joins those that touch. */
    public KeySet(List<KeyRange> given) {
        List<KeyRange> sorted = new ArrayList<>(given);
        sorted.sort(Comparator.comparingInt(KeyRange::from));
        List<KeyRange> joined = new ArrayList<>(sorted.size());
        int keys = 0;
        int end = -1;
        for (KeyRange range : sorted) {
            if (!range.isEmpty() && range.to() > end) {
                joined.add(
                        range.from() <= end ? joined.remove(joined.size() - 1).span(range) : range);
                keys += range.to() - Math.max(end, range.from());
                end = range.to();
            }
        }
        ranges = List.copyOf(joined);
        size = keys;
        hash = ranges.hashCode();
    }

    public static KeySet of(KeyRange range) {
        return new KeySet(List.of(range));
    }

    public static KeySet union(List<KeySet> sets) {
        List<KeySet> some = sets.stream().filter(set -> !set.isEmpty()).toList();
        if (some.size() == 1) {
            return some.get(0);
        }
        List<KeyRange> all = new ArrayList<>();
        some.forEach(set -> all.addAll(set.ranges));
        return new KeySet(all);
    }

    /** The keys that start with any of some prefixes. */
    public static KeySet withPrefixes(AccessIndex index, List<RowKey> prefixes) {
        return new KeySet(prefixes.stream().map(index::keysWithPrefix).toList());
    }

    /** In order; none is empty, and no two touch. */
    public List<KeyRange> ranges() {
        return ranges;
    }

    public boolean isEmpty() {
        return ranges.isEmpty();
    }

    /** Whether it has so many ranges that a sample with something of each would be vast, and favour the small ones. */
    public boolean isScattered() {
        return ranges.size() > FEW_RANGES;
    }

    public int size() {
        return size;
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

    /** About so many of its records, in key order. Each range has at least one, unless it is scattered. */
    public IntStream someRecords(AccessIndex index, int about) {
        return some(
                keys -> new KeyRange(index.firstRecord(keys.from()), index.firstRecord(keys.to())),
                records(index),
                about);
    }

    /** As {@link #someRecords}, of its ranks. */
    public IntStream someKeys(int about) {
        return some(UnaryOperator.identity(), size, about);
    }

    private IntStream some(UnaryOperator<KeyRange> numbers, int all, int about) {
        if (!isScattered()) {
            return ranges.stream()
                    .map(numbers)
                    .flatMapToInt(own ->
                            Sampling.scatter(own.from(), own.size(), (int) (1 + (long) about * own.size() / all)));
        }
        return IntStream.of(numbersAt(
                ranges.stream().map(numbers).toList(),
                Sampling.scatter(0, all, about).toArray()));
    }

    /** The numbers at some rising places of ranges that are laid end to end. */
    public static int[] numbersAt(List<KeyRange> ranges, int[] places) {
        int[] numbers = new int[places.length];
        int range = 0;
        int before = 0;
        for (int at = 0; at < places.length; at++) {
            while (places[at] >= before + ranges.get(range).size()) {
                before += ranges.get(range++).size();
            }
            numbers[at] = places[at] + ranges.get(range).from() - before;
        }
        return numbers;
    }

    public boolean contains(int rank) {
        int at = firstPast(rank);
        return at < ranges.size() && ranges.get(at).contains(rank);
    }

    /** The range that holds a key, if one does. */
    public Optional<KeyRange> rangeAt(int rank) {
        return contains(rank) ? Optional.of(ranges.get(firstPast(rank))) : Optional.empty();
    }

    public boolean overlaps(KeyRange keys) {
        return !rangesMeeting(keys).isEmpty();
    }

    /** Its first key in a range that it overlaps. */
    public int firstIn(KeyRange keys) {
        return Math.max(keys.from(), rangesMeeting(keys).get(0).from());
    }

    /** From its first key to its last. It must not be empty. */
    public KeyRange extent() {
        return ranges.get(0).span(ranges.get(ranges.size() - 1));
    }

    public KeySet without(KeySet other) {
        if (other.isEmpty()) {
            return this;
        }
        List<KeyRange> left = new ArrayList<>();
        for (KeyRange range : ranges) {
            int from = range.from();
            for (KeyRange taken : other.rangesMeeting(range)) {
                left.add(new KeyRange(from, Math.max(from, taken.from())));
                from = Math.min(range.to(), taken.to());
            }
            left.add(new KeyRange(from, range.to()));
        }
        return new KeySet(left);
    }

    public KeySet within(KeySet other) {
        if (ranges.size() > other.ranges.size()) {
            return other.within(this);
        } else if (ranges.size() == 1 && extent().span(other.extent()).equals(extent())) {
            return other;
        }
        return new KeySet(ranges.stream()
                .flatMap(range -> other.rangesMeeting(range).stream().map(met -> KeyRanges.shared(range, met)))
                .toList());
    }

    private List<KeyRange> rangesMeeting(KeyRange keys) {
        int first = firstPast(keys.from());
        return ranges.subList(
                first,
                keys.isEmpty()
                        ? first
                        : Bisection.first(
                                first, ranges.size(), at -> ranges.get(at).from() >= keys.to()));
    }

    /** The place of the first range that ends past a key. */
    private int firstPast(int rank) {
        return Bisection.first(0, ranges.size(), at -> ranges.get(at).to() > rank);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof KeySet set && hash == set.hash && ranges.equals(set.ranges);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return ranges.toString();
    }
}
