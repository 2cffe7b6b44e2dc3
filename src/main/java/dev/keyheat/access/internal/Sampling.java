package dev.keyheat.access.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looking at a few items in place of all. Every choice is the same in every run. */
public final class Sampling {
    /** A round drops about a third of the values, so after this many a few are left unless their order is unlucky. */
    private static final int MOST_ROUNDS = 16;

    private Sampling() {}

    /** Up to so many items, evenly spaced. */
    public static <T> List<T> spread(List<T> items, int most) {
        int count = Math.min(most, items.size());
        return IntStream.range(0, count)
                .mapToObj(i -> items.get((int) ((2L * i + 1) * items.size() / (2L * count))))
                .toList();
    }

    /**
     * Up to so many numbers of a range, in order, each at random from its own part of it. Even steps could fall in with
     * a pattern in the data, such as the rounds of a fleet.
     */
    public static IntStream scatter(int from, int size, int most) {
        int count = Math.min(size, most);
        SplittableRandom random = new SplittableRandom(from);
        return IntStream.range(0, count).map(i -> from + (int) (((long) i * size + random.nextInt(size)) / count));
    }

    /** The part of some items that pass a test; 0 if there are none. */
    public static <T> double share(List<T> items, Predicate<T> test) {
        int passed = 0;
        for (T item : items) {
            passed += test.test(item) ? 1 : 0;
        }
        return items.isEmpty() ? 0 : (double) passed / items.size();
    }

    /** The value that so large a part of the values lie under; 0 if there are none. */
    public static double quantile(DoubleStream values, double part) {
        double[] all = values.toArray();
        return all.length == 0 ? 0 : select(all, Math.min(all.length - 1, (int) (part * all.length)));
    }

    /** The value that sorting would put at a place. Each round parts the values, and keeps the side that has the place. */
    private static double select(double[] values, int place) {
        int from = 0;
        int last = values.length - 1;
        // No order of values takes much longer than a sort, since the rounds are limited.
        for (int round = 0; from < last && round < MOST_ROUNDS; round++) {
            double pivot = values[(from + last) >>> 1];
            int low = from;
            int high = last;
            while (low <= high) {
                while (Double.compare(values[low], pivot) < 0) {
                    low++;
                }
                while (Double.compare(values[high], pivot) > 0) {
                    high--;
                }
                if (low <= high) {
                    double swapped = values[low];
                    values[low++] = values[high];
                    values[high--] = swapped;
                }
            }
            if (place > high && place < low) {
                return values[place];
            }
            from = place >= low ? low : from;
            last = place <= high ? high : last;
        }
        Arrays.sort(values, from, last + 1);
        return values[place];
    }

    public static double median(DoubleStream values) {
        return quantile(values, 0.5);
    }

    /** How many more of the steps from one value to the next go one way than the other. */
    public static int netSteps(long[] values) {
        return Math.abs(IntStream.range(1, values.length)
                .map(at -> Long.signum(values[at] - values[at - 1]))
                .sum());
    }

    /** The value that comes most often, and of several such the least; none if there are no values. */
    public static <T extends Comparable<T>> Optional<T> commonest(Stream<T> values) {
        return values
                .collect(Collectors.groupingBy(value -> value, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }
}
