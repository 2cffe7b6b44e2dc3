package dev.keyheat.index;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Figures;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The time that holds nearly all of a log. It starts as the middle nine tenths of the records, and takes in whatever
 * lies within ten times its own length, again and again. A record that is still left out has a wild timestamp.
 *
 * @param wild how many records lie outside it
 */
record Bulk(TimeRange time, int wild) {
    private static final int FEWEST_RECORDS = 10;
    private static final int SAMPLE = 2_000;
    private static final int TRIMMED_ONE_IN = 20;
    private static final int REACH = 10;
    private static final long SHORTEST_REACH_MILLIS = 60_000;
    private static final long LONGEST_MILLIS = Long.MAX_VALUE / (4 * REACH);

    static Bulk of(Column times, int records, TimeRange whole, Clock clock) {
        if (records < FEWEST_RECORDS || !clock.hasRates()) {
            return new Bulk(whole, 0);
        }
        TimeRange bulk = middle(times, records);
        while (true) {
            long reach = Math.max(SHORTEST_REACH_MILLIS, REACH * Math.min(bulk.length(), LONGEST_MILLIS));
            TimeRange within = new TimeRange(bulk.start() - reach, bulk.end() + reach);
            if (within.span(whole).equals(within)) {
                return new Bulk(whole, 0);
            }
            Bulk grown = recordsWithin(within, times, records);
            if (grown.time().equals(bulk)) {
                return grown;
            }
            bulk = grown.time();
        }
    }

    /** The info with a warning about any wild timestamps, unless it has one from the log that this was made from. */
    LogInfo noteIn(LogInfo info) {
        if (wild == 0 || info.wildTimes() > 0) {
            return info;
        }
        TimeText text = TimeText.utc(info.clock());
        return info.withWildTimes(wild)
                .withWarning(Figures.counted(wild, "timestamp") + (wild == 1 ? " lies" : " lie")
                        + " far from the rest of the log, which runs from "
                        + text.range(new TimeRange(time.start(), time.end() - 1)) + " (" + text.basis() + ")."
                        + " The heatmap shows that range, while totals count every access.");
    }

    private static TimeRange middle(Column times, int records) {
        SplittableRandom random = new SplittableRandom(records);
        long[] sample = new long[Math.min(records, SAMPLE)];
        Arrays.setAll(sample, i -> times.get(records <= SAMPLE ? i : random.nextInt(records)));
        Arrays.sort(sample);
        int trimmed = Math.max(1, sample.length / TRIMMED_ONE_IN);
        return new TimeRange(sample[trimmed], sample[sample.length - 1 - trimmed] + 1);
    }

    private static Bulk recordsWithin(TimeRange range, Column times, int records) {
        Totals.Span span = new Totals.Span();
        int outside = 0;
        for (int record = 0; record < records; record++) {
            long time = times.get(record);
            if (range.contains(time)) {
                span.add(time);
            } else {
                outside++;
            }
        }
        return new Bulk(new TimeRange(span.least(), span.greatest() + 1), outside);
    }
}
