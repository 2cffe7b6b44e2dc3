package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.Clock;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeyRanges;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.Epoch;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
        SHARED_VALUE("same for all"),
        /** No time that can be read, but ids that rise with it, far apart: a snowflake, say. */
        ORDERED_ID("time-ordered id"),
        COUNTER("counter"),
        /** The id of a brief series of rows, which a counter or the time follows. */
        SERIES("new for each series");

        private final String label;

        Drive(String label) {
            this.label = label;
        }

        /** What the moving field is called in a key's anatomy. */
        public String label() {
            return label;
        }
    }

    static final int KEYS_A_STEP = 12;

    /** Those who use a prefix by day alone still take more of a long log than this. */
    private static final double BRIEF = 0.25;

    private static final int TIMES_LOOKED_AT = 200;

    /** The ends of a path are found to one part in this many of a step, which is far less than a window. */
    private static final int PARTS_OF_A_STEP = 32;

    /** Keys keep pace with the clock if their lag behind it varies by less than this part of the time they last. */
    private static final double STEADY_LAG = 0.25;

    /** A writer's clock may be ahead of the log's, but not by this many milliseconds. */
    private static final long BEYOND_SKEW = 5 * 60_000;

    /** Nor is a written time behind by this many for its zone alone. */
    private static final long BEYOND_ZONES = 13 * 3_600_000;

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

    /** Whether what moves is a time of day with no date in it. */
    public boolean isATimeOfDay() {
        return drive == Drive.TIME && !encoding.isTime();
    }

    /** Whether what moves is an id that follows the clock, whether or not its time can be read. */
    public boolean isAnOrderedId() {
        KeyField moves = behindSalt().orElse(field());
        return drive == Drive.ORDERED_ID
                || (drive == Drive.TIME
                        && moves.encoding() instanceof Epoch time
                        && moves.example().length() > time.width());
    }

    public boolean followsCounter() {
        return behindSalt().map(field -> field.kind() == FieldKind.COUNTER).orElse(drive == Drive.COUNTER);
    }

    /** What a sentence says that it moves by. */
    public String movesBy() {
        return followsCounter() ? "counter" : "time";
    }

    /** Reads of the newest rows stay a fixed time behind the clock; a job that reads history does not. */
    boolean keepsPaceWithTheClock(AccessIndex index) {
        long[] lags = lags(index);
        LongSummaryStatistics range = Arrays.stream(lags).summaryStatistics();
        return lags.length > 1
                && range.getMax() - range.getMin() < STEADY_LAG * time(index).length();
    }

    /** Whether its times are behind the clock and gain on it, or each series has old ones, as when history is filled in. */
    public boolean isHistory(AccessIndex index) {
        long[] lags = lags(index);
        if (drive == Drive.SERIES) {
            return index.info().clock() == Clock.WALL
                    && Sampling.median(Arrays.stream(lags).asDoubleStream()) > BEYOND_ZONES;
        }
        return lags.length > 1
                && lags[0] > BEYOND_SKEW
                && lags[0] - lags[lags.length - 1] > time(index).length();
    }

    /** Tells which records of its keys are its own. A backfill writes among the live rows of the same entities. */
    public IntPredicate ownRecords(AccessIndex index) {
        if (drive != Drive.SERIES || !isHistory(index)) {
            return record -> true;
        }
        KeyField time = schema().movingBehind(field()).orElse(field());
        return record -> Optional.ofNullable(schema().value(time, index.key(index.rankAt(record)))).stream()
                .flatMapToLong(value -> time.encoding().millis(value).stream())
                .anyMatch(written -> index.time(record) - written > BEYOND_ZONES);
    }

    /** Whether a time that is so many milliseconds behind the clock is old, and not just of another zone. */
    public boolean isOld(double lag) {
        return lag > (encoding instanceof Epoch ? BEYOND_SKEW : BEYOND_ZONES);
    }

    /** Whether its times are still to come, as deadlines are. A written date may only be in another zone. */
    public boolean isDueLater(AccessIndex index) {
        return encoding instanceof Epoch
                && index.info().clock() == Clock.WALL
                && Sampling.median(Arrays.stream(lags(index)).asDoubleStream()) < -BEYOND_SKEW;
    }

    /** For each spot whose key has a time, how many milliseconds that is behind the use of the key. A tick of a sparse log may last for hours. */
    private long[] lags(AccessIndex index) {
        Optional<KeyField> behind = drive == Drive.SERIES ? schema().movingBehind(field()) : Optional.empty();
        Encoding times = behind.map(KeyField::encoding).orElse(encoding);
        return spots.stream()
                .flatMapToLong(spot -> {
                    RowKey key = index.key(spot.centre());
                    RowKey value =
                            Objects.requireNonNullElse(schema().value(behind.orElse(field()), key), moving.of(key));
                    return times.millis(value).stream()
                            .map(time -> KeyRanges.firstUse(index, spot.centre(), spot.time())
                                            .orElse(spot.time().start())
                                    - time);
                })
                .toArray();
    }

    Tail withSpots(List<Spot> further) {
        List<Spot> all = Stream.concat(further.stream(), spots.stream())
                .sorted(Comparator.comparingInt(Spot::tick))
                .toList();
        return new Tail(type, stem, example, moving, encoding, drive, descending, all);
    }

    /** False where it has no stem, or shares it with a whole row type that does not move, as ordered ids among random ones do. */
    public boolean ownsItsStem() {
        return behindSalt().isPresent()
                || stem.length()
                        > (field().kind().moves()
                                ? 0
                                : schema().span(schema().firstVarying(), example)
                                        .start());
    }

    /** The keys of its row type behind its stem. */
    public KeySet behindStem(AccessIndex index) {
        return type.keys().within(KeySet.of(index.keysWithPrefix(stem)));
    }

    /** Whether the rows behind its prefix have nearly all their accesses in a small part of the log. */
    boolean isBrief(AccessIndex index) {
        if (!ownsItsStem()) {
            return false;
        }
        double[] times = behindStem(index)
                .someRecords(index, TIMES_LOOKED_AT)
                .mapToDouble(index::time)
                .toArray();
        double middle = Sampling.quantile(Arrays.stream(times), 0.9) - Sampling.quantile(Arrays.stream(times), 0.1);
        return middle < BRIEF * (double) index.bulk().time().length();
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
        boolean inNoOrder = 2 * missed.size() > spots.size() || (drive == Drive.COUNTER && !field().oneWidth());
        if (inNoOrder) {
            regions.addAll(beyondTheSpots(time(index)));
        }
        return regions;
    }

    /** Spots are only the ticks that were looked at, so the first and the last stand for the time beyond them too. */
    private List<Region> beyondTheSpots(TimeRange active) {
        Spot first = spots.get(0);
        Spot last = spots.get(spots.size() - 1);
        return List.of(
                new Region(
                        first.keys(), new TimeRange(active.start(), first.time().end())),
                new Region(last.keys(), new TimeRange(last.time().start(), active.end())));
    }

    private List<Region> staircase(AccessIndex index, KeyRange all, int steps) {
        TimeRange active = time(index);
        int first = index.firstRecord(all.from());
        long records = new KeyHistory(index).records(all);
        int[] bounds = IntStream.rangeClosed(0, steps)
                .map(i -> i == steps ? all.to() : index.rankAt(first + (int) (records * i / steps)))
                .distinct()
                .toArray();
        List<Optional<Region>> whole = IntStream.range(1, bounds.length)
                .mapToObj(i -> step(index, new KeyRange(bounds[i - 1], bounds[i]), active))
                .toList();
        List<Region> regions = new ArrayList<>();
        for (int i = 0; i < whole.size(); i++) {
            whole.get(i).ifPresent(regions::add);
            boolean ahead = i + 1 < whole.size() && whole.get(i + 1).isPresent();
            if (whole.get(i).isEmpty() && ahead != (i > 0 && whole.get(i - 1).isPresent())) {
                regions.addAll(partOfAStep(index, new KeyRange(bounds[i], bounds[i + 1]), ahead, active));
            }
        }
        return regions;
    }

    /** Where its path starts or ends among other keys, the part of that step which is its own: the last keys, or the first. */
    private static List<Region> partOfAStep(AccessIndex index, KeyRange keys, boolean last, TimeRange active) {
        List<Region> parts = new ArrayList<>();
        int taken = 0;
        for (int size = keys.size() / 2; size >= Math.max(KEYS_A_STEP, keys.size() / PARTS_OF_A_STEP); size /= 2) {
            int from = last ? keys.to() - taken - size : keys.from() + taken;
            Optional<Region> part = step(index, new KeyRange(from, from + size), active);
            part.ifPresent(own -> parts.add(last ? 0 : parts.size(), own));
            taken += part.isPresent() ? size : 0;
        }
        return parts;
    }

    private static Optional<Region> step(AccessIndex index, KeyRange keys, TimeRange active) {
        TimeRange made = whenNew(index, keys, KEYS_A_STEP);
        return TimeRanges.shared(made, active)
                .filter(time -> 2 * made.length() <= active.length() && belongTo(active, index, keys))
                .map(time -> new Region(keys, time));
    }

    /** Whether some keys are mostly made in a time, or mostly used in it. Those that the tail took over from are neither. */
    private static boolean belongTo(TimeRange active, AccessIndex index, KeyRange keys) {
        return Stream.of(
                        Sampling.scatter(keys.from(), keys.size(), KEYS_A_STEP).map(index::firstRecord),
                        KeyRanges.someRecords(index, keys, KEYS_A_STEP))
                .anyMatch(records ->
                        Sampling.share(records.boxed().toList(), record -> active.contains(index.time(record))) >= 0.5);
    }

    /** Going by about so many of the keys. They are not evenly spaced, since the rounds of a time that wraps lie in turn. */
    static TimeRange whenNew(AccessIndex index, KeyRange keys, int looked) {
        LongSummaryStatistics times = IntStream.concat(
                        IntStream.of(keys.from(), keys.to() - 1), Sampling.scatter(keys.from(), keys.size(), looked))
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
