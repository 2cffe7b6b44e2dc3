package dev.keyheat.schema.internal.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.keyheat.access.RowKey;

/** Some bytes of a key: from {@code start} up to but not including {@code end}. */
public record Span(int start, int end) {
    /** A character for each byte, so that places in the text are places in the key. */
    public static String characters(RowKey key) {
        return new String(key.toBytes(), ISO_8859_1);
    }

    /** The inverse of {@link #characters}. */
    public static RowKey bytes(String characters) {
        return RowKey.of(characters.getBytes(ISO_8859_1));
    }

    /** The run of digits that holds a byte; empty if that byte is no digit. */
    public static Span digitsAround(RowKey key, int position) {
        if (!isDigit(key, position)) {
            return new Span(position, position);
        }
        int start = position;
        int end = position;
        while (isDigit(key, start - 1)) {
            start--;
        }
        while (isDigit(key, end)) {
            end++;
        }
        return new Span(start, end);
    }

    public int length() {
        return end - start;
    }

    public boolean contains(int position) {
        return position >= start && position < end;
    }

    /** As much of it as the key has. */
    public RowKey of(RowKey key) {
        return key.slice(Math.min(start, key.length()), Math.min(end, key.length()));
    }

    private static boolean isDigit(RowKey key, int position) {
        return position >= 0 && position < key.length() && key.byteAt(position) >= '0' && key.byteAt(position) <= '9';
    }
}
