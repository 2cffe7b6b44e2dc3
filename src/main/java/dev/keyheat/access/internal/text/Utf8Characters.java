package dev.keyheat.access.internal.text;

/** Finds the characters among bytes that may or may not be text. */
public final class Utf8Characters {
    /** What {@link #codePointAt} gives where no valid character starts. */
    public static final int MALFORMED = -1;

    private Utf8Characters() {}

    /** The character that starts at a place and ends by another, or {@link #MALFORMED}. */
    public static int codePointAt(byte[] buffer, int at, int end) {
        int first = buffer[at] & 0xFF;
        if (first < 0x80) {
            return first;
        }
        int length = Integer.numberOfLeadingZeros(~first << 24);
        if (length < 2 || length > 4 || at + length > end) {
            return MALFORMED;
        }
        int codePoint = first & (0x7F >> length);
        for (int i = 1; i < length; i++) {
            if ((buffer[at + i] & 0xC0) != 0x80) {
                return MALFORMED;
            }
            codePoint = codePoint << 6 | (buffer[at + i] & 0x3F);
        }
        boolean surrogate = codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
        return surrogate || codePoint > Character.MAX_CODE_POINT || length(codePoint) != length ? MALFORMED : codePoint;
    }

    /** How many bytes a character takes. */
    public static int length(int codePoint) {
        return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
    }
}
