package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * A tail whose time changes so seldom that splits catch up in between, as a leading date or hour does. It slows the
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

    public static Optional<TimeSteps> of(AccessIndex index, TailGroup group) {
        List<Region> blocks = new ArrayList<>();
        TreeSet<Long> times = new TreeSet<>();
        for (Tail tail : group.tails()) {
            for (KeyRange keys : tail.behindStem(index).ranges()) {
                for (int rank = keys.from(); rank < keys.to() && blocks.size() <= MOST_STEPS; ) {
                    RowKey key = index.key(rank);
                    OptionalLong time = tail.encoding().millis(tail.moving().of(key));
                    if (time.isEmpty() || key.length() < tail.moving().end()) {
                        return Optional.empty();
                    }
                    KeyRange step = new KeyRange(
                            rank,
                            Math.min(
                                    keys.to(),
                                    index.keysWithPrefix(
                                                    key.slice(0, tail.moving().end()))
                                            .to()));
                    blocks.add(new Region(step, Tail.whenNew(index, step, KEYS_LOOKED_AT)));
                    times.add(time.getAsLong());
                    rank = step.to();
                }
            }
        }
        List<Long> starts = List.copyOf(times);
        long millis = IntStream.range(1, starts.size())
                .mapToLong(at -> starts.get(at) - starts.get(at - 1))
                .min()
                .orElse(0);
        long period = group.leader().spots().get(0).period().time().length();
        return blocks.size() <= MOST_STEPS && millis >= LEAST_PERIODS_A_STEP * period
                ? Optional.of(new TimeSteps(millis, blocks))
                : Optional.empty();
    }
}
