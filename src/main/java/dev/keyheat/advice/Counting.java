package dev.keyheat.advice;

import dev.keyheat.access.RowKey;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** Tells a counter, whose values lie close together, from ids that are made from the clock and lie far apart. */
final class Counting {
    /** Strides, gaps and other prefixes' turns thin a counter out; a snowflake id leaves millions between two. */
    private static final double WIDEST_MEAN_GAP = 3_000;

    private static final int LONGEST_NUMBER = 20;

    private Counting() {}

    /** The values are distinct, and in order. */
    static boolean counts(List<RowKey> values) {
        if (values.size() < 2) {
            return true;
        }
        String all = String.join("", values.stream().map(Span::characters).toList());
        int base = all.matches("\\d*") ? 10 : all.matches("\\p{XDigit}*") ? 16 : all.matches("\\p{Alnum}*") ? 36 : 256;
        RowKey first = values.get(0);
        RowKey last = values.get(values.size() - 1);
        double gap = number(last, base).subtract(number(first, base)).abs().doubleValue() / (values.size() - 1);
        boolean oneNumber = base == 10 ? first.length() <= LONGEST_NUMBER : first.length() <= 8;
        return gap <= WIDEST_MEAN_GAP || (!oneNumber && stepsByOne(values));
    }

    /** A counter with something random behind it: each value is one up from the last, and nearly always in one place. */
    private static boolean stepsByOne(List<RowKey> values) {
        int[] places = IntStream.range(1, values.size())
                .map(i -> {
                    RowKey low = values.get(i - 1);
                    RowKey high = values.get(i);
                    int place = low.sharedLength(high);
                    return place < low.length() && high.byteAt(place) - low.byteAt(place) == 1 ? place : -1;
                })
                .sorted()
                .toArray();
        int usual = places[places.length / 2];
        return usual >= 0
                && IntStream.of(places).filter(place -> place == usual).count() >= 0.8 * places.length;
    }

    private static BigInteger number(RowKey value, int base) {
        return base == 256 || value.length() == 0
                ? new BigInteger(1, value.toBytes())
                : new BigInteger(Span.characters(value), base);
    }
}
