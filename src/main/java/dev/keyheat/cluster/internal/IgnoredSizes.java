package dev.keyheat.cluster.internal;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Rows whose bytes count for no work, so that a replay shows what else holds the cluster back. */
public final class IgnoredSizes {
    public static final IgnoredSizes NONE = new IgnoredSizes(IntStream.of());

    private final int[] ranks;

    public IgnoredSizes(IntStream ranks) {
        this.ranks = ranks.sorted().toArray();
    }

    public boolean isEmpty() {
        return ranks.length == 0;
    }

    boolean has(int rank) {
        return Arrays.binarySearch(ranks, rank) >= 0;
    }
}
