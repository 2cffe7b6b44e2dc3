package dev.keyheat.schema.internal.infer;

import dev.keyheat.access.RowKey;
import dev.keyheat.schema.internal.model.Digits;
import dev.keyheat.schema.internal.model.Span;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Tells a counter, whose values lie close together, from ids that are made from the clock and lie far apart. */
public final class Counting {
    /** Strides, gaps and other prefixes' turns thin a counter out; a snowflake id leaves millions between two. */
    private static final double WIDEST_MEAN_GAP = 3_000;

    /** The digits and the bytes of a 64-bit number. A longer value may be a counter with something random behind it. */
    private static final int MOST_DIGITS = 20;

    private static final int MOST_BYTES = 8;

    /** Carries move the step to another place one time in ten. */
    private static final double STEPS_IN_ONE_PLACE = 0.8;

    private Counting() {}

    /** The values are distinct, neighbours among the keys, and in key order. */
    public static boolean counts(List<RowKey> values) {
        if (values.size() < 2) {
            return true;
        }
        List<String> numbers = withoutWord(values.stream().map(Span::characters).toList());
        Digits digits = Digits.of(numbers);
        String first = numbers.get(0);
        double gap = number(numbers.get(numbers.size() - 1), digits)
                        .subtract(number(first, digits))
                        .abs()
                        .doubleValue()
                / (values.size() - 1);
        boolean oneNumber = first.length() <= (digits == Digits.DECIMAL ? MOST_DIGITS : MOST_BYTES);
        return gap <= WIDEST_MEAN_GAP || (!oneNumber && stepsByOne(values));
    }

    /** The numbers in some values that are in key order, behind any word that they share. */
    static double[] numbers(List<String> values) {
        List<String> texts = withoutWord(values);
        Digits digits = Digits.of(texts);
        return texts.stream()
                .mapToDouble(text -> number(text, digits).doubleValue())
                .toArray();
    }

    private static List<String> withoutWord(List<String> texts) {
        int word = Span.bytes(texts.get(0)).sharedLength(Span.bytes(texts.get(texts.size() - 1)));
        while (word > 0 && Character.isDigit(texts.get(0).charAt(word - 1))) {
            word--;
        }
        int skipped = word;
        return texts.stream().map(text -> text.substring(skipped)).toList();
    }

    /** A counter with something random behind it: each value is one up from the last, and nearly always in one place. */
    private static boolean stepsByOne(List<RowKey> values) {
        int[] places = IntStream.range(1, values.size())
                .map(i -> {
                    RowKey low = values.get(i - 1);
                    RowKey high = values.get(i);
                    int place = low.sharedLength(high);
                    boolean both = place < Math.min(low.length(), high.length());
                    return both && high.byteAt(place) - low.byteAt(place) == 1 ? place : -1;
                })
                .sorted()
                .toArray();
        int usual = places[places.length / 2];
        return usual >= 0
                && IntStream.of(places).filter(place -> place == usual).count() >= STEPS_IN_ONE_PLACE * places.length;
    }

    private static BigInteger number(String text, Digits digits) {
        return Objects.requireNonNullElse(digits.read(text, text.length()), BigInteger.ZERO);
    }
}
