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
            long mask = equal(word, one) | equal(word, other);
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
        int at = from;
        for (; at < to - Long.BYTES; at += Long.BYTES) {
            long word = word(bytes, at);
            long returns = equal(word, '\r');
            lines += Long.bitCount(equal(word, '\n'));
            if (returns != 0) {
                lines += Long.bitCount(returns & ~equal(word(bytes, at + 1), '\n'));
            }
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
