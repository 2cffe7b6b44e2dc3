package dev.keyheat.access.internal.time;

import dev.keyheat.access.Clock;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * A time in a sentence, whose zone is chosen only when it is shown.
 *
 * @param dated whether its log is so long that the time of day alone would not do
 */
public record Moment(long time, Clock clock, boolean dated) {
    /** In a shorter log than this, a time of day comes once. */
    private static final long LONG_LOG = 20 * 3_600_000L;

    /** In a longer log than this, nobody counts milliseconds. */
    private static final long SHORT_LOG = 10_000;

    /** A time in a log, as exact as is worth saying. */
    public static Moment in(TimeRange log, Clock clock, long time) {
        boolean rounded = clock.hasRates() && log.length() > SHORT_LOG;
        return new Moment(rounded ? Math.floorDiv(time + 500, 1_000) * 1_000 : time, clock, log.length() > LONG_LOG);
    }

    public String show(ZoneId zone) {
        TimeText text = new TimeText(clock, zone);
        return dated ? text.moment(time) : text.timeOfDay(time);
    }

    /** For where no zone is known, it names its own. */
    @Override
    public String toString() {
        return show(ZoneOffset.UTC) + (clock == Clock.WALL ? " UTC" : "");
    }
}
