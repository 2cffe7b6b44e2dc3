package dev.keyheat.index.internal.summary;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Figures;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.index.internal.columns.NumberColumn;
import dev.keyheat.index.internal.rows.MinMax;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The time that holds nearly all of a log. It starts as the middle nine tenths of the records, and takes in whatever
 * lies within ten times its own length, again and again. A record that is still left out is an outlier.
 *
 * @param outliers how many records lie outside it
 */
public record MainTimeRange(TimeRange time, int outliers) {

    /** With fewer, there is no majority to call any time an outlier. */
    private static final int FEWEST_RECORDS = 10;

    /** The times that the starting range is estimated from, which puts its ends within about half a percent. */
    private static final int SAMPLE_SIZE = 2_000;

    /** The starting range leaves out one time in this many at each end. */
    private static final int TRIMMED_ONE_IN = 20;

    /** A time more than this many lengths away would squeeze the rest of the log into a tenth of the picture. */
    private static final int REACH_IN_LENGTHS = 10;

    /** A gap of under a minute is a pause, however brief the rest of the log is. */
    private static final long SHORTEST_REACH_MILLIS = 60_000;

    /** Keeps the widened range from overflowing. */
    private static final long LONGEST_MILLIS = Long.MAX_VALUE / (4 * REACH_IN_LENGTHS);

    public static MainTimeRange of(NumberColumn times, int records, TimeRange whole, Clock clock) {
        if (records < FEWEST_RECORDS || !clock.hasRates()) {
            return new MainTimeRange(whole, 0);
        }
        TimeRange range = middle(times, records);
        while (true) {
            long reach = Math.max(SHORTEST_REACH_MILLIS, REACH_IN_LENGTHS * Math.min(range.length(), LONGEST_MILLIS));
            TimeRange within = new TimeRange(range.start() - reach, range.end() + reach);
            if (within.covers(whole)) {
                return new MainTimeRange(whole, 0);
            }
            MainTimeRange grown = recordsWithin(within, times, records);
            if (grown.time().equals(range)) {
                return grown;
            }
            range = grown.time();
        }
    }

    /** The info with a warning about any outliers, unless it has one from the log that this was made from. */
    public LogInfo addWarningTo(LogInfo info) {
        if (outliers == 0 || info.wildTimes() > 0) {
            return info;
        }
        TimeText text = TimeText.utc(info.clock());
        return info.withWildTimes(outliers)
                .withWarning(Figures.counted(outliers, "timestamp") + (outliers == 1 ? " lies" : " lie")
                        + " far from the rest of the log, which runs from "
                        + text.range(new TimeRange(time.start(), time.end() - 1)) + " (" + text.basis() + ")."
                        + " The heatmap shows that range, while totals count every access.");
    }

    private static TimeRange middle(NumberColumn times, int records) {
        SplittableRandom random = new SplittableRandom(records);
        long[] sample = new long[Math.min(records, SAMPLE_SIZE)];
        Arrays.setAll(sample, i -> times.get(records <= SAMPLE_SIZE ? i : random.nextInt(records)));
        Arrays.sort(sample);
        int trimmed = Math.max(1, sample.length / TRIMMED_ONE_IN);
        return new TimeRange(sample[trimmed], sample[sample.length - 1 - trimmed] + 1);
    }

    private static MainTimeRange recordsWithin(TimeRange range, NumberColumn times, int records) {
        MinMax span = new MinMax();
        int outside = 0;
        for (int record = 0; record < records; record++) {
            long time = times.get(record);
            if (range.contains(time)) {
                span.add(time);
            } else {
                outside++;
            }
        }
        return new MainTimeRange(new TimeRange(span.least(), span.greatest() + 1), outside);
    }
}
