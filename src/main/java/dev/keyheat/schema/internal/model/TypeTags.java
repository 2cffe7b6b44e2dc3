package dev.keyheat.schema.internal.model;

import java.util.Map;

/** The byte that tuple encodings put ahead of a value to say what it is. */
public final class TypeTags {
    /** FoundationDB adds an integer's width in bytes to this. */
    private static final int TUPLE_ZERO = 0x14;

    /** FoundationDB's text, which ends in a zero. */
    private static final int TUPLE_TEXT = 0x02;

    /** HBase's OrderedBytes, by the width of the integer, whose sign is flipped. */
    private static final Map<Integer, Integer> ORDERED_INTEGERS = Map.of(Integer.BYTES, 0x2B, Long.BYTES, 0x2C);

    private TypeTags() {}

    /**
     * Whether a byte is the tag of a value.
     *
     * @param behind the separator that follows the value
     */
    public static boolean tags(int tag, String value, Encoding encoding, String behind) {
        if (!encoding.isBinary()) {
            return tag == TUPLE_TEXT && behind.startsWith("\0");
        }
        return (value.length() <= Long.BYTES && tag == TUPLE_ZERO + value.length() && !value.startsWith("\0"))
                || (tag == ORDERED_INTEGERS.getOrDefault(value.length(), -1) && value.startsWith("\u0080"));
    }
}
