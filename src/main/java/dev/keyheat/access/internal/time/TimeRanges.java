package dev.keyheat.access.internal.time;

import dev.keyheat.access.Clock;
import dev.keyheat.access.TimeRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What ranges of time have in common. */
public final class TimeRanges {
    /** Two edges that lie within this part of a range's length are one moment. */
    private static final double SAME_MOMENT = 0.05;

    private static final long LEAST_IN_SECONDS = 30_000;

    private TimeRanges() {}

    /** None if they do not overlap. */
    public static Optional<TimeRange> shared(TimeRange one, TimeRange other) {
        return one.overlaps(other)
                ? Optional.of(new TimeRange(Math.max(one.start(), other.start()), Math.min(one.end(), other.end())))
                : Optional.empty();
    }

    /** Where any of some ranges overlaps any of some others, in order if both are. */
    public static List<TimeRange> shared(List<TimeRange> some, List<TimeRange> others) {
        return some.stream()
                .flatMap(one -> others.stream().flatMap(other -> shared(one, other).stream()))
                .toList();
    }

    /** Whether two start together and end together, as far as a picture tells. */
    public static boolean haveTheSameEdges(TimeRange one, TimeRange other) {
        return Math.max(Math.abs(one.start() - other.start()), Math.abs(one.end() - other.end()))
                <= SAME_MOMENT * (double) other.length();
    }

    /** The sum of their lengths, in milliseconds. */
    public static double length(List<TimeRange> times) {
        return times.stream().mapToDouble(TimeRange::length).sum();
    }

    /** What some times, which are in order and apart, leave of a whole. */
    public static List<TimeRange> between(List<TimeRange> times, TimeRange whole) {
        List<TimeRange> left = new ArrayList<>();
        long from = whole.start();
        for (TimeRange time : times) {
            left.add(new TimeRange(from, Math.max(from, time.start())));
            from = time.end();
        }
        left.add(new TimeRange(from, Math.max(from, whole.end())));
        return left.stream().filter(time -> time.length() > 0).toList();
    }

    /** For showing. Odd milliseconds say nothing about a long stretch, so its ends move out to whole seconds. */
    public static TimeRange tidy(TimeRange time, Clock clock) {
        return time.length() < LEAST_IN_SECONDS || !clock.hasRates()
                ? time
                : new TimeRange(
                        1_000 * Math.floorDiv(time.start(), 1_000), 1_000 * Math.floorDiv(time.end() + 999, 1_000));
    }
}
