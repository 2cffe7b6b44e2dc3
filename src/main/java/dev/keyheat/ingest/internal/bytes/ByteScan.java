package dev.keyheat.ingest.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.internal.ByteWords;

/** Searches bytes eight at a time. Every range runs from {@code from} up to but not including {@code to}. */
public final class ByteScan {
    /** Any number of so many digits fits a long. */
    private static final int MOST_DIGITS = 18;

    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

    private ByteScan() {}

    /** Sets the top bit of each byte of the word that equals the value. */
    public static long equal(long word, int value) {
        return below(word ^ (ONES * value), 1);
    }

    /** Sets the top bit of each byte of the word that is less than the limit, which is at most 128. */
    private static long below(long word, int limit) {
        return ~(((word & LOW_BITS) + ONES * (0x80 - limit)) | word | LOW_BITS);
    }

    /** As {@link #equal} but cheaper, for an ASCII character, and sure only of the first byte that it marks. */
    public static long firstEqual(long word, int value) {
        return ((word ^ (ONES * value)) - ONES) & (~word & ~LOW_BITS);
    }

    /** As {@link #below} but cheaper, and sure only of the first byte that it marks. */
    public static long firstBelow(long word, int limit) {
        return (word - ONES * limit) & (~word & ~LOW_BITS);
    }

    /** Up to seven bytes and their number as one value, which is 0 only for none. */
    public static long pack(byte[] bytes, int from, int length) {
        long packed = 0;
        if (from <= bytes.length - Long.BYTES) {
            packed = ByteWords.getLong(bytes, from) & ~(-1L << (Byte.SIZE * length));
        } else {
            for (int i = 0; i < length; i++) {
                packed |= (bytes[from + i] & 0xFFL) << (Byte.SIZE * i);
            }
        }
        return packed | (long) length << (Long.SIZE - Byte.SIZE);
    }

    /** Whether the bytes from a place on start with some others. The caller has checked that there are enough. */
    public static boolean matches(byte[] bytes, int from, byte[] wanted) {
        int last = wanted.length - Long.BYTES;
        if (last < 0) {
            return pack(bytes, from, wanted.length) == pack(wanted, 0, wanted.length);
        }
        long difference = ByteWords.getLong(bytes, from + last) ^ ByteWords.getLong(wanted, last);
        for (int at = 0; at < last; at += Long.BYTES) {
            difference |= ByteWords.getLong(bytes, from + at) ^ ByteWords.getLong(wanted, at);
        }
        return difference == 0;
    }

    /**
     * Whether an ASCII character occurs at all. Its loop never exits early, which makes it faster than {@link #indexOf}
     * where there is none.
     */
    public static boolean contains(byte[] bytes, int from, int to, int value) {
        int last = to - Long.BYTES;
        if (last < from) {
            return indexOf(bytes, from, to, value) < to;
        }
        long found = firstEqual(ByteWords.getLong(bytes, last), value);
        for (int at = from; at < last; at += Long.BYTES) {
            found |= firstEqual(ByteWords.getLong(bytes, at), value);
        }
        return found != 0;
    }

    /** How often an ASCII character occurs. */
    public static int count(byte[] bytes, int from, int to, int value) {
        int inWords = to - from < WordBlocks.BLOCK_BYTES ? 0 : (to - from) & -Long.BYTES;
        int count = inWords == 0 ? 0 : WordBlocks.ofThisThread().count(bytes, from, to, value);
        for (int at = from + inWords; at < to; at++) {
            count += bytes[at] == value ? 1 : 0;
        }
        return count;
    }

    /** One to eight bytes at the end of a word, with zeros before them and each digit as its value. */
    public static long digitValues(byte[] bytes, int from, int length) {
        return (ByteWords.getLong(bytes, from) ^ (ONES * '0')) << (Long.SIZE - Byte.SIZE * length);
    }

    /** Sets the top bit of each byte of some {@link #digitValues} that was no digit. */
    public static long nonDigits(long values) {
        return ~below(values, 10) & ~LOW_BITS;
    }

    /** The number that some {@link #digitValues} spell. Neighbours are joined into pairs, fours and then all eight. */
    public static long numberOf(long values) {
        long pairs = (values * 10 + (values >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    /** The place in its word of the first byte that a mask marks. */
    public static int first(long mask) {
        return Long.numberOfTrailingZeros(mask) >>> 3;
    }

    /** Where an ASCII character first stands, or {@code to}. */
    public static int indexOf(byte[] bytes, int from, int to, int value) {
        return indexOfEither(bytes, from, to, value, value);
    }

    public static int indexOfEither(byte[] bytes, int from, int to, int one, int other) {
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = ByteWords.getLong(bytes, at);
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

    /** Whether the range starts with the text, each of whose characters stands for one byte. */
    public static boolean startsWith(byte[] bytes, int from, int to, String text) {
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

    /** The quote that closes the one at {@code open}, where a backslash escapes the next byte; or {@code to}. */
    public static int closingQuote(byte[] bytes, int open, int to) {
        int at = indexOfEither(bytes, open + 1, to, '"', '\\');
        while (at < to && bytes[at] == '\\') {
            at = indexOfEither(bytes, at + 2, to, '"', '\\');
        }
        return at;
    }

    public static int skipBlanks(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && (bytes[at] == ' ' || bytes[at] == '\t')) {
            at++;
        }
        return at;
    }

    public static int skipDigits(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && isDigit(bytes[at])) {
            at++;
        }
        return at;
    }

    public static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }

    /** The number that 1 to 18 digits spell, or -1 if the range holds anything else. */
    public static long digits(byte[] bytes, int from, int to) {
        if (to <= from || to - from > MOST_DIGITS) {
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

    public static String text(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }
}
