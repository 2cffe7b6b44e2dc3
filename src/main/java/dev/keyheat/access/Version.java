package dev.keyheat.access;

import dev.keyheat.access.internal.files.Release;

/** The public front of {@link Release}, which documents each member. */
public final class Version {

    private Version() {}

    public static String number() {
        return Release.number();
    }
}
