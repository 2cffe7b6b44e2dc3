package dev.keyheat.access;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** A log's times as people read them: dates in a zone, offsets from the start, or places in the order of lines. */
public record TimeText(Clock clock, ZoneId zone) {
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("uuuu-MM-dd", Locale.ROOT);
    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
    private static final DateTimeFormatter MILLIS = DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);

    public static TimeText utc(Clock clock) {
        return new TimeText(clock, ZoneOffset.UTC);
    }

    /** {@code 2025-01-15 10:00:01}, {@code +1:02:03}, {@code +65 d 05:00:00} or {@code #1,500}. */
    public String moment(long time) {
        return clock == Clock.WALL ? format(DATE, time) + " " + timeOfDay(time) : timeOfDay(time);
    }

    /** As {@link #moment}, without the date. */
    public String timeOfDay(long time) {
        return switch (clock) {
            case WALL -> format(time % 1_000 == 0 ? SECONDS : MILLIS, time);
            case RELATIVE -> offset(time);
            case LINE_ORDER -> "#" + Figures.whole(time);
        };
    }

    /** Both ends of a range, with the date given once if they share it. */
    public String range(TimeRange range) {
        boolean oneDay = clock != Clock.WALL || format(DATE, range.start()).equals(format(DATE, range.end()));
        return moment(range.start()) + " to " + (oneDay ? timeOfDay(range.end()) : moment(range.end()));
    }

    /** {@code 5 s}, or {@code 500 accesses} where line order is the clock. */
    public String length(long millis) {
        return clock.hasRates() ? Figures.duration((double) millis) : Figures.counted(millis, "access");
    }

    /** A length as it reads after "per" or "every": {@code second} for {@code 1 s}, but {@code 5 s}. */
    public String each(long millis) {
        String length = length(millis);
        return switch (length) {
            case "1 ms" -> "millisecond";
            case "1 s" -> "second";
            case "1 min" -> "minute";
            case "1 h" -> "hour";
            case "1 d" -> "day";
            case "7 d" -> "week";
            case "1 access" -> "access";
            default -> length;
        };
    }

    /** What the times are measured in: {@code UTC}, {@code Europe/Paris}, {@code line order}. */
    public String basis() {
        return switch (clock) {
            case WALL -> zone.normalized().equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
            case RELATIVE -> "relative time";
            case LINE_ORDER -> "line order";
        };
    }

    private String format(DateTimeFormatter formatter, long time) {
        return formatter.format(Instant.ofEpochMilli(time).atZone(zone));
    }

    private static String offset(long time) {
        long seconds = Math.abs(time) / 1_000;
        long millis = Math.abs(time) % 1_000;
        long days = seconds / 86_400;
        return (time < 0 ? "-" : "+")
                + (days == 0 ? "" : Figures.whole(days) + " d ")
                + String.format(
                        Locale.ROOT,
                        days == 0 ? "%d:%02d:%02d" : "%02d:%02d:%02d",
                        seconds / 3_600 % 24,
                        seconds / 60 % 60,
                        seconds % 60)
                + (millis == 0 ? "" : String.format(Locale.ROOT, ".%03d", millis));
    }
}
