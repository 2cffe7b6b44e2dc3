package dev.keyheat.schema.internal.infer;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.KeyRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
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

    /** Things that all have one part, or all the values of a short list, pass for numbered. One or two differ from those by chance. */
    private static final int FEWEST_UNUSUAL = 3;

    /** Hadoop and Spark number the files of a job's output so. Each job starts again, with the same number of files. */
    private static final Pattern OF_A_JOB = Pattern.compile("part-([mr]-)?\\d{5}");

    private PartNumbers() {}

    static boolean areOfAJob(List<String> values) {
        return values.stream().allMatch(OF_A_JOB.asMatchPredicate());
    }

    /** Whether a field runs from 0 or 1 with no gap behind each prefix, and to a higher or a lower end from one to the next. */
    static boolean fill(FieldSample field) {
        List<KeyRange> things = field.some(THINGS_LOOKED_AT)
                .sorted()
                .mapToObj(key -> field.sharing(key, false))
                .distinct()
                .toList();
        // The numbers of rows are known at once, and rule most fields out before any value is read.
        if (things.stream().anyMatch(rows -> rows.size() > MOST_PARTS)
                || !growAndShrink(things.stream().map(KeyRange::size).toList())) {
            return false;
        }
        List<Integer> parts = new ArrayList<>();
        int withGaps = 0;
        for (KeyRange rows : things) {
            List<String> values = valuesIn(field, rows);
            if (areNumbered(values)) {
                parts.add(values.size());
            } else if (++withGaps > THINGS_WITH_GAPS) {
                return false;
            }
        }
        int usual = Sampling.commonest(parts.stream()).orElse(0);
        return growAndShrink(parts)
                && parts.stream().filter(count -> count != usual).count() >= FEWEST_UNUSUAL;
    }

    private static boolean growAndShrink(List<Integer> sizes) {
        double[] growth = IntStream.range(1, sizes.size())
                .mapToDouble(at -> (double) sizes.get(at) / sizes.get(at - 1))
                .toArray();
        return Arrays.stream(growth).anyMatch(factor -> factor >= UNEVEN)
                && Arrays.stream(growth).anyMatch(factor -> factor <= 1 / UNEVEN);
    }

    private static List<String> valuesIn(FieldSample field, KeyRange rows) {
        return IntStream.range(rows.from(), rows.to())
                .mapToObj(rank -> field.valueIn(field.sample().index().key(rank)))
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
    }

    private static boolean areNumbered(List<String> values) {
        DoubleSummaryStatistics numbers =
                Arrays.stream(Counting.numbers(values)).summaryStatistics();
        return numbers.getMin() <= 1 && numbers.getMax() - numbers.getMin() + 1 == values.size();
    }
}
