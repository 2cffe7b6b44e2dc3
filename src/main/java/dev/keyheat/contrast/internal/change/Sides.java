package dev.keyheat.contrast.internal.change;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.index.AccessIndex;
import java.time.ZoneId;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The two sides of a comparison.
 *
 * @param owned the indexes that closing it closes
 */
public record Sides(Stretch before, Stretch after, List<AccessIndex> owned) implements AutoCloseable {
    /** A pause of this part of a log's time is the night between two days' files, and no lull. */
    private static final double LEAST_GAP = 0.4;

    /** Each side of such a gap has at least a few of so many times, unless it is too small to compare. */
    private static final int TIMES_SAMPLED = 2_000;

    /** The times of two stretches of one log. */
    public record Times(TimeRange before, TimeRange after) {
        /** All of a log's time, parted at a moment. None if that does not lie within it. */
        public static Optional<Times> around(AccessIndex index, long moment) {
            TimeRange all = Stretch.of(index).time();
            return moment > all.start() && moment < all.end()
                    ? Optional.of(new Times(new TimeRange(all.start(), moment), new TimeRange(moment, all.end())))
                    : Optional.empty();
        }

        /** The stretches on either side of a long gap, if a log has one. */
        public static Optional<Times> acrossGap(AccessIndex index) {
            TimeRange all = Stretch.of(index).time();
            long[] times = Sampling.scatter(0, index.records(), TIMES_SAMPLED)
                    .mapToLong(index::time)
                    .filter(all::contains)
                    .sorted()
                    .toArray();
            return IntStream.range(1, times.length)
                    .filter(at -> times[at] - times[at - 1] > LEAST_GAP * (double) all.length()
                            && times[at] - times[at - 1] > 2 * index.clockStep())
                    .mapToObj(at -> times[at - 1] + (times[at] - times[at - 1]) / 2)
                    .findFirst()
                    .map(middle -> {
                        LongSummaryStatistics early = timesWithin(index, new TimeRange(all.start(), middle));
                        LongSummaryStatistics late = timesWithin(index, new TimeRange(middle, all.end()));
                        return new Times(
                                new TimeRange(all.start(), early.getMax() + index.clockStep()),
                                new TimeRange(late.getMin(), all.end()));
                    });
        }

        private static LongSummaryStatistics timesWithin(AccessIndex index, TimeRange time) {
            return IntStream.range(0, index.records())
                    .mapToLong(index::time)
                    .filter(time::contains)
                    .summaryStatistics();
        }
    }

    /** Two whole logs. It takes over the first, and leaves the second to the caller. */
    public static Sides of(AccessIndex taken, AccessIndex lent) {
        return new Sides(Stretch.of(taken), Stretch.of(lent), List.of(taken));
    }

    /** A log before and after a moment. If that lies in a long gap, the gap counts for neither. */
    public static Sides around(AccessIndex index, long moment, ZoneId zone, Progress progress) {
        TimeText text = new TimeText(index.info().clock(), zone);
        Times times = Times.acrossGap(index.frame())
                .filter(gap -> moment >= gap.before.end() && moment <= gap.after.start())
                .or(() -> Times.around(index, moment))
                .orElseThrow(() -> new KeyheatException(text.moment(moment) + " does not lie within "
                        + index.info().name() + ", which runs from "
                        + text.range(Stretch.of(index).time()) + " (" + text.basis() + ")."));
        return within(index, times, zone, progress);
    }

    /** Two stretches of a log, each cut to the time that the log covers. */
    public static Sides within(AccessIndex index, Times times, ZoneId zone, Progress progress) {
        Stretch before = stretch(index, times.before, zone, progress);
        try {
            Stretch after = stretch(index, times.after, zone, progress);
            return new Sides(before, after, List.of(before.index(), after.index()));
        } catch (RuntimeException failure) {
            before.index().close();
            throw failure;
        }
    }

    public Sides swapped() {
        return new Sides(after, before, owned);
    }

    @Override
    public void close() {
        owned.forEach(AccessIndex::close);
    }

    private static Stretch stretch(AccessIndex index, TimeRange time, ZoneId zone, Progress progress) {
        TimeRange all = Stretch.of(index).time();
        TimeRange covered = TimeRanges.shared(time, all).orElse(time);
        return new Stretch(
                index.during(covered, progress)
                        .orElseThrow(() -> new KeyheatException("There is no access from "
                                + new TimeText(index.info().clock(), zone).range(time)
                                + (index.info().portion().isWhole() ? "" : " that the filter keeps") + ".")),
                covered);
    }
}
