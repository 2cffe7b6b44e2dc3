package dev.keyheat.schema.internal.model;

import dev.keyheat.access.internal.time.BadTime;
import dev.keyheat.access.internal.time.TimeSpelling;
import java.time.ZoneOffset;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Reads the dates that programs print for people, and that a key template does not take for a time. */
public final class LooseDates {
    /** A month's name, AM or PM, or a whole date and time whose numbers may lack their padding. */
    private static final Pattern LOOSE = Pattern.compile(
            "(?i)(?<!\\p{Alpha})(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|[ap]m$)|^\\d{4}([-/])\\d\\d?\\2\\d\\d?[ T]\\d\\d?:\\d\\d?(:\\d\\d?)?$");

    private static final Pattern LONE_DIGIT = Pattern.compile("(?<![\\d.])\\d(?!\\d)");

    private LooseDates() {}

    /** None for any other text. The twelve-hour clock goes with the month first. */
    public static OptionalLong millis(String text) {
        if (!LOOSE.matcher(text).find()) {
            return OptionalLong.empty();
        }
        try {
            return OptionalLong.of(TimeSpelling.parse(
                            LONE_DIGIT.matcher(text).replaceAll("0$0"), TimeSpelling.DateOrder.MDY, ZoneOffset.UTC)
                    .millis());
        } catch (BadTime notADate) {
            return OptionalLong.empty();
        }
    }
}
