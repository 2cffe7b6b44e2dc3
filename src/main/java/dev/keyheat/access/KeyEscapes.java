package dev.keyheat.access;

import dev.keyheat.access.internal.text.ByteEscapes;

/** The public front of {@link ByteEscapes}, which documents each member. */
public final class KeyEscapes {

    private KeyEscapes() {}

    public static String encode(byte[] buffer, int offset, int length) {
        return ByteEscapes.encode(buffer, offset, length);
    }

    public static boolean needsEscape(byte[] buffer, int offset, int length) {
        return ByteEscapes.needsEscape(buffer, offset, length);
    }

    public static byte[] decode(String text) {
        return ByteEscapes.decode(text);
    }

    public static int decodeInPlace(byte[] buffer, int offset, int length) {
        return ByteEscapes.decodeInPlace(buffer, offset, length);
    }
}
