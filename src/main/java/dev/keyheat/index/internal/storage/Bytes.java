package dev.keyheat.index.internal.storage;

import dev.keyheat.access.internal.ByteWords;
import java.util.Arrays;

/** Compares and copies byte arrays eight bytes at a time, so each array needs {@link #PADDING} spare bytes at its end. */
public final class Bytes {
    public static final int PADDING = Long.BYTES;

    private Bytes() {}

    /** Eight bytes as an unsigned number that sorts as they do. */
    public static long word(byte[] bytes, int at) {
        return Long.reverseBytes(ByteWords.getLong(bytes, at));
    }

    /** How many bytes an unsigned number needs: none for zero. */
    public static int widthOf(long value) {
        return (Long.SIZE + 7 - Long.numberOfLeadingZeros(value)) >>> 3;
    }

    /** The lowest {@code width} bytes set, for a width from 0 to 8. */
    public static long maskOf(int width) {
        // Two shifts, since Java takes a shift by 64 for a shift by nothing.
        return ~((-1L << (4 * width)) << (4 * width));
    }

    /** How many bytes are alike at the start of two ranges of one length. Nothing past a difference is read but padding. */
    public static int sharedLength(byte[] first, int firstAt, byte[] second, int secondAt, int length) {
        int at = 0;
        long difference = ByteWords.getLong(first, firstAt) ^ ByteWords.getLong(second, secondAt);
        while (difference == 0 && at + Long.BYTES < length) {
            at += Long.BYTES;
            difference = ByteWords.getLong(first, firstAt + at) ^ ByteWords.getLong(second, secondAt + at);
        }
        return Math.min(length, at + (Long.numberOfTrailingZeros(difference) >>> 3));
    }

    /**
     * Copies bytes from one array to another, and may overwrite the padding after them. A few words are much quicker
     * than a call to {@link System#arraycopy}.
     */
    public static void copy(byte[] source, int from, byte[] target, int at, int length) {
        if (length > 4 * Long.BYTES) {
            System.arraycopy(source, from, target, at, length);
            return;
        }
        int last = Math.max(0, length - Long.BYTES);
        ByteWords.putLong(target, at, ByteWords.getLong(source, from));
        if (length > 2 * Long.BYTES) {
            ByteWords.putLong(target, at + Long.BYTES, ByteWords.getLong(source, from + Long.BYTES));
            ByteWords.putLong(target, at + last - Long.BYTES, ByteWords.getLong(source, from + last - Long.BYTES));
        }
        ByteWords.putLong(target, at + last, ByteWords.getLong(source, from + last));
    }

    /** The array itself if it has room for a length and padding, or else a longer copy. */
    public static byte[] withRoom(byte[] bytes, int length) {
        return length + PADDING <= bytes.length
                ? bytes
                : Arrays.copyOf(bytes, Math.max(length + PADDING, 2 * bytes.length));
    }
}
