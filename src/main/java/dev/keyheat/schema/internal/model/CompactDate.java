package dev.keyheat.schema.internal.model;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.time.Dates;
import java.time.Year;
import java.util.OptionalLong;

/**
 * A date that does not start with its whole year and its month. Only its nearness to the access tells it from other numbers.
 *
 * @param pattern a letter for each digit, and any marks as they are: {@code yyMMddHHmmss}, {@code dd.MM.yy}
 */
public record CompactDate(String pattern) implements Encoding {
    private static final String DAY_OF_YEAR = "DDD";

    @Override
    public OptionalLong millis(RowKey value) {
        String text = Span.characters(value);
        if (text.length() != pattern.length()) {
            return OptionalLong.empty();
        }
        int dayOfYear = pattern.indexOf(DAY_OF_YEAR);
        if (dayOfYear >= 0) {
            return byDayOfYear(text, dayOfYear);
        }
        StringBuilder yearFirst = new StringBuilder(pattern.contains("yyyy") ? "" : "20");
        for (char letter : "yMdHmsS".toCharArray()) {
            for (int at = pattern.indexOf(letter); at >= 0; at = pattern.indexOf(letter, at + 1)) {
                yearFirst.append(text.charAt(at));
            }
        }
        return new WrittenDate().millis(Span.bytes(yearFirst.toString()));
    }

    /** The whole year stands ahead of the day, and the time of day behind it. */
    static OptionalLong byDayOfYear(String text, int at) {
        int end = at + DAY_OF_YEAR.length();
        int day = Digits.DECIMAL.writes(text) ? Integer.parseInt(text, at, end, 10) : 0;
        return day < 1 || day > Year.of(Integer.parseInt(text, 0, at, 10)).length()
                ? OptionalLong.empty()
                : new WrittenDate()
                        .millis(Span.bytes(text.substring(0, at) + "0101" + text.substring(end))).stream()
                                .map(newYear -> newYear + (day - 1L) * Dates.DAY)
                                .findFirst();
    }

    @Override
    public String describe() {
        return "date as " + pattern;
    }
}
