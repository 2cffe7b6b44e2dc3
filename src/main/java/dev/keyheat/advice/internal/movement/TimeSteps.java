package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.Clock;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeText;
import dev.keyheat.cluster.Period;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Keys whose time changes so seldom that splits catch up in between, as a leading date or hour does. They can slow the
 * cluster only after each change, and will again after the next.
 *
 * @param millis from one value of the time to the next
 * @param blocks the keys with each value, while they are new
 */
public record TimeSteps(long millis, List<Region> blocks) {
    /** More steps than this look like a diagonal. */
    private static final int MOST_STEPS = 100;

    /** Tablets are cut from the period before, so they can help only a step that lasts this many periods. */
    private static final int LEAST_PERIODS_A_STEP = 2;

    /** A step's keys are in no order of time, so it takes this many to find its start and end to about a thousandth. */
    private static final int KEYS_LOOKED_AT = 1_000;

    private static final int SHORTEST_MONTH = 28;
    private static final int LONGEST_MONTH = 31;

    /** Some keys, all of which have a time in one place. */
    private record Dated(KeyRange keys, Span time, Encoding encoding) {}

    public static Optional<TimeSteps> of(AccessIndex index, TailGroup group) {
        return of(
                index,
                group.tails().stream()
                        .flatMap(tail -> tail.behindStem(index).ranges().stream()
                                .map(keys -> new Dated(keys, tail.moving(), tail.encoding())))
                        .toList(),
                group.leader().spots().get(0).period());
    }

    /** Those of the first field that varies in a row type. */
    public static Optional<TimeSteps> of(AccessIndex index, RowType type, Period period) {
        KeySchema schema = type.schema();
        KeyField field = schema.firstVarying();
        Span span = schema.span(field, schema.example());
        return of(
                index,
                type.keys().ranges().stream()
                        .map(keys -> new Dated(keys, span, field.encoding()))
                        .toList(),
                period);
    }

    /** A step as it reads after "every". */
    public String describe(Clock clock) {
        long days = Duration.ofMillis(millis).toDays();
        return days >= SHORTEST_MONTH && days <= LONGEST_MONTH
                ? "month"
                : TimeText.utc(clock).each(millis);
    }

    public KeySet keys() {
        return new KeySet(blocks.stream().map(Region::keys).toList());
    }

    private static Optional<TimeSteps> of(AccessIndex index, List<Dated> all, Period period) {
        List<KeyRange> steps = new ArrayList<>();
        TreeSet<Long> times = new TreeSet<>();
        for (Dated dated : all) {
            for (int rank = dated.keys.from(); rank < dated.keys.to(); ) {
                RowKey key = index.key(rank);
                OptionalLong time = dated.encoding.millis(dated.time.of(key));
                if (time.isEmpty() || key.length() < dated.time.end() || steps.size() == MOST_STEPS) {
                    return Optional.empty();
                }
                int end = Math.min(
                        dated.keys.to(),
                        index.keysWithPrefix(key.slice(0, dated.time.end())).to());
                steps.add(new KeyRange(rank, end));
                times.add(time.getAsLong());
                rank = end;
            }
        }
        List<Long> starts = List.copyOf(times);
        long millis = IntStream.range(1, starts.size())
                .mapToLong(at -> starts.get(at) - starts.get(at - 1))
                .min()
                .orElse(0);
        return millis < LEAST_PERIODS_A_STEP * period.time().length()
                ? Optional.empty()
                : Optional.of(new TimeSteps(
                        millis,
                        steps.stream()
                                .map(keys -> new Region(keys, Tail.whenNew(index, keys, KEYS_LOOKED_AT)))
                                .toList()));
    }
}
