package dev.keyheat.rekey;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** Finds the entries of any stretch of an array that lie outside given bounds, without visiting the others. */
final class RangeExtremes {
    private static final int BLOCK = 32;

    private final int[] values;
    private final int leaves;

    /** Binary trees over blocks of values, with the root at 1. */
    private final int[] least;

    private final int[] most;

    RangeExtremes(int[] values) {
        this.values = values;
        leaves = 2 * Integer.highestOneBit(values.length / BLOCK + 1);
        least = new int[2 * leaves];
        most = new int[2 * leaves];
        Arrays.fill(least, Integer.MAX_VALUE);
        Arrays.fill(most, Integer.MIN_VALUE);
        for (int at = 0; at < values.length; at++) {
            int leaf = leaves + at / BLOCK;
            least[leaf] = Math.min(least[leaf], values[at]);
            most[leaf] = Math.max(most[leaf], values[at]);
        }
        for (int node = leaves - 1; node > 0; node--) {
            least[node] = Math.min(least[2 * node], least[2 * node + 1]);
            most[node] = Math.max(most[2 * node], most[2 * node + 1]);
        }
    }

    /**
     * Offers each position in {@code [from, to)} whose value is outside {@code [from, to)}, until one is refused.
     *
     * @return false if one was refused
     */
    boolean pointingOutside(int from, int to, IntPredicate taker) {
        return pointingOutside(1, 0, (long) leaves * BLOCK, from, to, taker);
    }

    /** The least and the greatest value from one position up to another. */
    int[] bounds(int from, int to) {
        int[] bounds = {Integer.MAX_VALUE, Integer.MIN_VALUE};
        widen(1, 0, (long) leaves * BLOCK, from, to, bounds);
        return bounds;
    }

    private boolean pointingOutside(int node, long start, long end, int from, int to, IntPredicate taker) {
        if (end <= from || start >= to || (least[node] >= from && most[node] < to)) {
            return true;
        } else if (node < leaves) {
            long middle = (start + end) / 2;
            return pointingOutside(2 * node, start, middle, from, to, taker)
                    && pointingOutside(2 * node + 1, middle, end, from, to, taker);
        }
        for (int at = (int) Math.max(from, start); at < Math.min(to, end); at++) {
            if ((values[at] < from || values[at] >= to) && !taker.test(at)) {
                return false;
            }
        }
        return true;
    }

    private void widen(int node, long start, long end, int from, int to, int[] bounds) {
        if (end <= from || start >= to) {
            return;
        } else if (start >= from && end <= to) {
            bounds[0] = Math.min(bounds[0], least[node]);
            bounds[1] = Math.max(bounds[1], most[node]);
        } else if (node < leaves) {
            widen(2 * node, start, (start + end) / 2, from, to, bounds);
            widen(2 * node + 1, (start + end) / 2, end, from, to, bounds);
        } else {
            for (int at = (int) Math.max(from, start); at < Math.min(to, end); at++) {
                bounds[0] = Math.min(bounds[0], values[at]);
                bounds[1] = Math.max(bounds[1], values[at]);
            }
        }
    }
}
