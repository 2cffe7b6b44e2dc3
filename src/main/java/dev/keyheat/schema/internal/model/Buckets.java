package dev.keyheat.schema.internal.model;

import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Tells the values of a salt from other small numbers. */
public final class Buckets {
    /** A bucket's count may miss its share by this many standard deviations. */
    private static final double DEVIATIONS = 4.5;

    private Buckets() {}

    /** Whether some values are numbers from 0 to under the count of buckets, each with about its share. */
    public static boolean areEven(Collection<String> values, long buckets, Encoding encoding) {
        Map<String, Long> counts =
                values.stream().collect(Collectors.groupingBy(value -> value, Collectors.counting()));
        Digits digits = encoding.isBinary() ? Digits.BYTES : Digits.of(List.copyOf(counts.keySet()));
        double share = (double) values.size() / (double) buckets;
        return counts.entrySet().stream().allMatch(bucket -> {
            BigInteger number = digits.read(bucket.getKey(), bucket.getKey().length());
            return number != null
                    && number.compareTo(BigInteger.valueOf(buckets)) < 0
                    && Math.abs(bucket.getValue() - share) <= DEVIATIONS * Math.sqrt(share);
        });
    }
}
