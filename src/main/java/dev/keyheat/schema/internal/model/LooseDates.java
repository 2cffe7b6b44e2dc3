package dev.keyheat.schema.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.internal.time.BadTime;
import dev.keyheat.access.internal.time.TimeSpelling;
import java.net.URLDecoder;
import java.time.ZoneOffset;
import java.util.OptionalLong;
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

    private LooseDates() {}

    /** None for any other text. The twelve-hour clock goes with the month first. */
    public static OptionalLong millis(String text) {
        if (MARKED.matcher(text).matches()) {
            return parsed(text.contains("%") ? URLDecoder.decode(text, UTF_8) : text.substring(0, text.indexOf('[')));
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
