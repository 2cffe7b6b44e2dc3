package dev.keyheat.schema.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.internal.time.BadTime;
import dev.keyheat.access.internal.time.Dates;
import dev.keyheat.access.internal.time.TimeSpelling;
import java.net.URLDecoder;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the dates that programs print for people, and that a key template does not take for a time. */
public final class LooseDates {
    /** A time with marks that would part a key anywhere else: a zone's name in brackets, or the escapes of a URL. */
    public static final Pattern MARKED = Pattern.compile(
            "(?i)\\d{4}-\\d\\d-\\d\\d(T[\\d:.]+(Z|[-+][\\d:]+)\\[[-+\\w/]+]|(T|%20|\\+)\\d\\d(%3A\\d\\d){1,2}(\\.\\d+)?(Z|(%2B|-)\\d\\d%3A\\d\\d)?)");

    /** A month's name, AM or PM, or a whole date and time whose numbers may lack their padding. */
    private static final Pattern LOOSE = Pattern.compile(
            "(?i)(?<!\\p{Alpha})(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|[ap]m$)|^\\d{4}([-/])\\d\\d?\\2\\d\\d?[ T]\\d\\d?:\\d\\d?(:\\d\\d?)?$");

    /** Where dates are written with dots, the day comes first. */
    private static final Pattern DOTTED = Pattern.compile("\\d\\d\\.\\d\\d\\.\\d{4}[ _]\\d\\d([-.:]\\d\\d){2}");

    private static final Pattern LONE_DIGIT = Pattern.compile("(?<![\\d.])\\d(?!\\d)");

    private static final Pattern WEEK = Pattern.compile("((?:19|20)\\d\\d)-?W(0[1-9]|[1-4]\\d|5[0-3])");

    /** With any marks and labels, as in {@code 2025/015/10} and {@code year=2025/doy=015}. */
    private static final Pattern DAY_OF_THE_YEAR = Pattern.compile("\\D*(\\d{4})\\D+(\\d{3})((?:\\D+\\d+)*)Z?");

    private LooseDates() {}

    public static boolean isAWeek(String text) {
        return WEEK.matcher(text).matches();
    }

    /** The digits of a date that is written by its day of the year, from the year down; none for other text. */
    static Optional<String> digitsByDayOfTheYear(String text) {
        return Optional.of(DAY_OF_THE_YEAR.matcher(text))
                .filter(Matcher::matches)
                .map(date -> date.group(1) + date.group(2) + date.group(3).replaceAll("\\D", ""));
    }

    /** None for any other text. The twelve-hour clock goes with the month first. */
    public static OptionalLong millis(String text) {
        if (Digits.DECIMAL.writes(text)) {
            return OptionalLong.empty();
        } else if (MARKED.matcher(text).matches()) {
            return parsed(text.contains("%") ? URLDecoder.decode(text, UTF_8) : text.substring(0, text.indexOf('[')));
        }
        Matcher week = WEEK.matcher(text);
        if (week.matches()) {
            // The first week of a year is the one with 4 January.
            LocalDate monday = LocalDate.of(Integer.parseInt(week.group(1)), 1, 4)
                    .with(DayOfWeek.MONDAY)
                    .plusWeeks(Integer.parseInt(week.group(2)) - 1L);
            return OptionalLong.of(monday.toEpochDay() * Dates.DAY);
        }
        if (DOTTED.matcher(text).matches()) {
            return parsed(text, TimeSpelling.DateOrder.DMY);
        }
        return LOOSE.matcher(text).find() ? parsed(LONE_DIGIT.matcher(text).replaceAll("0$0")) : OptionalLong.empty();
    }

    private static OptionalLong parsed(String text) {
        return parsed(text, TimeSpelling.DateOrder.MDY);
    }

    private static OptionalLong parsed(String text, TimeSpelling.DateOrder order) {
        try {
            return OptionalLong.of(
                    TimeSpelling.parse(text, order, ZoneOffset.UTC).millis());
        } catch (BadTime notADate) {
            return OptionalLong.empty();
        }
    }
}
