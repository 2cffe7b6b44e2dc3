package dev.keyheat.rekey;

import dev.keyheat.index.Scratch;
import dev.keyheat.index.Scratch.Ints;
import java.util.function.IntPredicate;

/** Finds the entries of any stretch of an array that lie outside given bounds, without visiting the others. */
final class RangeExtremes {
    private static final int BLOCK = 32;

    private final Ints values;
    private final int leaves;

    /** Binary trees over blocks of values, with the root at 1. */
    private final Ints least;

    private final Ints most;

    RangeExtremes(Ints values, Scratch scratch) {
        this.values = values;
        leaves = 2 * Integer.highestOneBit(values.size() / BLOCK + 1);
        least = scratch.ints(2 * leaves);
        most = scratch.ints(2 * leaves);
        for (int leaf = 0; leaf < leaves; leaf++) {
            int[] bounds = {Integer.MAX_VALUE, Integer.MIN_VALUE};
            widenByValues((long) leaf * BLOCK, Math.min(values.size(), (leaf + 1L) * BLOCK), bounds);
            least.set(leaves + leaf, bounds[0]);
            most.set(leaves + leaf, bounds[1]);
        }
        for (int node = leaves - 1; node > 0; node--) {
            least.set(node, Math.min(least.get(2 * node), least.get(2 * node + 1)));
            most.set(node, Math.max(most.get(2 * node), most.get(2 * node + 1)));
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
        if (end <= from || start >= to || (least.get(node) >= from && most.get(node) < to)) {
            return true;
        } else if (node < leaves) {
            long middle = (start + end) / 2;
            return pointingOutside(2 * node, start, middle, from, to, taker)
                    && pointingOutside(2 * node + 1, middle, end, from, to, taker);
        }
        for (int at = (int) Math.max(from, start); at < Math.min(to, end); at++) {
            if ((values.get(at) < from || values.get(at) >= to) && !taker.test(at)) {
                return false;
            }
        }
        return true;
    }

    private void widen(int node, long start, long end, int from, int to, int[] bounds) {
        if (end <= from || start >= to) {
            return;
        } else if (start >= from && end <= to) {
            bounds[0] = Math.min(bounds[0], least.get(node));
            bounds[1] = Math.max(bounds[1], most.get(node));
        } else if (node < leaves) {
            widen(2 * node, start, (start + end) / 2, from, to, bounds);
            widen(2 * node + 1, (start + end) / 2, end, from, to, bounds);
        } else {
            widenByValues(Math.max(from, start), Math.min(to, end), bounds);
        }
    }

    private void widenByValues(long from, long to, int[] bounds) {
        for (long at = from; at < to; at++) {
            int value = values.get((int) at);
            bounds[0] = Math.min(bounds[0], value);
            bounds[1] = Math.max(bounds[1], value);
        }
    }
}
