package dev.keyheat.contrast.internal.change;

import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.KeyRanges;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Tells ids whose traffic follows the newest of them, as with recent orders. They recur, so they look like no counter. */
final class Drift {
    private static final int RECORDS_SAMPLED = 2_000;

    /** Of key order with time. A weaker one is a small part of the traffic moving, and not the row type. */
    private static final double LEAST_CORRELATION = 0.2;

    /** Both sides must reach it, which chance does less than once in a million times. */
    private static final double STANDARD_ERRORS = 3.5;

    /** A sweep of the same ids on both sides leaves half of the earlier accesses below the later side's middle. */
    private static final double LEAST_LEFT_BEHIND = 0.6;

    private Drift() {}

    /** Whether the keys in use rise with time on both sides, and the later side's have gone further. */
    static boolean between(AccessIndex before, KeyRange early, AccessIndex after, KeyRange late) {
        if (early.isEmpty() || late.isEmpty()) {
            return false;
        }
        int[] earlier = sample(before, early);
        int[] later = sample(after, late);
        int middle = before.rankOf(after.key(after.rankAt(later[later.length / 2])));
        long behind = Arrays.stream(earlier)
                .filter(record -> before.rankAt(record) < middle)
                .count();
        return behind >= LEAST_LEFT_BEHIND * earlier.length && rises(before, earlier) && rises(after, later);
    }

    /** In key order. */
    private static int[] sample(AccessIndex index, KeyRange keys) {
        return KeyRanges.someRecords(index, keys, RECORDS_SAMPLED).toArray();
    }

    private static boolean rises(AccessIndex index, int[] records) {
        double[] ranks =
                centred(Arrays.stream(records).mapToDouble(index::rankAt).toArray());
        double[] times = centred(Arrays.stream(records).mapToDouble(index::time).toArray());
        double correlation = dot(ranks, times) / Math.sqrt(dot(ranks, ranks) * dot(times, times));
        return correlation >= Math.max(LEAST_CORRELATION, STANDARD_ERRORS / Math.sqrt(records.length));
    }

    private static double[] centred(double[] values) {
        double mean = Arrays.stream(values).average().orElse(0);
        return Arrays.stream(values).map(value -> value - mean).toArray();
    }

    private static double dot(double[] one, double[] other) {
        return IntStream.range(0, one.length)
                .mapToDouble(at -> one[at] * other[at])
                .sum();
    }
}
