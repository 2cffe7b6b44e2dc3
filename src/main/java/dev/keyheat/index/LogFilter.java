package dev.keyheat.index;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;

/**
 * Which accesses of a log to keep.
 *
 * @param prefix what a key must start with
 * @param sampleEvery N to keep a seeded random one record in N, each with N times its weight
 */
public record LogFilter(RowKey prefix, TimeRange time, int sampleEvery) {
    public static final LogFilter ALL = new LogFilter(RowKey.EMPTY, new TimeRange(Long.MIN_VALUE, Long.MAX_VALUE), 1);

    public LogFilter {
        if (sampleEvery < 1) {
            throw new IllegalArgumentException("No sample keeps one record in " + sampleEvery);
        }
    }
}
