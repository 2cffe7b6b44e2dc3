package dev.keyheat.index.internal.summary;

import dev.keyheat.access.Access;
import java.util.Arrays;
import org.HdrHistogram.Histogram;

/**
 * Percentiles of latency, to three digits. Latencies are counted in a plain array, by the leading bits that a histogram
 * would keep, since recording each in the histogram takes several times as long.
 */
final class LatencyCounts {
    private static final int DIGITS = 3;

    /** What a histogram of that many digits keeps of a number. */
    private static final int KEPT_BITS = 11;

    private long[] counts = new long[0];

    void add(long[] micros, long[] weights, int size) {
        long bits = 0;
        for (int i = 0; i < size; i++) {
            bits |= micros[i] == Access.UNKNOWN ? 0 : micros[i];
        }
        makeRoom(bucketOf(bits) + 1);
        count(micros, weights, size);
    }

    private void count(long[] micros, long[] weights, int size) {
        for (int i = 0; i < size; i++) {
            if (micros[i] != Access.UNKNOWN) {
                counts[bucketOf(micros[i])] += weights[i];
            }
        }
    }

    void merge(LatencyCounts other) {
        makeRoom(other.counts.length);
        for (int bucket = 0; bucket < other.counts.length; bucket++) {
            counts[bucket] += other.counts[bucket];
        }
    }

    private void makeRoom(int buckets) {
        if (buckets > counts.length) {
            counts = Arrays.copyOf(counts, buckets);
        }
    }

    /** In microseconds, or {@link Access#UNKNOWN} if no latency was counted. */
    long percentile(double percent) {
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
