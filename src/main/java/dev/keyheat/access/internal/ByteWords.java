package dev.keyheat.access.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Reads and writes several bytes of an array as one number, the first byte lowest.
 *
 * <p>The assertions also keep these methods too long for Java's first compiler to copy into their callers. Its copies are
 * slow, and the more so on several cores, whereas a call reaches code that the second compiler has long since finished.
 */
public final class ByteWords {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private ByteWords() {}

    public static long getLong(byte[] bytes, int at) {
        assert at >= 0 && at <= bytes.length - Long.BYTES : outside(bytes, at);
        return (long) LONGS.get(bytes, at);
    }

    public static void putLong(byte[] bytes, int at, long value) {
        assert at >= 0 && at <= bytes.length - Long.BYTES : outside(bytes, at);
        LONGS.set(bytes, at, value);
    }

    public static int getInt(byte[] bytes, int at) {
        assert at >= 0 && at <= bytes.length - Integer.BYTES : outside(bytes, at);
        return (int) INTS.get(bytes, at);
    }

    public static void putInt(byte[] bytes, int at, int value) {
        assert at >= 0 && at <= bytes.length - Integer.BYTES : outside(bytes, at);
        INTS.set(bytes, at, value);
    }

    private static String outside(byte[] bytes, int at) {
        return "No whole word starts at " + at + " of " + bytes.length + " bytes";
    }
}
