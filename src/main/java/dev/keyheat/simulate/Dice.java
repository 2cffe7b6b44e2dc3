package dev.keyheat.simulate;

import dev.keyheat.access.internal.SplitMix;

/** SplitMix64. Written out, and used with {@link StrictMath}, so that a seed gives the same log on every JDK. */
final class Dice {

    private long state;

    Dice(long seed) {
        state = seed;
    }

    /** A random-looking number that follows from two others. */
    static long hash(long seed, long value) {
        return SplitMix.mix(seed + SplitMix.STEP * (value + 1));
    }

    /** A hash as a fraction from 0 up to 1. */
    static double fraction(long hash) {
        return (hash >>> 11) * 0x1.0p-53;
    }

    double fraction() {
        state += SplitMix.STEP;
        return fraction(hash(state, 0));
    }

    int below(int bound) {
        return (int) (fraction() * bound);
    }

    /** The gap between two independent events, in means. */
    double gap() {
        return -StrictMath.log(1 - fraction());
    }

    void shuffle(int[] values) {
        for (int at = values.length - 1; at > 0; at--) {
            int other = below(at + 1);
            int kept = values[at];
            values[at] = values[other];
            values[other] = kept;
        }
    }
}
