package dev.keyheat.index;

import dev.keyheat.access.Access;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.TimeRange;

/** The totals and extremes of some accesses, counted as they come. They tell how wide each column must be. */
final class Totals {
    /** The least and the greatest of some numbers. */
    static final class Span {
        private long least = Long.MAX_VALUE;
        private long greatest = Long.MIN_VALUE;

        long least() {
            return least;
        }

        long greatest() {
            return greatest;
        }

        void add(long number) {
            least = Math.min(least, number);
            greatest = Math.max(greatest, number);
        }

        void add(Span other) {
            least = Math.min(least, other.least);
            greatest = Math.max(greatest, other.greatest);
        }
    }

    final Span time = new Span();
    final Span count = new Span();
    final Span bytes = new Span();
    final Span latency = new Span();

    private final long[] byOperation = new long[Row.OPERATIONS.length];
    private long accesses;
    private long records;
    private long someTime;
    private long step;
    private int longestKey;
    private boolean hasExtras;

    void add(Access access) {
        if (step != 1) {
            addToStep(access.time());
        }
        records++;
        addAccesses(Row.codeOf(access.operation()), access.count());
        time.add(access.time());
        count.add(access.count());
        bytes.add(access.bytes());
        latency.add(access.latencyMicros());
        longestKey = Math.max(longestKey, access.keyLength());
        hasExtras |= Extras.areIn(access);
    }

    /** Takes in totals that have counted something. */
    void add(Totals other) {
        addToStep(other.someTime);
        step = greatestCommonDivisor(step, other.step);
        records += other.records;
        for (int operation = 0; operation < byOperation.length; operation++) {
            addAccesses(operation, other.byOperation[operation]);
        }
        time.add(other.time);
        count.add(other.count);
        bytes.add(other.bytes);
        latency.add(other.latency);
        longestKey = Math.max(longestKey, other.longestKey);
        hasExtras |= other.hasExtras;
    }

    long records() {
        return records;
    }

    long accesses() {
        return accesses;
    }

    long accesses(int operationCode) {
        return byOperation[operationCode];
    }

    /** From the first access to one millisecond past the last. */
    TimeRange timeRange() {
        return new TimeRange(time.least, time.greatest + 1);
    }

    long clockStep() {
        return Math.max(1, step);
    }

    int longestKey() {
        return longestKey;
    }

    boolean hasExtras() {
        return hasExtras;
    }

    private void addAccesses(int operation, long more) {
        byOperation[operation] += more;
        accesses += more;
        if (accesses < 0) {
            throw new KeyheatException("The log's counts add up to more than 9 quintillion accesses. Check that its"
                    + " count column holds counts, or name another with --count-column.");
        }
    }

    private void addToStep(long moment) {
        if (records > 0 && moment != someTime) {
            step = greatestCommonDivisor(Math.abs(moment - someTime), step);
        }
        someTime = moment;
    }

    private static long greatestCommonDivisor(long first, long second) {
        return second == 0 ? first : greatestCommonDivisor(second, first % second);
    }
}
