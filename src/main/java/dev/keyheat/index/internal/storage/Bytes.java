package dev.keyheat.index.internal.storage;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Reads and writes byte arrays eight bytes at a time, so each array needs {@link #PADDING} spare bytes at its end. */
public final class Bytes {
    public static final int PADDING = Long.BYTES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private Bytes() {}

    /** Eight bytes, the lowest first. */
    public static long getLong(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    public static void putLong(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    public static int getInt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    public static void putInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    /** Eight bytes as an unsigned number that sorts as they do. */
    public static long word(byte[] bytes, int at) {
        return Long.reverseBytes(getLong(bytes, at));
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
        long difference = getLong(first, firstAt) ^ getLong(second, secondAt);
        while (difference == 0 && at + Long.BYTES < length) {
            at += Long.BYTES;
            difference = getLong(first, firstAt + at) ^ getLong(second, secondAt + at);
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
        putLong(target, at, getLong(source, from));
        if (length > 2 * Long.BYTES) {
            putLong(target, at + Long.BYTES, getLong(source, from + Long.BYTES));
            putLong(target, at + last - Long.BYTES, getLong(source, from + last - Long.BYTES));
        }
        putLong(target, at + last, getLong(source, from + last));
    }

    /** The array itself if it has room for a length and padding, or else a longer copy. */
    public static byte[] withRoom(byte[] bytes, int length) {
        return length + PADDING <= bytes.length
                ? bytes
                : Arrays.copyOf(bytes, Math.max(length + PADDING, 2 * bytes.length));
    }
}
