package dev.keyheat.index.internal.rows;

import dev.keyheat.access.internal.ByteWords;

/**
 * A key in a form that other bytes can follow without changing its order: a zero ends it, and its own bytes 0 and 1 are
 * written as 1 1 and 1 2. Text stands as it is.
 */
public final class SortableKey {
    private static final byte ESCAPE = 1;
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private SortableKey() {}

    static int mostBytes(int keyLength) {
        return 2 * keyLength + 1;
    }

    /** Writes a key and the zero that ends it, and returns the position after that. */
    static int write(byte[] key, int from, int length, byte[] target, int at) {
        int end = length >= Long.BYTES && copyIfPlain(key, from, length, target, at)
                ? at + length
                : escape(key, from, length, target, at);
        target[end] = 0;
        return end + 1;
    }

    /** Copies a key of a word or more, and says whether it needs no escape. */
    private static boolean copyIfPlain(byte[] key, int from, int length, byte[] target, int at) {
        int last = length - Long.BYTES;
        long found = 0;
        for (int done = 0; ; done = Math.min(last, done + Long.BYTES)) {
            long word = ByteWords.getLong(key, from + done);
            ByteWords.putLong(target, at + done, word);
            found |= below(2, word);
            if (done == last) {
                return found == 0;
            }
        }
    }

    private static int escape(byte[] key, int from, int length, byte[] target, int at) {
        int end = at;
        for (int i = from; i < from + length; i++) {
            boolean escaped = key[i] == 0 || key[i] == ESCAPE;
            if (escaped) {
                target[end++] = ESCAPE;
            }
            target[end++] = (byte) (escaped ? key[i] + 1 : key[i]);
        }
        return end;
    }

    /** Marks the first byte of a word that is under a small limit, and perhaps some after it. */
    private static long below(int limit, long word) {
        return (word - limit * ONES) & ~word & HIGH_BITS;
    }

    /** Where the zero is that ends a key, looking from some place within it. */
    public static int end(byte[] bytes, int from) {
        return firstBelow(1, bytes, from);
    }

    /** Whether a key, which a zero ends at {@code end}, differs from its sortable form. */
    public static boolean hasEscapes(byte[] bytes, int from, int end) {
        return firstBelow(2, bytes, from) < end;
    }

    /** Writes the key itself to the start of a buffer, and returns its length. */
    public static int unescape(byte[] bytes, int from, int end, byte[] target) {
        int length = 0;
        for (int at = from; at < end; at++) {
            target[length++] = bytes[at] == ESCAPE ? (byte) (bytes[++at] - 1) : bytes[at];
        }
        return length;
    }

    /** The first byte under a small limit, of which there must be one, looking at eight at a time. */
    private static int firstBelow(int limit, byte[] bytes, int from) {
        for (int at = from; ; at += Long.BYTES) {
            long found = below(limit, ByteWords.getLong(bytes, at));
            if (found != 0) {
                return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
            }
        }
    }
}
