package dev.keyheat.index;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Reads and writes byte arrays a word at a time. Whatever is read so keeps {@link #PADDING} spare bytes at its end. */
final class Bytes {
    static final int PADDING = Long.BYTES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private Bytes() {}

    /** Eight bytes, the lowest first. */
    static long getLong(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    static void putLong(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    static int getInt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    static void putInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    /** Eight bytes as an unsigned number that sorts as they do. */
    static long word(byte[] bytes, int at) {
        return Long.reverseBytes(getLong(bytes, at));
    }

    /** How many bytes an unsigned number needs: none for zero. */
    static int widthOf(long value) {
        return (Long.SIZE + 7 - Long.numberOfLeadingZeros(value)) >>> 3;
    }

    /** The lowest {@code width} bytes set, for a width from 0 to 8. */
    static long maskOf(int width) {
        // Two shifts, since Java takes a shift by 64 for a shift by nothing.
        return ~((-1L << (4 * width)) << (4 * width));
    }

    /** How many bytes are alike at the start of two ranges of one length. */
    static int sharedLength(byte[] first, int firstAt, byte[] second, int secondAt, int length) {
        int mismatch = Arrays.mismatch(first, firstAt, firstAt + length, second, secondAt, secondAt + length);
        return mismatch < 0 ? length : mismatch;
    }

    /** The array itself if it has room for a length and padding, or else a longer copy. */
    static byte[] withRoom(byte[] bytes, int length) {
        return length + PADDING <= bytes.length
                ? bytes
                : Arrays.copyOf(bytes, Math.max(length + PADDING, 2 * bytes.length));
    }
}
