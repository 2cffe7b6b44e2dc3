package dev.keyheat.advice;

import dev.keyheat.access.Delimiter;
import dev.keyheat.access.RowKey;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Some bytes of a key: from {@code start} up to but not including {@code end}. */
record Span(int start, int end) {
    /** Where each of a key's segments lies. */
    static List<Span> segments(RowKey key, Delimiter delimiter) {
        byte[] bytes = key.toBytes();
        List<Span> spans = new ArrayList<>();
        int start = delimiter.firstSegmentStart(bytes, 0, bytes.length);
        while (true) {
            int end = delimiter.segmentEnd(bytes, start, bytes.length);
            spans.add(new Span(start, end));
            if (end == bytes.length) {
                return spans;
            }
            start = end + delimiter.length();
        }
    }

    /** The index of the first segment that ends after a byte, or else of the last. */
    static int segmentAt(List<Span> segments, int position) {
        int at = 0;
        while (at < segments.size() - 1 && segments.get(at).end <= position) {
            at++;
        }
        return at;
    }

    /** A character for each byte, so that a pattern's positions are the key's. */
    static String characters(RowKey key) {
        return new String(key.toBytes(), StandardCharsets.ISO_8859_1);
    }

    int length() {
        return end - start;
    }

    boolean contains(int position) {
        return position >= start && position < end;
    }

    /** As much of it as the key has. */
    RowKey of(RowKey key) {
        return key.slice(Math.min(start, key.length()), Math.min(end, key.length()));
    }
}
