package dev.keyheat.heatmap;

import dev.keyheat.access.Clock;
import dev.keyheat.access.TimeText;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;

/** The lengths of time that people find round, for windows and for the ticks of the time axis. */
final class RoundLengths {
    static final long SECOND = 1_000;
    static final long MINUTE = 60 * SECOND;
    static final long HOUR = 60 * MINUTE;
    static final long DAY = 24 * HOUR;
    static final long WEEK = 7 * DAY;
    static final long YEAR = 365 * DAY;

    private static final List<Long> DECIMAL = oneTwoFive(1).boxed().toList();
    private static final List<Long> ON_THE_CLOCK = List.of(
                    oneTwoFive(1).takeWhile(millis -> millis < SECOND),
                    LongStream.of(1, 2, 5, 10, 15, 30).map(n -> n * SECOND),
                    LongStream.of(1, 2, 5, 10, 15, 30).map(n -> n * MINUTE),
                    LongStream.of(1, 2, 3, 6, 12).map(n -> n * HOUR),
                    LongStream.of(1, 2, 7, 14, 28, 91, 182).map(n -> n * DAY),
                    oneTwoFive(YEAR))
            .stream()
            .flatMap(LongStream::boxed)
            .toList();

    private static final int STEPS_THAT_HIDE_A_REMAINDER = 20;

    private RoundLengths() {}

    /** All of them, shortest first. */
    static List<Long> on(Clock clock) {
        return clock.hasRates() ? ON_THE_CLOCK : DECIMAL;
    }

    static long atLeast(double millis, Clock clock) {
        return on(clock).stream().filter(length -> length >= millis).findFirst().orElse((long) Math.ceil(millis));
    }

    /** The shortest length that is long enough and holds a steady number of steps: a round one, if one is near. */
    static long multipleOf(long step, double atLeast, Clock clock) {
        if (atLeast >= STEPS_THAT_HIDE_A_REMAINDER * (double) step) {
            return atLeast(atLeast, clock);
        }
        long plain = step * atLeast(Math.max(1, atLeast / step), Clock.LINE_ORDER);
        return on(clock).stream()
                .filter(length -> length >= atLeast && length < 3 * Math.max((double) step, atLeast))
                .filter(length -> length % step == 0 || length >= STEPS_THAT_HIDE_A_REMAINDER * step)
                .findFirst()
                .orElse(plain);
    }

    /** The time from which lengths are counted near a given one, so that hours and days start by the zone's clock. */
    static long origin(TimeText times, long near) {
        return times.clock() == Clock.WALL
                ? -SECOND
                        * times.zone()
                                .getRules()
                                .getOffset(Instant.ofEpochMilli(near))
                                .getTotalSeconds()
                : 0;
    }

    private static LongStream oneTwoFive(long unit) {
        return LongStream.iterate(unit, power -> power < Long.MAX_VALUE / 100, power -> 10 * power)
                .flatMap(power -> LongStream.of(power, 2 * power, 5 * power));
    }
}
