package dev.keyheat.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches bytes eight at a time. Every range runs from {@code from} up to but not including {@code to}. */
final class ByteScan {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

    private ByteScan() {}

    static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    /** Sets the top bit of each byte of the word that equals the value. */
    static long equal(long word, int value) {
        return below(word ^ (ONES * value), 1);
    }

    /** Sets the top bit of each byte of the word that is less than the limit, which is at most 128. */
    static long below(long word, int limit) {
        return ~(((word & LOW_BITS) + ONES * (0x80 - limit)) | word | LOW_BITS);
    }

    /** As {@link #equal} but cheaper, and sure only of the first byte that it marks. */
    private static long firstEqual(long word, int value) {
        long difference = word ^ (ONES * value);
        return (difference - ONES) & ~difference & ~LOW_BITS;
    }

    /** Up to seven bytes and their number as one value, which is 0 only for none. */
    static long pack(byte[] bytes, int from, int length) {
        long packed = 0;
        if (from <= bytes.length - Long.BYTES) {
            packed = word(bytes, from) & ~(-1L << (Byte.SIZE * length));
        } else {
            for (int i = 0; i < length; i++) {
                packed |= (bytes[from + i] & 0xFFL) << (Byte.SIZE * i);
            }
        }
        return packed | (long) length << (Long.SIZE - Byte.SIZE);
    }

    /** Whether the bytes from a place on start with some others. The caller has checked that there are enough. */
    static boolean matches(byte[] bytes, int from, byte[] wanted) {
        int last = wanted.length - Long.BYTES;
        if (last < 0) {
            return pack(bytes, from, wanted.length) == pack(wanted, 0, wanted.length);
        }
        long difference = word(bytes, from + last) ^ word(wanted, last);
        for (int at = 0; at < last; at += Long.BYTES) {
            difference |= word(bytes, from + at) ^ word(wanted, at);
        }
        return difference == 0;
    }

    /** Whether an ASCII character occurs at all. With no way out of its loop, this beats a search that finds none. */
    static boolean contains(byte[] bytes, int from, int to, int value) {
        long found = 0;
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            found |= firstEqual(word(bytes, at), value);
        }
        return found != 0 || indexOf(bytes, at, to, value) < to;
    }

    /** The place in its word of the first byte that a mask marks. */
    static int first(long mask) {
        return Long.numberOfTrailingZeros(mask) >>> 3;
    }

    /** Where an ASCII character first stands, or {@code to}. */
    static int indexOf(byte[] bytes, int from, int to, int value) {
        return indexOfEither(bytes, from, to, value, value);
    }

    static int indexOfEither(byte[] bytes, int from, int to, int one, int other) {
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = word(bytes, at);
            long mask = firstEqual(word, one) | firstEqual(word, other);
            if (mask != 0) {
                return at + first(mask);
            }
        }
        while (at < to && bytes[at] != one && bytes[at] != other) {
            at++;
        }
        return Math.min(at, to);
    }

    static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }

    static int lineEnd(byte[] bytes, int from, int to) {
        return indexOfEither(bytes, from, to, '\n', '\r');
    }

    /** Just past the last line end, or {@code from}. A CR at the very end is passed over, as its LF may yet come. */
    static int afterLastLine(byte[] bytes, int from, int to) {
        int at = to > from && bytes[to - 1] == '\r' ? to - 1 : to;
        while (at > from && !isLineEnd(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    /** Counts line ends: LF, CRLF and a lone CR. */
    static int countLines(byte[] bytes, int from, int to) {
        int lines = 0;
        long returns = 0;
        int at = from;
        for (; at < to - Long.BYTES; at += Long.BYTES) {
            long word = word(bytes, at);
            lines += Long.bitCount(equal(word, '\n'));
            returns |= firstEqual(word, '\r');
        }
        for (int again = from; returns != 0 && again < at; again += Long.BYTES) {
            lines += Long.bitCount(equal(word(bytes, again), '\r') & ~equal(word(bytes, again + 1), '\n'));
        }
        for (; at < to; at++) {
            if (bytes[at] == '\n' || (bytes[at] == '\r' && (at + 1 == to || bytes[at + 1] != '\n'))) {
                lines++;
            }
        }
        return lines;
    }

    /** Passes what can lie before a record: line ends, the NULs left by log rotation, and a joined file's BOM. */
    static int recordStart(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to) {
            if (bytes[at] == 0 || isLineEnd(bytes[at])) {
                at++;
            } else if (bytes[at] == (byte) 0xEF && startsWith(bytes, at, to, "\u00EF\u00BB\u00BF")) {
                at += 3;
            } else {
                break;
            }
        }
        return at;
    }

    /** Whether the range starts with the text, each of whose characters stands for one byte. */
    static boolean startsWith(byte[] bytes, int from, int to, String text) {
        if (to - from < text.length()) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            if (bytes[from + i] != (byte) text.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    static int skipBlanks(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && (bytes[at] == ' ' || bytes[at] == '\t')) {
            at++;
        }
        return at;
    }

    static int skipDigits(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && isDigit(bytes[at])) {
            at++;
        }
        return at;
    }

    static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }

    /** The number that 1 to 18 digits spell, or -1 if the range holds anything else. */
    static long digits(byte[] bytes, int from, int to) {
        if (to <= from || to - from > 18) {
            return -1;
        }
        long number = 0;
        for (int at = from; at < to; at++) {
            if (!isDigit(bytes[at])) {
                return -1;
            }
            number = number * 10 + (bytes[at] - '0');
        }
        return number;
    }

    static String text(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }
}
