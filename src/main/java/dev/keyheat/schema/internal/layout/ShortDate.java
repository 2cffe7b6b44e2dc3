package dev.keyheat.schema.internal.layout;

import dev.keyheat.schema.internal.model.CompactDate;
import dev.keyheat.schema.internal.model.Encoding;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A date with marks and a year of two digits, such as {@code 25-01-15} or {@code 01/15/25}. Only its nearness to the access
 * tells it from three numbers, and tells their order.
 *
 * @param order the letters of its digits, such as {@code MMddyy}
 * @param yearFirst the same dates with their whole year, as in {@code 20250115}, and any time that the last piece holds
 */
record ShortDate(String order, Values yearFirst) {
    static final int PIECES = 3;

    private static final Pattern WRITTEN = Pattern.compile("\\d\\d([-/._])\\d\\d\\1\\d\\d(T\\d+Z?)?");
    private static final List<String> ORDERS = List.of("yyMMdd", "ddMMyy", "MMddyy");
    private static final String TIME_OF_DAY = "HHmmssSSS";
    private static final int LENGTH = "yy-MM-dd".length();

    /** The one that some pieces start with. */
    static Optional<ShortDate> at(List<Piece> pieces) {
        return Optional.of(pieces)
                .filter(some -> some.size() >= PIECES)
                .map(some -> Piece.joined(some.subList(0, PIECES)))
                .filter(dates -> dates.nearlyAll(WRITTEN))
                .flatMap(dates -> ORDERS.stream()
                        .map(order -> new ShortDate(order, dates.map(text -> withYearFirst(text, order))))
                        // Three numbers that never change, such as a version, may pass for a date of last year.
                        .filter(date -> TimeFinder.distanceOfDates(date.yearFirst)
                                < (dates.isConstant() ? Spelling.NEAR_IF_SHORT : Spelling.NEAR))
                        .min(Comparator.comparingDouble(date -> TimeFinder.distanceOfDates(date.yearFirst))));
    }

    /** How to read it together with the pieces of a time of day that follow. */
    Encoding encoding(Values whole) {
        List<String> byLength = whole.present().stream()
                .sorted(Comparator.comparingInt(String::length))
                .toList();
        StringBuilder pattern = new StringBuilder(byLength.get(byLength.size() / 2));
        String letters = order + TIME_OF_DAY;
        for (int at = 0, digits = 0; at < pattern.length(); at++) {
            if (Character.isDigit(pattern.charAt(at))) {
                pattern.setCharAt(at, letters.charAt(Math.min(digits++, letters.length() - 1)));
            }
        }
        return new CompactDate(pattern.toString());
    }

    private static @Nullable String withYearFirst(String text, String order) {
        if (!WRITTEN.matcher(text).matches()) {
            return null;
        }
        String digits = text.substring(0, LENGTH).replaceAll("\\D", "");
        return Stream.of("yy", "MM", "dd")
                .map(part -> digits.substring(order.indexOf(part), order.indexOf(part) + part.length()))
                .collect(Collectors.joining("", "20", text.substring(LENGTH)));
    }
}
