package dev.keyheat.schema.internal.layout;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.schema.internal.model.Span;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Finds a binary id of 64 bits whose upper bits count milliseconds from an epoch of its maker's choosing. Its first bytes
 * stay the same for hours, and would pass for a constant that a new key keeps in front. Only its pace gives it away.
 */
final class Snowflakes {
    /** The bits below the time, as Twitter and Discord have them, and as Instagram does. */
    private static final int[] LOW_BITS = {22, 23};

    private static final int KEYS_TRIED = 60;
    private static final int FURTHEST_START = 32;

    /** An id is made within this many milliseconds of its first access. */
    private static final double USUAL_DELAY = 2_000;

    /** The log must last so many times that, or any number would keep its pace. */
    private static final int DELAYS_IN_A_LOG = 20;

    private static final double AGREEING = 0.85;

    private Snowflakes() {}

    /** Where one starts in each of some values. */
    static OptionalInt start(Values values) {
        int[] keys = Sampling.scatter(0, values.size(), KEYS_TRIED)
                .filter(key -> values.at(key) != null)
                .toArray();
        LongSummaryStatistics times =
                Arrays.stream(keys).mapToLong(values::time).summaryStatistics();
        if (keys.length == 0 || (double) (times.getMax() - times.getMin()) < DELAYS_IN_A_LOG * USUAL_DELAY) {
            return OptionalInt.empty();
        }
        return IntStream.rangeClosed(0, Math.min(FURTHEST_START, values.shortest() - Long.BYTES))
                .filter(start -> Arrays.stream(LOW_BITS).anyMatch(low -> keepsPace(values, keys, start, low)))
                .findFirst();
    }

    private static boolean keepsPace(Values values, int[] keys, int start, int lowBits) {
        double[] epochs = Arrays.stream(keys)
                .mapToDouble(key -> {
                    String text = values.at(key);
                    return text == null || text.length() < start + Long.BYTES
                            ? Double.NaN
                            : (double) (values.time(key)
                                    - (ByteBuffer.wrap(Span.bytes(text).toBytes())
                                                    .getLong(start)
                                            >>> lowBits));
                })
                .toArray();
        double usual = Sampling.median(Arrays.stream(epochs));
        return (double) Arrays.stream(epochs)
                        .filter(epoch -> Math.abs(epoch - usual) < USUAL_DELAY)
                        .count()
                >= AGREEING * keys.length;
    }
}
