package dev.keyheat.schema.internal.infer;

import dev.keyheat.index.KeyRange;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Tells the numbers of a thing's parts, such as the lines of an order, from the ids of a fleet that reports together. */
final class PartNumbers {
    private static final int THINGS_LOOKED_AT = 16;

    /** A block of transactions has hundreds of parts, and a large file thousands. More would take long to check. */
    private static final int MOST_PARTS = 10_000;

    /** A fleet is about as large at each moment, where one thing has this many times the parts of another. */
    private static final double UNEVEN = 1.25;

    /** The log's start may have cut the first parts off one thing. */
    private static final int THINGS_WITH_GAPS = 1;

    private PartNumbers() {}

    /** Whether a field runs from 0 or 1 with no gap behind each prefix, and to a higher or a lower end from one to the next. */
    static boolean fill(FieldSample field) {
        List<KeyRange> things = field.some(THINGS_LOOKED_AT)
                .sorted()
                .mapToObj(key -> field.sharing(key, false))
                .distinct()
                .toList();
        return things.stream().allMatch(rows -> rows.size() <= MOST_PARTS)
                && growAndShrink(things)
                && things.stream()
                        .filter(rows -> !areNumbered(field, rows))
                        .skip(THINGS_WITH_GAPS)
                        .findAny()
                        .isEmpty();
    }

    private static boolean growAndShrink(List<KeyRange> things) {
        double[] growth = IntStream.range(1, things.size())
                .mapToDouble(at ->
                        (double) things.get(at).size() / things.get(at - 1).size())
                .toArray();
        return Arrays.stream(growth).anyMatch(factor -> factor >= UNEVEN)
                && Arrays.stream(growth).anyMatch(factor -> factor <= 1 / UNEVEN);
    }

    private static boolean areNumbered(FieldSample field, KeyRange rows) {
        List<String> values = IntStream.range(rows.from(), rows.to())
                .mapToObj(rank -> field.valueIn(field.sample().index().key(rank)))
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
        DoubleSummaryStatistics numbers =
                Arrays.stream(Counting.numbers(values)).summaryStatistics();
        return numbers.getMin() <= 1 && numbers.getMax() - numbers.getMin() + 1 == values.size();
    }
}
