package dev.keyheat.ingest.internal.time;

import dev.keyheat.access.Clock;
import dev.keyheat.access.internal.time.BadTime;
import dev.keyheat.access.internal.time.TimeNumbers;
import dev.keyheat.access.internal.time.TimeSpelling;
import dev.keyheat.access.internal.time.TimeSpelling.DateOrder;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.format.OptionValues;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What must be known about a column before its times can be read.
 *
 * @param unit what a bare number counts; null if its size must tell, and days for a spreadsheet's dates
 * @param zoneChosen whether the user named the zone
 */
public record TimeStyle(
        Clock clock,
        Values values,
        @Nullable TimeUnit unit,
        @Nullable DateOrder order,
        ZoneId zone,
        boolean zoneChosen) {
    /** Two digits, perhaps after a T. A colon further in belongs to a time that follows a date. */
    private static final int LONGEST_HOUR = 3;

    /** What the column mostly holds. A stray value of another kind is more likely damage than a time. */
    enum Values {
        NUMBERS,
        DATES,
        TIMES_OF_DAY,
        ANY
    }

    public static final TimeStyle EPOCH_SECONDS =
            new TimeStyle(Clock.WALL, Values.NUMBERS, TimeUnit.SECONDS, null, ZoneOffset.UTC, false);

    /** For times of which nothing is known but the options. */
    public static TimeStyle of(ReadOptions options) {
        return new TimeStyle(
                Clock.WALL,
                Values.ANY,
                OptionValues.unit(options, ReadOption.TIME_UNIT).orElse(null),
                OptionValues.choice(options, ReadOption.DATE_ORDER, DateOrder.class)
                        .orElse(null),
                options.zone(),
                options.get(ReadOption.ZONE).isPresent());
    }

    /** Whether a value is a date in some spelling, or an epoch time of this century. */
    public static boolean isDate(String cell) {
        if (TimeNumbers.isNumber(cell) && !TimeNumbers.isCompactDate(cell)) {
            return TimeNumbers.isRecentEpoch(cell);
        }
        return moment(cell, DateOrder.DMY)
                .or(() -> moment(cell, DateOrder.MDY))
                .filter(TimeSpelling.Moment::dated)
                .isPresent();
    }

    public static boolean isTimeOfDay(String cell) {
        return cell.indexOf(':') > 0 && cell.indexOf(':') <= LONGEST_HOUR && isDate("2000-01-01 " + cell);
    }

    static Optional<TimeSpelling.Moment> moment(String cell, DateOrder order) {
        try {
            return Optional.of(TimeSpelling.parse(cell, order, ZoneOffset.UTC));
        } catch (BadTime e) {
            return Optional.empty();
        }
    }

    TimeStyle with(Clock newClock, Values newValues, @Nullable TimeUnit newUnit, @Nullable DateOrder newOrder) {
        return new TimeStyle(newClock, newValues, newUnit, newOrder, zone, zoneChosen);
    }
}
