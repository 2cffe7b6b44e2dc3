package dev.keyheat.contrast.internal;

import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Any number of regions of one index, with no part counted twice.
 *
 * @param strips in key order; none overlaps another
 */
public record Area(List<Strip> strips) {
    /** Some keys over some times, which are in order and do not touch. */
    public record Strip(KeyRange keys, List<TimeRange> times) {
        public boolean holds(long time) {
            int at = lastFrom(times.size(), place -> times.get(place).start() <= time);
            return at >= 0 && time < times.get(at).end();
        }
    }

    public static Area of(List<Region> regions) {
        int[] bounds = regions.stream()
                .flatMapToInt(region ->
                        IntStream.of(region.keys().from(), region.keys().to()))
                .sorted()
                .distinct()
                .toArray();
        List<Strip> strips = new ArrayList<>();
        for (int at = 1; at < bounds.length; at++) {
            KeyRange keys = new KeyRange(bounds[at - 1], bounds[at]);
            List<TimeRange> times = joined(regions.stream()
                    .filter(region -> region.keys().overlaps(keys))
                    .map(Region::time));
            if (!times.isEmpty()) {
                strips.add(new Strip(keys, times));
            }
        }
        return new Area(List.copyOf(strips));
    }

    public List<Region> regions() {
        return strips.stream()
                .flatMap(strip -> strip.times.stream().map(time -> new Region(strip.keys, time)))
                .toList();
    }

    /** From its first key to its last; none for an empty area. */
    public Optional<KeyRange> keyExtent() {
        return strips.stream().map(Strip::keys).reduce(KeyRange::span);
    }

    /** The times at which any of it lies, in order. */
    public List<TimeRange> times() {
        return joined(strips.stream().flatMap(strip -> strip.times.stream()));
    }

    public boolean contains(int rank, long time) {
        int at = lastFrom(strips.size(), place -> strips.get(place).keys.from() <= rank);
        return at >= 0 && strips.get(at).keys.contains(rank) && strips.get(at).holds(time);
    }

    /** As {@link #contains}, with no search for the record's rank. */
    public boolean holds(AccessIndex index, int record) {
        int at = lastFrom(
                strips.size(), place -> index.firstRecord(strips.get(place).keys.from()) <= record);
        return at >= 0
                && record < index.firstRecord(strips.get(at).keys.to())
                && strips.get(at).holds(index.time(record));
    }

    private static List<TimeRange> joined(Stream<TimeRange> times) {
        List<TimeRange> joined = new ArrayList<>();
        times.sorted(Comparator.comparingLong(TimeRange::start)).forEachOrdered(time -> {
            int last = joined.size() - 1;
            joined.add(
                    last >= 0 && joined.get(last).end() >= time.start()
                            ? joined.remove(last).span(time)
                            : time);
        });
        return List.copyOf(joined);
    }

    /** The last place that passes a test which only the first few do; -1 if none does. */
    private static int lastFrom(int size, IntPredicate passes) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (passes.test(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - 1;
    }
}
