package dev.keyheat.contrast.internal;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.contrast.Standout;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells the columns that only say again what the key or the time says, and so explain nothing. */
final class Restatement {
    /** Some keys may spell a value in another way, or be of a row type that lacks it. */
    private static final double NEARLY_ALL = 0.9;

    /** A column follows the clock if its value changes from one access to the next this much less than by chance. */
    private static final double STEADY = 0.1;

    /** A release that replaces another follows the clock too, but not through this many values. */
    private static final int VALUES_OF_A_CLOCK = 5;

    /** A value with this part of a column is what that column says. */
    private static final double LEADING = 0.75;

    private static final Pattern DATE =
            Pattern.compile("\\d{4}\\D?\\d\\d\\D?\\d\\d.*|\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}.*|\\d\\d:\\d\\d.*");
    private static final Pattern UNIT_OF_TIME =
            Pattern.compile("(?i)(.*[^a-z])?(year|month|week|weekday|day|date|hour|minute|second)");

    private Restatement() {}

    /** Whether the keys inside hold the column's value, as a rule, and the keys outside do not hold that of inside. */
    static boolean ofKey(String column, RowKey value, List<Draw> inside, List<Draw> outside) {
        String text = Draw.lowerCase(value);
        List<Draw> having = inside.stream()
                .filter(draw -> value.equals(draw.columns().get(column)))
                .toList();
        boolean inOwnKeys = Sampling.share(having, draw -> draw.key().contains(text)) >= NEARLY_ALL;
        // A short value may be in the keys by chance. Then the column's other values are not in theirs.
        List<Draw> others = outside.stream()
                .filter(draw -> draw.columns().get(column) != null)
                .toList();
        return inOwnKeys
                && (others.isEmpty()
                        || Sampling.share(outside, draw -> draw.key().contains(text)) < NEARLY_ALL
                        || Sampling.share(
                                        others,
                                        draw -> draw.key()
                                                .contains(Draw.lowerCase(Objects.requireNonNull(
                                                        draw.columns().get(column)))))
                                >= NEARLY_ALL);
    }

    /** Whether only the accesses inside have the column at all, and the value is just one of several among them. */
    static boolean ofRowType(Standout one, List<Draw> inside, List<Draw> outside) {
        Predicate<Draw> hasIt = draw -> draw.columns().get(one.column()) != null;
        return outside.stream().noneMatch(hasIt) && one.shareInside() < LEADING * Sampling.share(inside, hasIt);
    }

    /** Whether the column is a date, an hour or the like. */
    static boolean ofTime(String column, List<Draw> inside, List<Draw> outside) {
        List<RowKey> values = Stream.concat(inside.stream(), outside.stream())
                .sorted(Comparator.comparingLong(Draw::time))
                .flatMap(draw -> Stream.ofNullable(draw.columns().get(column)))
                .toList();
        Map<RowKey, Long> counts =
                values.stream().collect(Collectors.groupingBy(value -> value, Collectors.counting()));
        double byChance = values.size()
                - counts.values().stream()
                        .mapToDouble(count -> (double) count * count / values.size())
                        .sum();
        long changes = IntStream.range(1, values.size())
                .filter(at -> !values.get(at).equals(values.get(at - 1)))
                .count();
        boolean looksLikeTime = counts.size() >= VALUES_OF_A_CLOCK
                || UNIT_OF_TIME.matcher(column).matches()
                || counts.keySet().stream()
                        .allMatch(value -> DATE.matcher(value.toString()).matches());
        return looksLikeTime && changes < STEADY * byChance;
    }
}
