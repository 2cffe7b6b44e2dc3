package dev.keyheat.index.internal.rows;

/** The least and the greatest of some numbers. */
public final class MinMax {
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;

    public long least() {
        return least;
    }

    public long greatest() {
        return greatest;
    }

    public void add(long number) {
        least = Math.min(least, number);
        greatest = Math.max(greatest, number);
    }

    public void add(MinMax other) {
        least = Math.min(least, other.least);
        greatest = Math.max(greatest, other.greatest);
    }
}
