package dev.keyheat.schema.internal.infer;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.KeyRanges;
import dev.keyheat.schema.internal.model.Cardinality;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether a field's values keep rising or falling as new keys are made, and if so, what they are. */
final class Ordering {
    /** Of pairs of keys, the part in order less the part out of it. Updates of old rows keep this well under 1. */
    private static final double IN_ORDER = 0.7;

    private static final int PAIRS = 200;
    private static final int PAIRS_BEHIND_A_PREFIX = 40;
    private static final int FEWEST_PAIRS = 12;
    private static final int FEWEST_WRITTEN = 20;
    private static final int NEIGHBOURS = 60;
    private static final int VALUES_LOOKED_AT = 9;

    /** A fleet's first round makes its keys in order too, but is over in a small part of the log. */
    private static final double LEAST_PART_OF_THE_LOG = 0.08;

    /** Where keys are made all through the log there is no first round, and each entity may count for only a while. */
    private static final double LEAST_PART_OF_A_SERIES = 0.005;

    /** With so many keys behind each value, the value is a moment that all writers share, and no id of one thing. */
    private static final int KEYS_OF_A_MOMENT = 20;

    /** Of the rows from the log's first half, the part that an entity's writes still reach in its last quarter. */
    private static final double STILL_WRITTEN = 0.15;

    private static final int RECORDS_LOOKED_AT = 64;

    /** Clocks that lag keep a few moments open at once, but not this many. */
    private static final int OPEN_AT_ONCE = 8;

    /** A clock strays from an even pace by a tick or a writer's lag. What strays by this many times as much is driven by events. */
    private static final double OFF_THE_PACE = 3;

    /** A counter uses nearly every number that it passes. An hour and its minutes use three in five, and so keep no even pace either. */
    private static final double LEAST_PART_USED = 0.67;

    /** Two keys with different values. */
    private record Pair(String one, long oneBorn, String other, long otherBorn) {
        /** 1 if the later key has the greater value, and -1 if the lesser. Unpadded numbers compare as numbers. */
        int agreement() {
            int order = one.length() != other.length() ? one.length() - other.length() : one.compareTo(other);
            return Integer.signum(order) * Long.compare(oneBorn, otherBorn);
        }
    }

    private final FieldSample field;
    private final Cardinality cardinality;
    private final AccessIndex index;

    /** Rows that were there before the log began say nothing of the order in which rows are made. */
    private final int[] made;

    Ordering(FieldSample field, Cardinality cardinality) {
        this.field = field;
        this.cardinality = cardinality;
        index = field.sample().index();
        int[] written = IntStream.range(0, field.size())
                .filter(key -> field.keys().get(key).written())
                .toArray();
        made = written.length >= FEWEST_WRITTEN
                ? written
                : IntStream.range(0, field.size()).toArray();
    }

    /**
     * A counter or a time, if the field moves.
     *
     * @param behindEntity whether an earlier field varies without moving, so that each of its values may count alone
     */
    Optional<FieldKind> kind(boolean behindEntity) {
        // Over several days a time of day is in no order.
        if (TimesOfDay.areIn(field)) {
            return Optional.of(FieldKind.TIME);
        }
        boolean overAll = isOrdered(anyPairs(), LEAST_PART_OF_THE_LOG);
        if (!overAll
                && !(behindEntity
                        && isOrdered(
                                pairsBehindOnePrefix(),
                                areMadeAllAlong() ? LEAST_PART_OF_A_SERIES : LEAST_PART_OF_THE_LOG))) {
            return Optional.empty();
        }
        if (Sampling.median(field.some(VALUES_LOOKED_AT)
                        .mapToDouble(key -> field.sharing(key, true).size()))
                >= KEYS_OF_A_MOMENT) {
            // Entities that take their turns in order have many keys each as well, but a time of their own follows.
            if (staysInUse()) {
                return Optional.empty();
            }
            boolean counts = (areWrittenSideBySide() || (overAll && keepsNoPace()))
                    && Counting.counts(neighbours(behindEntity && overAll));
            return Optional.of(counts ? FieldKind.COUNTER : FieldKind.TIME);
        } else if (Counting.counts(neighbours(behindEntity && overAll))) {
            return Optional.of(FieldKind.COUNTER);
        }
        // Hashes that a job walks in order fill their whole range. Ids that are made from the clock start alike.
        return Optional.of(FieldKind.TIME)
                .filter(time ->
                        field.values().stream().map(field::firstByte).distinct().count() <= 2);
    }

    /** One moment follows another, where many matches or orders, each with rows of its own, are open at once. */
    private boolean areWrittenSideBySide() {
        double log = (double) index.bulk().time().length();
        return Sampling.median(field.some(VALUES_LOOKED_AT)
                        .mapToDouble(key -> life(key)
                                / log
                                * field.sharing(key, false).size()
                                / field.sharing(key, true).size()))
                >= OPEN_AT_ONCE;
    }

    /** Orders come by chance, so their numbers run now ahead of an even pace and now behind it, as no clock does. */
    private boolean keepsNoPace() {
        List<Integer> keys = Arrays.stream(made)
                .boxed()
                .sorted(Comparator.comparing(field::value))
                .toList();
        double[] numbers = Counting.numbers(keys.stream().map(field::value).toList());
        int last = keys.size() - 1;
        double passed = numbers[last] - numbers[0];
        if (passed <= 0 || (double) cardinality.values() < LEAST_PART_USED * passed) {
            return false;
        }
        double tick = (double) (born(keys.get(last)) - born(keys.get(0))) / passed;
        double[] ahead = IntStream.rangeClosed(0, last)
                .mapToDouble(at -> (double) born(keys.get(at)) - tick * (numbers[at] - numbers[0]))
                .toArray();
        double blur = Math.abs(tick)
                + (double) index.clockStep()
                + Sampling.median(field.some(VALUES_LOOKED_AT).mapToDouble(this::life));
        return width(ahead) > OFF_THE_PACE * blur;
    }

    /** For about how many milliseconds the rows that share a key's value are written. */
    private double life(int key) {
        return width(KeyRanges.someRecords(index, field.sharing(key, true), RECORDS_LOOKED_AT)
                .filter(record -> index.operation(record).mutates())
                .mapToDouble(index::time)
                .toArray());
    }

    /** How far some times lie apart, going by their middle half, which a few late ones do not stretch. */
    private static double width(double[] times) {
        return 2 * (Sampling.quantile(Arrays.stream(times), 0.75) - Sampling.quantile(Arrays.stream(times), 0.25));
    }

    /** Tenants that get the next id are in order too, but their rows go on being written, where a moment's do not. */
    private boolean staysInUse() {
        TimeRange log = index.bulk().time();
        List<SampledKey> early = field.keys().stream()
                .filter(key -> key.born() < log.start() + log.length() / 2)
                .toList();
        long late = log.end() - log.length() / 4;
        return Sampling.share(Sampling.spread(early, NEIGHBOURS), key -> {
                    int end = index.firstRecord(key.rank() + 1);
                    return IntStream.range(end - Math.min(key.records(), RECORDS_LOOKED_AT), end)
                            .anyMatch(record -> index.time(record) >= late
                                    && index.operation(record).mutates());
                })
                >= STILL_WRITTEN;
    }

    private boolean areMadeAllAlong() {
        return 2 * width(Arrays.stream(made).mapToDouble(this::born).toArray())
                > (double) index.bulk().time().length();
    }

    /** @param leastApart the part of the log that must lie between the births of a typical pair */
    private boolean isOrdered(List<Pair> all, double leastApart) {
        List<Pair> pairs = all.stream().filter(pair -> pair.agreement() != 0).toList();
        double from = Sampling.quantile(field.keys().stream().mapToDouble(SampledKey::born), 0.02);
        double to = Sampling.quantile(field.keys().stream().mapToDouble(SampledKey::last), 0.98);
        double apart = Sampling.median(pairs.stream().mapToDouble(pair -> Math.abs(pair.oneBorn - pair.otherBorn)));
        return pairs.size() >= FEWEST_PAIRS
                && Math.abs(pairs.stream().mapToInt(Pair::agreement).sum()) >= IN_ORDER * pairs.size()
                && apart >= leastApart * (to - from);
    }

    private List<Pair> anyPairs() {
        SplittableRandom random = new SplittableRandom(made.length);
        List<Pair> pairs = new ArrayList<>();
        int[] keys = withoutADominantValue();
        for (int i = 0; i < Math.min(PAIRS, 2 * keys.length); i++) {
            int one = keys[random.nextInt(keys.length)];
            int other = keys[random.nextInt(keys.length)];
            pairs.add(new Pair(field.value(one), born(one), field.value(other), born(other)));
        }
        return pairs;
    }

    /** A tenant that imports most of the rows late, and that happens to sort last, would make all tenants seem to be in order. */
    private int[] withoutADominantValue() {
        String middle = field.value(made[made.length / 2]);
        int[] others = IntStream.of(made)
                .filter(key -> !field.value(key).equals(middle))
                .toArray();
        return 2 * others.length < made.length && others.length >= FEWEST_WRITTEN ? others : made;
    }

    private List<Pair> pairsBehindOnePrefix() {
        SplittableRandom random = new SplittableRandom(made.length);
        List<Pair> pairs = new ArrayList<>();
        Sampling.scatter(0, made.length, PAIRS_BEHIND_A_PREFIX)
                .map(at -> made[at])
                .forEach(key -> {
                    KeyRange siblings = field.sharing(key, false);
                    int rank = siblings.from() + random.nextInt(siblings.size());
                    String value = field.valueIn(index.key(rank));
                    if (value != null) {
                        pairs.add(new Pair(field.value(key), born(key), value, index.time(index.firstRecord(rank))));
                    }
                });
        return pairs;
    }

    /**
     * The values of a run of keys, in order. Without padding, only those of one length.
     *
     * @param shared whether many prefixes draw on one sequence, so that each has only a thin part of it
     */
    private List<RowKey> neighbours(boolean shared) {
        int key = made[made.length / 2];
        int rank = field.keys().get(key).rank();
        KeyRange siblings = field.sharing(key, false);
        Stream<@Nullable String> values = shared && siblings.size() < field.size()
                ? field.values().stream()
                : IntStream.range(
                                Math.max(siblings.from(), rank - NEIGHBOURS),
                                Math.min(siblings.to(), rank + NEIGHBOURS))
                        .mapToObj(near -> field.valueIn(index.key(near)));
        return values.filter(Objects::nonNull)
                .filter(value -> value.length() == field.value(key).length())
                .distinct()
                .sorted()
                .map(Span::bytes)
                .toList();
    }

    private long born(int key) {
        return field.keys().get(key).born();
    }
}
