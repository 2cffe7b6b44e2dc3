package dev.keyheat.access;

import dev.keyheat.access.internal.SplitMix;

/** The public front of {@link SplitMix}, which documents each member. */
public final class Hashes {

    private Hashes() {}

    public static long mix(long value) {
        return SplitMix.mix(value);
    }
}
