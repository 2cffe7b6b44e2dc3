package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Load that keeps moving on to new keys behind one prefix, so that no split can catch up with it.
 *
 * @param stem the prefix that its keys share while it moves; empty if what moves comes first
 * @param moving where the moving field lies in the example
 * @param encoding that of the moving field
 * @param spots in time order
 */
public record Tail(
        RowType type,
        RowKey stem,
        RowKey example,
        Span moving,
        Encoding encoding,
        Drive drive,
        boolean descending,
        List<Spot> spots) {
    /** What makes the keys move on. */
    public enum Drive {
        /** A date or a count since 1970. */
        TIME("time"),
        /** No time that can be read, but one value that all writers share at each moment. */
        SHARED_VALUE("same for all writers"),
        /** No time that can be read, but ids that rise with it, far apart: a snowflake, say. */
        ORDERED_ID("time-ordered id"),
        COUNTER("counter");

        private final String label;

        Drive(String label) {
            this.label = label;
        }

        /** What the moving field is called in a key's anatomy. */
        public String label() {
            return label;
        }
    }

    private static final int KEYS_A_STEP = 12;

    /** That of its row type, unless its keys do not fit that. */
    public KeySchema schema() {
        return type.schema().fitting(example);
    }

    /** The field that moves, or that holds the part that does. */
    public KeyField field() {
        return schema().fieldAt(example, moving.start());
    }

    /** Where what moves is a salt that follows the clock or a counter, the field behind it that does so. */
    public Optional<KeyField> behindSalt() {
        return field().mayBeSalt() ? schema().movingBehind(field()) : Optional.empty();
    }

    public boolean followsCounter() {
        return behindSalt().map(field -> field.kind() == FieldKind.COUNTER).orElse(drive == Drive.COUNTER);
    }

    /** The keys of its row type behind its stem. */
    KeySet behindStem(AccessIndex index) {
        return type.keys().within(KeySet.of(index.keysWithPrefix(stem)));
    }

    /** Its part of the load while it lasts. */
    public double share() {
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
        KeySet all = behindStem(index);
        List<Region> regions = new ArrayList<>();
        for (KeyRange keys : all.ranges()) {
            long own = (long) steps * new KeyHistory(index).records(keys) / all.records(index);
            regions.addAll(staircase(index, keys, (int) Math.max(1, own)));
        }
        // Where the keys are in no order of time, only the spots themselves can be shown.
        List<Region> missed = spots.stream()
                .map(Spot::region)
                .filter(spot -> regions.stream().noneMatch(spot::overlaps))
                .toList();
        regions.addAll(missed);
        return regions;
    }

    private List<Region> staircase(AccessIndex index, KeyRange all, int steps) {
        TimeRange active = time(index);
        int first = index.firstRecord(all.from());
        long records = new KeyHistory(index).records(all);
        int[] bounds = IntStream.rangeClosed(0, steps)
                .map(i -> i == steps ? all.to() : index.rankAt(first + (int) (records * i / steps)))
                .distinct()
                .toArray();
        List<Region> regions = new ArrayList<>();
        for (int i = 1; i < bounds.length; i++) {
            KeyRange keys = new KeyRange(bounds[i - 1], bounds[i]);
            TimeRange made = whenNew(index, keys, KEYS_A_STEP);
            if (made.overlaps(active) && 2 * made.length() <= active.length()) {
                regions.add(new Region(
                        keys,
                        new TimeRange(Math.max(made.start(), active.start()), Math.min(made.end(), active.end()))));
            }
        }
        return regions;
    }

    /** Going by about so many of the keys. */
    static TimeRange whenNew(AccessIndex index, KeyRange keys, int looked) {
        LongSummaryStatistics times = IntStream.rangeClosed(0, looked)
                .map(i -> keys.from() + (int) ((keys.size() - 1L) * i / looked))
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
