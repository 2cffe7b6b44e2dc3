package dev.keyheat.ingest;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Role;
import dev.keyheat.access.internal.time.BadTime;
import dev.keyheat.access.internal.time.TimeNumbers;
import dev.keyheat.access.internal.time.TimeSpelling;
import dev.keyheat.access.internal.time.TimeSpelling.DateOrder;
import dev.keyheat.access.internal.time.TimeUnits;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What must be known about a column before its times can be read.
 *
 * @param unit what a bare number counts; null if its size must tell, and days for a spreadsheet's dates
 * @param zoneChosen whether the user named the zone
 */
record TimeStyle(
        Clock clock,
        Values values,
        @Nullable TimeUnit unit,
        @Nullable DateOrder order,
        ZoneId zone,
        boolean zoneChosen) {

    /** What the column mostly holds. A stray value of another kind is more likely damage than a time. */
    enum Values {
        NUMBERS,
        DATES,
        TIMES_OF_DAY,
        ANY
    }

    static final TimeStyle EPOCH_SECONDS =
            new TimeStyle(Clock.WALL, Values.NUMBERS, TimeUnit.SECONDS, null, ZoneOffset.UTC, false);

    /** Below this a number is no epoch time in any unit: as seconds, it is early in 1973. */
    private static final double SMALLEST_EPOCH = 1e8;

    private static final Pattern SPREADSHEET_DAY = Pattern.compile("4\\d{4}([.,]\\d+)?");
    private static final Pattern ROUNDED = Pattern.compile("\\d[.,]\\d{1,5}E\\+\\d\\d");
    private static final Pattern MAY_START_WITH_YEAR = Pattern.compile("\\d\\d[-/]\\d\\d[-/]([0-2]\\d|3[01])(\\D.*)?");

    /** For times of which nothing is known but the options. */
    static TimeStyle of(ReadOptions options) {
        return new TimeStyle(
                Clock.WALL,
                Values.ANY,
                options.unit(ReadOption.TIME_UNIT).orElse(null),
                options.choice(ReadOption.DATE_ORDER, DateOrder.class).orElse(null),
                options.zone(),
                options.get(ReadOption.ZONE).isPresent());
    }

    /** Works out a column's style from its first values, adding a warning for whatever is assumed. */
    static TimeStyle detect(
            String file, String column, List<String> cells, ReadOptions options, List<String> warnings) {
        TimeStyle given = of(options);
        List<String> numbers = cells.stream().filter(TimeNumbers::isNumber).toList();
        boolean compact = given.unit == null && numbers.stream().allMatch(TimeNumbers::isCompactDate);
        if (2 * numbers.size() > cells.size()) {
            if (!compact) {
                return given.ofNumbers(column, numbers, warnings);
            }
            if (numbers.get(0).length() == "yyyyMMddHH".length()) {
                warnings.add("Times such as " + numbers.get(0)
                        + " were taken to be a date and an hour. If they count seconds, set --time-unit.");
            }
        }
        if (2 * cells.stream().filter(TimeStyle::isTimeOfDay).count() > cells.size()) {
            warnings.add("The times have no date, so they count from the midnight before.");
            return given.with(Clock.RELATIVE, Values.TIMES_OF_DAY, given.unit, null);
        }
        return given.with(
                Clock.WALL, Values.DATES, given.unit, given.order != null ? given.order : order(file, cells, warnings));
    }

    /** Whether a value is a date in some spelling, or an epoch time of this century. */
    static boolean isDate(String cell) {
        if (TimeNumbers.isNumber(cell) && !TimeNumbers.isCompactDate(cell)) {
            return TimeNumbers.isRecentEpoch(cell);
        }
        return moment(cell, DateOrder.DMY)
                .or(() -> moment(cell, DateOrder.MDY))
                .filter(TimeSpelling.Moment::dated)
                .isPresent();
    }

    static boolean isTimeOfDay(String cell) {
        return cell.indexOf(':') > 0 && cell.indexOf(':') < 4 && isDate("2000-01-01 " + cell);
    }

    private TimeStyle ofNumbers(String column, List<String> numbers, List<String> warnings) {
        double[] sorted =
                numbers.stream().mapToDouble(TimeNumbers::size).sorted().toArray();
        double median = sorted[sorted.length / 2];
        if (median >= SMALLEST_EPOCH && numbers.stream().allMatch(ROUNDED.asMatchPredicate())) {
            warnings.add(
                    "Times such as " + numbers.get(0)
                            + " have lost their last digits, as they do when a spreadsheet saves them. Use the file from before that, if there is one.");
        }
        if (unit == null && numbers.stream().filter(TimeNumbers::isRecentEpoch).count() * 2 >= numbers.size()) {
            return with(Clock.WALL, Values.NUMBERS, null, order);
        }
        TimeUnit known = unit != null ? unit : TimeUnits.ofColumn(column).orElse(null);
        if (known != null) {
            boolean epoch = median * (double) known.toNanos(1) / 1e9 >= SMALLEST_EPOCH;
            return with(epoch ? Clock.WALL : Clock.RELATIVE, Values.NUMBERS, known, order);
        }
        if (numbers.stream().allMatch(SPREADSHEET_DAY.asMatchPredicate())
                && (Role.spelling(column).contains("date") || hasFractionsOfDays(numbers))) {
            warnings.add("The times were taken to be a spreadsheet's day numbers. If they are not, set --time-unit.");
            return with(Clock.WALL, Values.NUMBERS, TimeUnit.DAYS, order);
        }
        if (median >= SMALLEST_EPOCH) {
            warnings.add("The times were taken to count from 1970, in the unit that their size suggests, which gives"
                    + " unlikely dates. If that is wrong, set --time-unit.");
            return with(Clock.WALL, Values.NUMBERS, null, order);
        }
        warnings.add("The times are relative and name no unit, so they were taken to be seconds. If they are not, set"
                + " --time-unit.");
        return with(Clock.RELATIVE, Values.NUMBERS, TimeUnit.SECONDS, order);
    }

    /** A spreadsheet shows five decimals of a day, or all that it has. Seconds come with three or six. */
    private static boolean hasFractionsOfDays(List<String> numbers) {
        int decimals = numbers.stream()
                .mapToInt(number -> number.replaceFirst("\\d+[.,]?", "").length())
                .max()
                .orElse(0);
        return decimals == 5 || decimals > 6;
    }

    private static @Nullable DateOrder order(String file, List<String> cells, List<String> warnings) {
        List<String> open = cells.stream().filter(TimeSpelling::needsOrder).toList();
        if (2 * open.size() <= cells.size()) {
            return null;
        }
        long days = open.stream()
                .filter(cell -> moment(cell, DateOrder.DMY).isPresent())
                .count();
        long months = open.stream()
                .filter(cell -> moment(cell, DateOrder.MDY).isPresent())
                .count();
        if (days == months && days > 0) {
            throw new AmbiguousLogException(
                    file,
                    "Dates such as " + BadLine.quote(open.get(0)) + " could have the day or the month first.",
                    ReadOption.DATE_ORDER,
                    List.of("dmy", "mdy"));
        }
        if (days > months && open.stream().allMatch(MAY_START_WITH_YEAR.asMatchPredicate())) {
            warnings.add("Dates such as " + BadLine.quote(open.get(0))
                    + " were taken to start with the day. If they start with the year, set --date-order ymd.");
        }
        return days > months ? DateOrder.DMY : DateOrder.MDY;
    }

    private static Optional<TimeSpelling.Moment> moment(String cell, DateOrder order) {
        try {
            return Optional.of(TimeSpelling.parse(cell, order, ZoneOffset.UTC));
        } catch (BadTime e) {
            return Optional.empty();
        }
    }

    private TimeStyle with(Clock newClock, Values newValues, @Nullable TimeUnit newUnit, @Nullable DateOrder newOrder) {
        return new TimeStyle(newClock, newValues, newUnit, newOrder, zone, zoneChosen);
    }
}
