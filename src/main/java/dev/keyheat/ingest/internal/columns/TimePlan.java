package dev.keyheat.ingest.internal.columns;

import dev.keyheat.access.Role;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.format.FirstRecords;
import dev.keyheat.ingest.internal.time.TimeOrder;
import dev.keyheat.ingest.internal.time.TimeStyle;
import dev.keyheat.ingest.internal.time.TimeStyleDetector;
import dev.keyheat.ingest.internal.time.ZoneCells;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How the records of a log give their time: in one column, or with the date and the zone in columns of their own.
 *
 * @param dateColumn -1 if the time's column holds the date too
 * @param timeDigits the {@link TimeOfDayDigits#width} of the times beside a date column
 * @param zoneColumn -1 if there is none
 */
record TimePlan(TimeStyle style, TimeOrder order, int dateColumn, int timeDigits, int zoneColumn) {
    /** Under these names a bare number is an offset too. */
    private static final Pattern ZONE_NAME =
            Pattern.compile(".*(timezone|tz)(id|name|abbr|code)?|.*(utc|gmt|zone|tz)offset.*");
    /** These are as often a data centre, or a place in a queue. */
    private static final Pattern PERHAPS_ZONE_NAME = Pattern.compile("zone(id|name)?|offset");
    /** The other values may be damage. */
    private static final long ZONES_PERCENT = 80;

    /** Adds a warning for whatever is assumed. Throws {@link AmbiguousLogException} if the user must choose. */
    static TimePlan of(FirstRecords records, RoleChoice roles, int time, ReadOptions options, List<String> warnings) {
        int date = roles.dateColumn();
        int digits = date < 0 ? 0 : TimeOfDayDigits.width(records.cells(time));
        List<String> cells = date < 0
                ? records.cells(time)
                : records.rows().stream()
                        .filter(row -> row.size() > Math.max(time, date))
                        .map(row -> JoinedTime.of(row.get(date).strip(), row.get(time), digits))
                        .toList();
        TimeStyle style =
                TimeStyleDetector.detect(records.file(), records.names().get(time), cells, options, warnings);
        int zone = zoneColumn(records, roles, time);
        boolean inUtc = Role.spelling(records.names().get(time)).matches(".*(utc|gmt).*");
        if (zone >= 0 && (inUtc || !style.areLocal(cells) || !usesZones(records, zone, options, warnings))) {
            zone = -1;
        }
        boolean seasonal = zone >= 0 && records.cells(zone).stream().anyMatch(ZoneCells::isSeasonal);
        return new TimePlan(style, TimeOrder.of(style, cells, seasonal), date, digits, zone);
    }

    /** Whether a time needs neither another column nor the times before it. */
    boolean standsAlone() {
        return dateColumn < 0 && zoneColumn < 0 && !order.isUsed();
    }

    /** The nearest to the time of those that are called a zone, or that follow it and plainly hold one; else -1. */
    private static int zoneColumn(FirstRecords records, RoleChoice roles, int time) {
        int next = Math.max(time, roles.dateColumn()) + 1;
        return IntStream.range(0, records.names().size())
                .filter(column -> !roles.columns().containsValue(column)
                        && !records.cells(column).isEmpty())
                .filter(column -> {
                    String name = Role.spelling(records.names().get(column));
                    boolean likely = PERHAPS_ZONE_NAME.matcher(name).matches()
                            || (column == next && records.kind() == FirstRecords.Kind.POSITIONS);
                    return ZONE_NAME.matcher(name).matches()
                            || (likely && nearlyAll(records, column, ZoneCells::isSurelyZone));
                })
                .boxed()
                .min(Comparator.comparingInt(column -> Math.abs(column - time)))
                .orElse(-1);
    }

    /** The column may be where a user lives, beside times in UTC, so the option overrides it. */
    private static boolean usesZones(FirstRecords records, int zone, ReadOptions options, List<String> warnings) {
        String column = "the column " + BadLine.quote(records.optionValue(zone));
        if (options.get(ReadOption.ZONE).isPresent()) {
            warnings.add("The times were read in the zone that --zone names, not in those of " + column + ".");
            return false;
        } else if (!nearlyAll(records, zone, ZoneCells::isZone)) {
            warnings.add(
                    "The times were taken to be in UTC, since " + column + " holds no known zones, but values such as "
                            + BadLine.quote(records.cells(zone).get(0)) + ". Name the zone with --zone.");
            return false;
        }
        warnings.add("Each time was read in the zone that " + column
                + " gives it. If they are all in one zone, set --zone.");
        return true;
    }

    private static boolean nearlyAll(FirstRecords records, int column, Predicate<String> test) {
        List<String> cells = records.cells(column);
        return 100 * cells.stream().filter(test).count() >= ZONES_PERCENT * cells.size();
    }
}
