package dev.keyheat.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.Clock;
import dev.keyheat.ingest.TimeStyle.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one column's times as milliseconds, for one thread. */
final class TimeParser {
    private static final Note VAGUE_ZONE = new Note(
            "Took UTC for %s in a zone whose abbreviation, like CST or IST, does not tell which it is. Name the zone"
                    + " with --zone.",
            "time");
    private static final Pattern NUMBER =
            Pattern.compile("([-+]?\\d{1,25}(?:[.,]\\d{1,20})?(?:[eE][-+]?\\d\\d?)?) ?([mun]?s)?");
    private static final Pattern GROUPED = Pattern.compile("\\d{1,3}([,. '])\\d{3}(\\1\\d{3}){1,5}");
    private static final long FIRST = LocalDate.of(0, 1, 1).toEpochDay() * 86_400_000;
    private static final long LAST = LocalDate.of(10_000, 1, 1).toEpochDay() * 86_400_000;
    private static final double YEAR_2000 = 946_684_800_000.0;
    private static final double YEAR_2050 = 2_524_608_000_000.0;
    private static final LocalDateTime SPREADSHEET_DAY_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);

    private final TimeStyle style;
    private final Consumer<Note> notes;
    private final IsoTimes iso;
    private final boolean plainNumbers;
    // Spellings that are slow to read mostly count whole seconds, and so repeat.
    private final WordCache<TimeSpelling.Moment> spelt = new WordCache<>(this::read);

    TimeParser(TimeStyle style, Consumer<Note> notes) {
        this.style = style;
        this.notes = notes;
        iso = new IsoTimes(style.zone());
        plainNumbers = style.values() == Values.NUMBERS && style.unit() != TimeUnit.DAYS;
    }

    static boolean isNumber(String cell) {
        return NUMBER.matcher(ungrouped(cell)).matches();
    }

    /** The value of a cell that {@link #isNumber}. */
    static double size(String cell) {
        return Double.parseDouble(
                NUMBER.matcher(ungrouped(cell)).replaceFirst("$1").replace(',', '.'));
    }

    /** Whether a cell that {@link #isNumber} is, in some unit, a time between 2000 and 2050. */
    static boolean isRecentEpoch(String cell) {
        double size = size(cell);
        return isRecent(size * (double) unitBySize(size).toNanos(1) / 1e6);
    }

    static boolean isRecent(double millis) {
        return millis >= YEAR_2000 && millis < YEAR_2050;
    }

    /** The time, unless it lies beyond any calendar. */
    static long checked(long millis) {
        if (millis < FIRST || millis >= LAST) {
            throw new BadLine("the time lies outside the years 0 to 9999");
        }
        return millis;
    }

    long parse(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return parse(bytes, 0, bytes.length);
    }

    /** Reads a time or throws {@link BadLine}. */
    long parse(byte[] bytes, int from, int to) {
        long quick = plainNumbers ? number(bytes, from, to) : iso.parse(bytes, from, to);
        if (quick != IsoTimes.OTHER) {
            return quick;
        }
        // Without its closing milliseconds, a time is mostly one that was just read.
        boolean fraction = to - from > 7
                && bytes[to - 4] == '.'
                && bytes[to - 7] == ':'
                && ByteScan.contains(bytes, from, to - 7, ':');
        long millis = fraction && ByteScan.digits(bytes, to - 6, to - 4) >= 0 ? ByteScan.digits(bytes, to - 3, to) : -1;
        TimeSpelling.Moment moment = spelt.get(bytes, from, millis < 0 ? to : to - 4);
        if (moment.vagueZone() && !style.zoneChosen()) {
            notes.accept(VAGUE_ZONE);
        }
        return moment.millis() + Math.max(0, millis);
    }

    private long number(byte[] bytes, int from, int to) {
        int point = ByteScan.skipDigits(bytes, from, to);
        // Nanoseconds since 1970 have 19 digits, and none of the last six counts.
        if (point == to && to - from == 19 && (style.unit() == null || style.unit() == TimeUnit.NANOSECONDS)) {
            return bytes[from] == '0' ? IsoTimes.OTHER : ByteScan.digits(bytes, from, to - 6);
        }
        long whole = ByteScan.digits(bytes, from, point);
        boolean plain = point == to || (bytes[point] == '.' && ByteScan.digits(bytes, point + 1, to) >= 0);
        if (whole < 0 || !plain) {
            return IsoTimes.OTHER;
        }
        TimeUnit unit = style.unit() != null ? style.unit() : unitBySize((double) whole);
        long millis = unit.toMillis(whole);
        for (int at = point + 1, scale = 100; unit == TimeUnit.SECONDS && at < to && millis < LAST; scale /= 10) {
            millis += (long) scale * (bytes[at++] - '0');
        }
        return millis < LAST ? millis : IsoTimes.OTHER;
    }

    private TimeSpelling.Moment read(String cell) {
        String text = cell.strip();
        if (text.isEmpty()) {
            throw new BadLine("the time is missing");
        }
        Matcher number = NUMBER.matcher(ungrouped(text));
        boolean compact = style.values() != Values.NUMBERS && style.unit() == null && TimeStyle.isCompactDate(text);
        if (number.matches() && !compact) {
            if (style.values() == Values.NUMBERS || style.values() == Values.ANY || isRecentEpoch(text)) {
                return new TimeSpelling.Moment(number(number), true, false);
            }
            throw new BadLine(BadLine.quote(text) + " is not a time");
        }
        TimeSpelling.Moment moment = TimeSpelling.parse(text, style.order(), style.zone());
        if (style.values() != Values.ANY && moment.dated() != (style.clock() == Clock.WALL)) {
            throw new BadLine(
                    BadLine.quote(text) + (moment.dated() ? " is a date among relative times" : " has no date"));
        }
        return moment;
    }

    private long number(Matcher number) {
        BigDecimal value = new BigDecimal(number.group(1).replace(',', '.'));
        TimeUnit unit = Optional.ofNullable(number.group(2))
                .flatMap(Units::named)
                .or(() -> Optional.ofNullable(style.unit()))
                .orElseGet(() -> unitBySize(value.doubleValue()));
        BigDecimal exact = value.multiply(BigDecimal.valueOf(unit.toNanos(1), 6));
        long rounded = checked(Math.round(exact.doubleValue()));
        if (unit == TimeUnit.DAYS) {
            LocalDateTime local = SPREADSHEET_DAY_ZERO.plus(Duration.ofMillis(rounded));
            return local.atZone(style.zone()).toInstant().toEpochMilli();
        }
        return exact.setScale(0, RoundingMode.FLOOR).longValue();
    }

    /** A spreadsheet may group an epoch time's digits. */
    private static String ungrouped(String cell) {
        String plain = Normalizer.normalize(cell, Normalizer.Form.NFKC);
        return GROUPED.matcher(plain).matches() ? plain.replaceAll("\\D", "") : plain;
    }

    /** Each unit covers the years 1973 to 5138. */
    private static TimeUnit unitBySize(double number) {
        double size = Math.abs(number);
        if (size < 1e14) {
            return size < 1e11 ? TimeUnit.SECONDS : TimeUnit.MILLISECONDS;
        }
        return size < 1e17 ? TimeUnit.MICROSECONDS : TimeUnit.NANOSECONDS;
    }
}
