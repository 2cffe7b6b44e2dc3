package dev.keyheat.schema.internal.layout;

import dev.keyheat.access.internal.Sampling;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells a counter beside a name from a number that is part of the name. A weak mark may stand in either place. */
final class Counters {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    /** Fewer steps than this, in all and behind each name, may go one way by chance. */
    private static final int FEWEST_STEPS = 20;

    private static final int STEPS_A_NAME = 8;
    private static final double NEARLY_ALL_STEPS = 0.95;

    /** Keys that lie this part of the log apart are in order even where ids are handed out in blocks, or used late. */
    private static final int STRIDES_A_LOG = 8;

    private Counters() {}

    /**
     * Whether a counter ends or starts between two neighbours, as in {@code 000417_acme} and {@code pod7f-1041}.
     *
     * @param rest the second of them with all that weak marks tie to it
     */
    static boolean part(Values ahead, Values next, Values rest) {
        if (!ahead.hasDates() || ahead.isConstant() || rest.isConstant()) {
            return false;
        }
        return countsBehindAName(ahead, next)
                || (counts(ahead) ? !goesOn(ahead, rest) : next.nearlyAll(NUMBER) && counts(next));
    }

    /** Whether some values end in a number, and go one way all through the log. */
    private static boolean counts(Values values) {
        if (!values.nearlyAll(text -> !text.isEmpty() && Character.isDigit(text.charAt(text.length() - 1)))) {
            return false;
        }
        List<Integer> keys = inOrderOfTime(values);
        List<Integer> steps = steps(values, keys, Math.max(1, keys.size() / STRIDES_A_LOG));
        return steps.size() >= FEWEST_STEPS && goOneWay(steps);
    }

    /** Whether the rest holds the counter's lower digits, as in {@code 0041-770}: it is a number, and counts behind each value. */
    private static boolean goesOn(Values counter, Values rest) {
        List<Integer> steps = stepsBehindEach(counter, rest);
        return rest.nearlyAll(NUMBER) && !steps.isEmpty() && goOneWay(steps);
    }

    /** Whether some numbers count up behind each of a few names. */
    private static boolean countsBehindAName(Values names, Values numbers) {
        if (!numbers.nearlyAll(NUMBER)) {
            return false;
        }
        List<Integer> steps = stepsBehindEach(names, numbers);
        long distinct = names.present().stream().distinct().count();
        return steps.size() >= Math.max(FEWEST_STEPS, STEPS_A_NAME * distinct)
                && Sampling.share(steps, step -> step > 0) >= NEARLY_ALL_STEPS;
    }

    private static List<Integer> stepsBehindEach(Values names, Values numbers) {
        return inOrderOfTime(numbers).stream()
                .filter(key -> names.at(key) != null)
                .collect(Collectors.groupingBy(key -> String.valueOf(names.at(key))))
                .values()
                .stream()
                .flatMap(keys -> steps(numbers, keys, 1).stream())
                .toList();
    }

    private static List<Integer> inOrderOfTime(Values values) {
        return IntStream.range(0, values.size())
                .filter(key -> values.at(key) != null)
                .boxed()
                .sorted(Comparator.comparingLong(values::time))
                .toList();
    }

    /** The sign of each change from one key's value to that of a later key. Unpadded numbers compare as numbers. */
    private static List<Integer> steps(Values values, List<Integer> keys, int stride) {
        Comparator<Integer> byValue = Comparator.comparing(
                key -> Objects.requireNonNull(values.at(key)),
                Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
        return IntStream.range(stride, keys.size())
                .mapToObj(at -> Integer.signum(byValue.compare(keys.get(at), keys.get(at - stride))))
                .filter(step -> step != 0)
                .toList();
    }

    private static boolean goOneWay(List<Integer> steps) {
        double rising = Sampling.share(steps, step -> step > 0);
        return Math.max(rising, 1 - rising) >= NEARLY_ALL_STEPS;
    }
}
