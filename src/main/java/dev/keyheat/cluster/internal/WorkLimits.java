package dev.keyheat.cluster.internal;

import java.util.Arrays;

/**
 * How much of a large access's work the replay counts. A tick holds enough requests for chance to even out, but one
 * download can outweigh them all, and would make a calm table look slow wherever it happened to fall. So an access
 * counts in its own tick up to one limit, is spread over its period up to another, and no further. A row that is large
 * again and again is no chance, and counts in full.
 */
public final class WorkLimits {
    /** For a log in which every access is one request. */
    public static final WorkLimits NONE = new WorkLimits(1, 1, new int[0]);

    /** Under these, every access counts in full. */
    public static final WorkLimits UNLIMITED =
            new WorkLimits(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, new int[0]);

    private final double inTick;
    private final double inPeriod;
    private final int[] largeRows;

    /** The limits are in requests. The ranks of the rows that count in full are in order. */
    public WorkLimits(double inTick, double inPeriod, int[] largeRows) {
        this.inTick = inTick;
        this.inPeriod = inPeriod;
        this.largeRows = largeRows.clone();
    }

    /** Of one access's work, the part that falls in its own tick. */
    public double inTick(double work) {
        return Math.min(work, inTick);
    }

    /** As {@link #inTick}, but all of it for a large row: what tells where a tick's work piles up. */
    public double piling(int rank, double work) {
        return work <= inTick || isLargeRow(rank) ? work : inTick;
    }

    /** Of the work of one access to a row, all that counts. */
    public double inPeriod(int rank, double work) {
        return work <= inPeriod || isLargeRow(rank) ? work : inPeriod;
    }

    /** Whether a row is over the limit so often that it counts in full. */
    public boolean isLargeRow(int rank) {
        return Arrays.binarySearch(largeRows, rank) >= 0;
    }
}
