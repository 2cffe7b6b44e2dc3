package dev.keyheat.access;

/** Random-looking numbers that are the same in every run and on every JDK. */
public final class Hashes {
    private Hashes() {}

    /** SplitMix64's last step: each bit of the value stirs every bit of the result. */
    public static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }
}
