package dev.keyheat.access.internal;

/** Random-looking numbers that are the same in every run and on every JDK. */
public final class SplitMix {
    /** What the SplitMix64 generator adds to its state for each number. */
    public static final long STEP = 0x9E3779B97F4A7C15L;

    private SplitMix() {}

    /** SplitMix64's last step: each bit of the value affects every bit of the result. */
    public static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }
}
