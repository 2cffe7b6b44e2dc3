package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.Clock;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.cluster.Period;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeyRanges;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keys whose leading value changes so seldom that splits catch up in between, as a date, an hour or a version does. They can slow the
 * cluster only after each change, and will again after the next.
 *
 * @param millis from one value to the next; 0 for a value that is no time, and changes just once in the log
 * @param blocks the keys with each value, while it is the current one
 */
public record TimeSteps(long millis, List<Region> blocks) {
    /** More steps than this look like a diagonal. */
    private static final int MOST_STEPS = 100;

    /** So many steps have at least three changes between them, which is a pattern. */
    private static final int STEPS_OF_A_STAIRCASE = 4;

    /** With less of its row type's load, a prefix's steps are too thin to see. */
    private static final double LEAST_OF_A_PREFIX = 0.01;

    /** Tablets are cut from the period before, so they can help only a step that lasts this many periods. */
    private static final int LEAST_PERIODS_A_STEP = 2;

    /** A step's keys are in no order of time, so it takes this many to find its start and end to about a thousandth. */
    private static final int KEYS_LOOKED_AT = 1_000;

    /** Values take turns if this part of the records are on the one that is current. */
    private static final double IN_TURN = 0.9;

    private static final int SHORTEST_MONTH = 28;
    private static final int LONGEST_MONTH = 31;

    /** A measured step that is within this part of a whole number of days, hours, minutes or seconds is said to be that. */
    private static final double NEARLY_WHOLE = 0.03;

    /** Some keys, and where each has its time. That may be one which cannot be decoded, such as the number of a day. */
    private record Dated(KeyRange keys, Function<RowKey, Span> time, Encoding encoding) {}

    /** Those of a tail, going by a period of the usual length. */
    public static Optional<TimeSteps> of(AccessIndex index, TailGroup group, Period period) {
        return ofTails(index, group.tails(), period);
    }

    /** The first of the tails leads. */
    static Optional<TimeSteps> ofTails(AccessIndex index, List<Tail> tails, Period period) {
        Tail leader = tails.get(0);
        if (leader.drive() != Tail.Drive.TIME && leader.drive() != Tail.Drive.SHARED_VALUE) {
            return Optional.empty();
        }
        return of(
                index,
                tails.stream()
                        .flatMap(tail -> tail.behindStem(index).ranges().stream()
                                .map(keys -> new Dated(keys, key -> timeIn(key, tail), tail.encoding())))
                        .toList(),
                period);
    }

    /** Those of a row type's {@link #leadingTime}, behind as many of its busiest prefixes as do not have too many. */
    public static Optional<TimeSteps> of(AccessIndex index, RowType type, Period period) {
        KeyHistory history = new KeyHistory(index);
        List<Dated> all = leadingTime(type.schema())
                .map(field -> behindPrefixes(index, type, field))
                .orElse(List.of());
        List<Dated> busiestFirst = all.stream()
                .sorted(Comparator.comparingInt(dated -> -history.records(dated.keys)))
                .toList();
        return IntStream.iterate(all.size(), count -> count > 0, count -> count / 2)
                .mapToObj(count -> busiestFirst.subList(0, count))
                .flatMap(some -> of(index, all.stream().filter(some::contains).toList(), period).stream())
                .findFirst()
                // An id whose rows come in a few brief batches, each with its time, draws specks.
                .filter(steps -> Sampling.median(steps.blocks.stream().mapToDouble(block ->
                                        (double) block.time().length()))
                                >= (double) period.time().length()
                        || leadingTime(type.schema())
                                .equals(Optional.of(type.schema().firstVarying())));
    }

    /**
     * The time that is the first field to vary, or the first behind some categories and ids, such as regions or metrics. Behind an id, it must
     * lead many rows itself: a row for each device and day draws no block.
     */
    public static Optional<KeyField> leadingTime(KeySchema schema) {
        List<KeyField> varying =
                schema.fields().stream().filter(KeyField::varies).toList();
        return varying.stream()
                .filter(field -> field.kind() != FieldKind.CATEGORY && field.kind() != FieldKind.ID)
                .findFirst()
                .filter(field -> field.encoding().isTime())
                .filter(field -> varying.indexOf(field) < varying.size() - 1
                        || varying.stream().noneMatch(other -> other.kind() == FieldKind.ID));
    }

    /** In key order, the keys behind each prefix of a time that has enough of the load to show. */
    private static List<Dated> behindPrefixes(AccessIndex index, RowType type, KeyField time) {
        KeySchema schema = type.schema();
        Stream<RowKey> keys = time.equals(schema.firstVarying())
                ? Stream.of(schema.example())
                : type.keys().someRecords(index, KEYS_LOOKED_AT).mapToObj(record -> index.key(index.rankAt(record)));
        Map<RowKey, Span> spans = new TreeMap<>();
        keys.filter(key -> !schema.spans(key).isEmpty()).forEach(key -> {
            Span span = schema.span(time, key);
            spans.putIfAbsent(key.slice(0, span.start()), span);
        });
        List<Dated> all = new ArrayList<>();
        spans.forEach((prefix, span) -> {
            KeySet own = time.equals(schema.firstVarying())
                    ? type.keys()
                    : type.keys().within(KeySet.of(index.keysWithPrefix(prefix)));
            if ((double) own.records(index)
                    >= LEAST_OF_A_PREFIX * (double) type.keys().records(index)) {
                own.ranges().forEach(range -> all.add(new Dated(range, any -> span, time.encoding())));
            }
        });
        return all;
    }

    /** Whether a time holds so many steps that they draw a staircase, and no one change stands out. */
    public boolean recurIn(TimeRange time) {
        return millis > 0 && time.length() >= STEPS_OF_A_STAIRCASE * millis;
    }

    /** A step as it reads after "every". */
    public String describe(Clock clock) {
        long days = Duration.ofMillis(millis).toDays();
        return days >= SHORTEST_MONTH && days <= LONGEST_MONTH
                ? "month"
                : TimeText.utc(clock).each(millis);
    }

    /** The blocks that take over from another in one of some periods, until the end of that period. */
    public List<Region> startsIn(List<Period> periods) {
        long first =
                blocks.stream().mapToLong(block -> block.time().start()).min().orElseThrow();
        return periods.stream()
                .map(Period::time)
                .flatMap(time -> blocks.stream()
                        .filter(block -> block.time().start() > first
                                && time.contains(block.time().start()))
                        .map(block -> new Region(
                                block.keys(), new TimeRange(block.time().start(), time.end()))))
                .toList();
    }

    /** Whether each value has next to no load but in its own turn. */
    boolean takeTurns(AccessIndex index) {
        return blocks.stream()
                        .allMatch(block -> Sampling.share(
                                        KeyRanges.someRecords(index, block.keys(), KEYS_LOOKED_AT)
                                                .boxed()
                                                .toList(),
                                        record -> block.time().contains(index.time(record)))
                                >= IN_TURN)
                && TimeRanges.length(blocks.stream().map(Region::time).toList()) * IN_TURN
                        <= (double) index.time().length();
    }

    public KeySet keys() {
        return new KeySet(blocks.stream().map(Region::keys).toList());
    }

    /** A number with no padding grows, and the byte behind it tells 1 from 10. */
    private static Span timeIn(RowKey key, Tail tail) {
        Span moving = tail.moving();
        return tail.encoding().isTime() || tail.field().oneWidth()
                ? moving
                : new Span(
                        moving.start(), Span.digitsAround(key, moving.start()).end() + 1);
    }

    private static Optional<TimeSteps> of(AccessIndex index, List<Dated> all, Period period) {
        List<KeyRange> steps = new ArrayList<>();
        TreeSet<Long> decoded = new TreeSet<>();
        for (Dated dated : all) {
            for (int rank = dated.keys.from(); rank < dated.keys.to(); ) {
                RowKey key = index.key(rank);
                Span span = dated.time.apply(key);
                OptionalLong time = dated.encoding.millis(span.of(key));
                if (time.isEmpty() == dated.encoding.isTime()
                        || key.length() < span.end()
                        || steps.size() == MOST_STEPS) {
                    return Optional.empty();
                }
                int end = Math.min(
                        dated.keys.to(),
                        index.keysWithPrefix(key.slice(0, span.end())).to());
                steps.add(new KeyRange(rank, end));
                time.ifPresent(decoded::add);
                rank = end;
            }
        }
        long shortest = LEAST_PERIODS_A_STEP * period.time().length();
        if (!decoded.isEmpty() && leastGap(decoded) < shortest) {
            return Optional.empty();
        }
        List<Region> fresh = steps.stream()
                .map(keys -> new Region(keys, Tail.whenNew(index, keys, KEYS_LOOKED_AT)))
                .toList();
        List<Region> blocks = all.stream()
                .flatMap(dated -> whileCurrent(index, dated.keys, fresh))
                .toList();
        TimeSteps found = new TimeSteps(decoded.isEmpty() ? usualGap(all, blocks) : leastGap(decoded), blocks);
        boolean changesOnce = decoded.isEmpty()
                && blocks.size() == 2
                && blocks.stream().allMatch(block -> block.time().length() >= shortest)
                && found.takeTurns(index);
        return Optional.of(found).filter(unused -> changesOnce || found.millis >= shortest);
    }

    /** The steps among some keys. One whose keys are all in use early on lasts until the next, if it keeps most of the load. */
    private static Stream<Region> whileCurrent(AccessIndex index, KeyRange keys, List<Region> fresh) {
        List<Region> steps =
                fresh.stream().filter(step -> keys.overlaps(step.keys())).toList();
        List<Integer> records =
                KeyRanges.someRecords(index, keys, KEYS_LOOKED_AT).boxed().toList();
        return steps.stream().map(step -> {
            long next = steps.stream()
                    .mapToLong(other -> other.time().start())
                    .filter(start -> start > step.time().start())
                    .min()
                    .orElse(Long.MAX_VALUE);
            List<Integer> after = records.stream()
                    .filter(record -> index.time(record) >= step.time().end() && index.time(record) < next)
                    .toList();
            if (Sampling.share(after, record -> step.keys().contains(index.rankAt(record))) <= 0.5) {
                return step;
            }
            long last = KeyRanges.someRecords(index, step.keys(), KEYS_LOOKED_AT)
                    .mapToLong(index::time)
                    .filter(time -> time < next)
                    .max()
                    .orElse(0);
            return new Region(
                    step.keys(),
                    new TimeRange(step.time().start(), Math.max(step.time().end(), last + 1)));
        });
    }

    private static long leastGap(TreeSet<Long> times) {
        List<Long> starts = List.copyOf(times);
        return IntStream.range(1, starts.size())
                .mapToLong(at -> starts.get(at) - starts.get(at - 1))
                .min()
                .orElse(0);
    }

    /** From the start of one step to that of the next behind the same prefix. The first is left out, since the log's start may cut it short. */
    private static long usualGap(List<Dated> all, List<Region> blocks) {
        double millis = Sampling.median(all.stream().flatMapToDouble(dated -> {
            long[] starts = blocks.stream()
                    .filter(block -> dated.keys.overlaps(block.keys()))
                    .mapToLong(block -> block.time().start())
                    .sorted()
                    .skip(1)
                    .toArray();
            return IntStream.range(1, starts.length).mapToDouble(at -> (double) (starts[at] - starts[at - 1]));
        }));
        return Stream.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS)
                .map(unit -> unit.getDuration().toMillis())
                .map(unit -> unit * Math.round(millis / (double) unit))
                .filter(whole -> Math.abs((double) whole - millis) <= NEARLY_WHOLE * millis)
                .findFirst()
                .orElse(Math.round(millis));
    }
}
