package dev.keyheat.access.internal;

import java.util.function.IntPredicate;

/** Binary search over places. A search that runs for every record is written out instead, to spare the call. */
public final class Bisection {

    private Bisection() {}

    /** The first place of a range that passes a test which all later places pass too; the range's end if none does. */
    public static int first(int from, int to, IntPredicate test) {
        int low = from;
        for (int high = to; low < high; ) {
            int middle = (low + high) >>> 1;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
