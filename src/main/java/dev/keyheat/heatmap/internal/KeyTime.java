package dev.keyheat.heatmap.internal;

import dev.keyheat.access.RowKey;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.Epoch;
import dev.keyheat.schema.internal.model.LooseDates;
import dev.keyheat.schema.internal.model.Span;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/**
 * The time that a field of a key tells.
 *
 * @param precision the finest unit that the field holds
 */
public record KeyTime(LocalDateTime time, ChronoUnit precision) {
    /** What a written date resolves, by the pairs of digits that follow its year. */
    private static final List<ChronoUnit> WRITTEN_UNITS = List.of(
            ChronoUnit.YEARS,
            ChronoUnit.MONTHS,
            ChronoUnit.DAYS,
            ChronoUnit.HOURS,
            ChronoUnit.MINUTES,
            ChronoUnit.SECONDS,
            ChronoUnit.MILLIS);

    private static final int YEAR_DIGITS = 4;
    private static final Pattern YEAR_FIRST = Pattern.compile("\\D*[12]\\d{3}");
    private static final DateTimeFormatter MINUTES = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
    private static final DateTimeFormatter MILLIS = DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);

    /**
     * A count since 1970 is told in the zone, and a written date as it is written. A date that does not start with its
     * year gives nothing, since such keys are not in time order. Nor does a week, which reads best as it is written.
     */
    public static Optional<KeyTime> of(Encoding encoding, RowKey value, ZoneId zone) {
        OptionalLong millis = encoding.millis(value);
        if (millis.isEmpty()) {
            return Optional.empty();
        }
        Instant instant = Instant.ofEpochMilli(millis.getAsLong());
        if (encoding instanceof Epoch epoch) {
            ChronoUnit unit = epoch.unit().toSeconds(1) > 0 ? ChronoUnit.SECONDS : ChronoUnit.MILLIS;
            return Optional.of(new KeyTime(LocalDateTime.ofInstant(instant, zone), unit));
        }
        String written = Span.characters(value);
        if (!YEAR_FIRST.matcher(written).lookingAt() || LooseDates.isAWeek(written)) {
            return Optional.empty();
        }
        int pairs = ((int) written.chars().filter(Character::isDigit).count() - YEAR_DIGITS + 1) / 2;
        return Optional.of(new KeyTime(
                LocalDateTime.ofInstant(instant, ZoneOffset.UTC),
                WRITTEN_UNITS.get(Math.min(pairs, WRITTEN_UNITS.size() - 1))));
    }

    /** The start of the round stretch of so many units that holds it, such as its quarter of an hour. */
    KeyTime rounded(int count, ChronoUnit unit) {
        LocalDate day = time.toLocalDate();
        LocalDateTime start = switch (unit) {
            case YEARS -> LocalDate.of(day.getYear() / count * count, 1, 1).atStartOfDay();
            case MONTHS ->
                LocalDate.of(day.getYear(), (day.getMonthValue() - 1) / count * count + 1, 1)
                        .atStartOfDay();
            case DAYS ->
                day.withDayOfMonth((day.getDayOfMonth() - 1) / count * count + 1)
                        .atStartOfDay();
            default -> {
                long step = count * unit.getDuration().toNanos();
                yield day.atStartOfDay().plusNanos(time.toLocalTime().toNanoOfDay() / step * step);
            }
        };
        return new KeyTime(start, unit.compareTo(precision) > 0 ? unit : precision);
    }

    /** Whether it tells a time of day, and not only a date. */
    public boolean hasClock() {
        return precision.isTimeBased();
    }

    /** To its precision. A time of day goes without its date if the reader knows that date. */
    public String show(Optional<LocalDate> known) {
        String date = time.toLocalDate().toString();
        if (!hasClock()) {
            return date.substring(0, date.length() - 3 * (2 - WRITTEN_UNITS.indexOf(precision)));
        }
        String clock = time.format(
                switch (precision) {
                    case MILLIS -> MILLIS;
                    case SECONDS -> SECONDS;
                    default -> MINUTES;
                });
        return known.equals(Optional.of(time.toLocalDate())) ? clock : date + " " + clock;
    }
}
