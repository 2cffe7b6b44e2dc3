package dev.keyheat.advice.internal.evidence;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Rounding;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * When something happens in a log.
 *
 * @param times how often it starts
 * @param fromTheStart whether it may have begun before the log did
 * @param ongoing whether it may go on after the log's end
 */
public record Lifetime(TimeRange time, int times, boolean fromTheStart, boolean ongoing) {
    /** The edges of a diagonal are known only to a window, which is about this part of a log. */
    private static final double SLACK = 0.01;

    /** What has come this often is expected again, unless it is overdue by half of its longest pause. */
    public static final int TIMES_OF_A_HABIT = 3;

    private static final double OVERDUE = 1.5;
    /** In a rhythm, the longest cycle is no more than this many times the shortest. */
    private static final double EVEN = 1.25;

    public static Lifetime of(AccessIndex index, Area area) {
        TimeRange log = index.bulk().time();
        List<TimeRange> times = area.times();
        double slack = Math.max((double) index.clockStep(), SLACK * (double) log.length());
        long[] pauses = IntStream.range(1, times.size())
                .mapToLong(at -> times.get(at).start() - times.get(at - 1).end())
                .toArray();
        double patience = times.size() < TIMES_OF_A_HABIT
                ? slack
                : Math.max(slack, OVERDUE * (double) Arrays.stream(pauses).max().orElse(0));
        TimeRange time = times.get(0).span(times.get(times.size() - 1));
        return new Lifetime(
                time,
                times.size(),
                (double) (time.start() - log.start()) <= patience,
                (double) (log.end() - time.end()) <= patience);
    }

    /** From a first access to a last one, or to the log's own ends where those are within some milliseconds of them. */
    public static TimeRange between(AccessIndex index, long first, long last, long reach) {
        TimeRange log = index.time();
        return new TimeRange(
                first - log.start() <= reach ? log.start() : first, log.end() - last <= reach ? log.end() : last + 1);
    }

    /** How many milliseconds apart some times start, if they do so evenly. The log's start may cut the first short. */
    public static OptionalLong cycle(List<TimeRange> times) {
        return cycle(IntStream.range(1, times.size() - 1)
                .mapToLong(at -> times.get(at + 1).start() - times.get(at).start())
                .summaryStatistics());
    }

    /** The usual one of some cycles, if they are enough and even. */
    public static OptionalLong cycle(LongSummaryStatistics cycles) {
        return cycles.getCount() + 1 >= TIMES_OF_A_HABIT && cycles.getMax() <= EVEN * cycles.getMin()
                ? OptionalLong.of(Rounding.toTheClock(cycles.getAverage()))
                : OptionalLong.empty();
    }

    /** {@code twice} or {@code 5 times}. */
    public static String howOften(int times) {
        return times == 2 ? "twice" : Figures.counted(times, "time");
    }

    /** Whether it lasts all through the log with no pause. */
    public boolean isSteady() {
        return times == 1 && isThroughout();
    }

    public boolean isThroughout() {
        return fromTheStart && ongoing;
    }
}
