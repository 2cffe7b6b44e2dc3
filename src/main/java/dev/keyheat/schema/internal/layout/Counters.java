package dev.keyheat.schema.internal.layout;

import dev.keyheat.access.internal.Sampling;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells a counter behind a name from a number that is part of the name. */
final class NamedCounters {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    /** Fewer steps than this, in all and behind each name, may go one way by chance. */
    private static final int FEWEST_STEPS = 20;

    private static final int STEPS_A_NAME = 8;
    private static final double NEARLY_ALL_STEPS = 0.95;

    private NamedCounters() {}

    /** Whether some numbers count up behind each of a few names, as in {@code pod7f-1041}. They are then no part of the name. */
    static boolean countsBehindAName(Values names, Values numbers) {
        if (!numbers.hasDates() || names.isConstant() || !numbers.nearlyAll(NUMBER)) {
            return false;
        }
        Map<String, List<Integer>> byName = IntStream.range(0, numbers.size())
                .filter(key -> names.at(key) != null
                        && NUMBER.matcher(String.valueOf(numbers.at(key))).matches())
                .boxed()
                .sorted(Comparator.comparingLong(numbers::time))
                .collect(Collectors.groupingBy(key -> String.valueOf(names.at(key))));
        List<Boolean> rises = byName.values().stream()
                .map(keys -> keys.stream()
                        .mapToLong(key -> Long.parseLong(String.valueOf(numbers.at(key))))
                        .toArray())
                .flatMap(inTurn -> IntStream.range(1, inTurn.length).mapToObj(at -> inTurn[at] > inTurn[at - 1]))
                .toList();
        return rises.size() >= Math.max(FEWEST_STEPS, STEPS_A_NAME * byName.size())
                && Sampling.share(rises, rise -> rise) >= NEARLY_ALL_STEPS;
    }
}
