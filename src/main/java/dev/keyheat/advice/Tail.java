package dev.keyheat.advice;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;

/**
 * Load that keeps moving on to new keys behind one prefix, so that no split can catch up with it.
 *
 * @param stem the prefix that its keys share while it moves; empty if what moves comes first
 * @param moving where the moving field lies in the example
 * @param spots in time order
 */
record Tail(RowKey stem, RowKey example, Span moving, Drive drive, boolean descending, List<Spot> spots) {
    /** What makes the keys move on. */
    enum Drive {
        /** A date or a count since 1970. */
        TIME("time"),
        /** No time that can be read, but one value that all writers share at each moment. */
        SHARED_VALUE("same for all writers"),
        /** No time that can be read, but ids that rise with it, far apart: a snowflake, say. */
        ORDERED_ID("time-ordered id"),
        COUNTER("counter");

        final String label;

        Drive(String label) {
            this.label = label;
        }
    }

    private static final int KEYS_A_STEP = 12;

    /** Its part of the load while it lasts. */
    double share() {
        return Spot.shareOf(spots);
    }

    /** The keys from its first spot to its last. */
    KeyRange keys() {
        return spots.stream().map(Spot::keys).reduce(KeyRange::span).orElseThrow();
    }

    /** From the period before its first spot to the end of its last spot's. */
    TimeRange time(AccessIndex index) {
        Spot first = spots.get(0);
        long lead = 2 * (first.period().time().start() - first.earlier());
        return new TimeRange(
                Math.max(index.time().start(), first.period().time().start() - lead - 1_000),
                spots.get(spots.size() - 1).period().time().end());
    }

    /** Its path as a staircase of so many steps: each some keys, and the time in which they were new. */
    List<Region> regions(AccessIndex index, int steps) {
        KeyRange all = index.keysWithPrefix(stem);
        TimeRange active = time(index);
        int first = index.firstRecord(all.from());
        int[] bounds = IntStream.rangeClosed(0, steps)
                .map(i -> i == steps
                        ? all.to()
                        : index.rankAt(first + (int) ((long) Sample.records(index, all) * i / steps)))
                .distinct()
                .toArray();
        List<Region> regions = new ArrayList<>();
        for (int i = 1; i < bounds.length; i++) {
            KeyRange keys = new KeyRange(bounds[i - 1], bounds[i]);
            TimeRange born = whenNew(index, keys);
            if (born.overlaps(active) && 2 * born.length() <= active.length()) {
                regions.add(new Region(
                        keys,
                        new TimeRange(Math.max(born.start(), active.start()), Math.min(born.end(), active.end()))));
            }
        }
        // Where the keys are in no order of time, only the spots themselves can be shown.
        List<Region> missed = spots.stream()
                .map(Spot::region)
                .filter(spot -> regions.stream().noneMatch(spot::overlaps))
                .toList();
        regions.addAll(missed);
        return regions;
    }

    private static TimeRange whenNew(AccessIndex index, KeyRange keys) {
        LongSummaryStatistics times = IntStream.rangeClosed(0, KEYS_A_STEP)
                .map(i -> keys.from() + (int) ((keys.size() - 1L) * i / KEYS_A_STEP))
                .flatMap(rank -> {
                    int last = index.firstRecord(rank + 1) - 1;
                    return IntStream.of(
                            index.firstRecord(rank), index.operation(last).mutates() ? last : index.firstRecord(rank));
                })
                .mapToLong(index::time)
                .summaryStatistics();
        return new TimeRange(times.getMin(), times.getMax() + 1);
    }
}
