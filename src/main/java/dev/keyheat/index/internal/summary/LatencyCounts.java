package dev.keyheat.index.internal.summary;

import dev.keyheat.access.Access;
import org.HdrHistogram.Histogram;

/**
 * Percentiles of latency, to three digits. Latencies are counted in a plain array, by the leading bits that a histogram
 * would keep, since recording each in the histogram takes several times as long.
 */
public final class LatencyCounts {
    private static final int DIGITS = 3;

    /** What a histogram of that many digits keeps of a number. */
    private static final int KEPT_BITS = 11;

    private final long[] counts;

    /** For latencies up to the given one. */
    public LatencyCounts(long longestMicros) {
        counts = new long[bucketOf(Math.max(0, longestMicros)) + 1];
    }

    public void add(long[] micros, long[] weights, int size) {
        for (int i = 0; i < size; i++) {
            if (micros[i] != Access.UNKNOWN) {
                counts[bucketOf(micros[i])] += weights[i];
            }
        }
    }

    /** Adds counts that were made for the same longest latency. */
    public void merge(LatencyCounts other) {
        for (int bucket = 0; bucket < counts.length; bucket++) {
            counts[bucket] += other.counts[bucket];
        }
    }

    /** In microseconds, or {@link Access#UNKNOWN} if no latency was counted. */
    public long percentile(double percent) {
        Histogram histogram = new Histogram(DIGITS);
        for (int bucket = 0; bucket < counts.length; bucket++) {
            if (counts[bucket] > 0) {
                histogram.recordValueWithCount(leastIn(bucket), counts[bucket]);
            }
        }
        return histogram.getTotalCount() == 0
                ? Access.UNKNOWN
                : histogram.medianEquivalentValue(histogram.getValueAtPercentile(percent));
    }

    private static int bucketOf(long micros) {
        int dropped = Long.SIZE - KEPT_BITS - Long.numberOfLeadingZeros(micros | (1 << (KEPT_BITS - 1)));
        return (dropped << KEPT_BITS) + (int) (micros >>> dropped);
    }

    private static long leastIn(int bucket) {
        return (long) (bucket & ((1 << KEPT_BITS) - 1)) << (bucket >>> KEPT_BITS);
    }
}
