package dev.keyheat.access;

import dev.keyheat.access.internal.text.Utf8Characters;

/** The public front of {@link Utf8Characters}, which documents each member. */
public final class Utf8 {
    public static final int MALFORMED = Utf8Characters.MALFORMED;

    private Utf8() {}

    public static int codePointAt(byte[] buffer, int at, int end) {
        return Utf8Characters.codePointAt(buffer, at, end);
    }

    public static int length(int codePoint) {
        return Utf8Characters.length(codePoint);
    }
}
