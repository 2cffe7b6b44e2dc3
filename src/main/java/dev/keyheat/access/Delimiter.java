package dev.keyheat.access;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What separates a key's segments. A leading delimiter starts no segment, so {@code /img/a.png} has two.
 *
 * @param text the separating bytes; empty when keys have no delimiter, and so one segment each
 */
public record Delimiter(RowKey text) {
    public static final Delimiter NONE = new Delimiter(RowKey.EMPTY);

    /** From text in which {@code \xHH} stands for a byte. */
    public static Delimiter of(String escaped) {
        return new Delimiter(RowKey.ofEscaped(escaped));
    }

    /** The delimiter that these keys seem to use. */
    public static Delimiter detect(List<RowKey> sample) {
        return DelimiterDetector.detect(sample);
    }

    public boolean isNone() {
        return text.length() == 0;
    }

    public int length() {
        return text.length();
    }

    public List<RowKey> split(RowKey key) {
        byte[] bytes = key.bytes();
        List<RowKey> segments = new ArrayList<>();
        int start = firstSegmentStart(bytes, 0, bytes.length);
        while (true) {
            int end = segmentEnd(bytes, start, bytes.length);
            segments.add(key.slice(start, end));
            if (end == bytes.length) {
                return segments;
            }
            start = end + length();
        }
    }

    /** The first segments of a key with the delimiter that ends them, or the whole key if it has no more. */
    public RowKey prefix(RowKey key, int depth) {
        byte[] bytes = key.bytes();
        int end = firstSegmentStart(bytes, 0, bytes.length);
        for (int segment = 0; segment < depth && end < bytes.length; segment++) {
            end = Math.min(bytes.length, segmentEnd(bytes, end, bytes.length) + length());
        }
        return key.slice(0, end);
    }

    /** Where the first segment starts, in a key that lies from {@code start} to {@code end} of a buffer. */
    public int firstSegmentStart(byte[] buffer, int start, int end) {
        return standsAt(buffer, start, end) ? start + length() : start;
    }

    /** Where the segment that starts at {@code start} ends: at the next delimiter, or else at {@code end}. */
    public int segmentEnd(byte[] buffer, int start, int end) {
        if (isNone()) {
            return end;
        }
        byte first = text.bytes()[0];
        for (int at = start; at < end; at++) {
            if (buffer[at] == first && (length() == 1 || standsAt(buffer, at, end))) {
                return at;
            }
        }
        return end;
    }

    private boolean standsAt(byte[] buffer, int at, int end) {
        byte[] bytes = text.bytes();
        return bytes.length > 0
                && at + bytes.length <= end
                && buffer[at] == bytes[0]
                && Arrays.equals(buffer, at, at + bytes.length, bytes, 0, bytes.length);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
