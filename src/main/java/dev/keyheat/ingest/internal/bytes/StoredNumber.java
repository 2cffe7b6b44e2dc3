package dev.keyheat.ingest.internal.bytes;

/** What a column's values mean where a {@link RecordBatch} holds each as a word of eight bytes, and not as text. */
public sealed interface StoredNumber {
    /** A signed whole number, or the bits of a double. */
    record Amount(boolean floating) implements StoredNumber {
        public double valueOf(long word) {
            return floating ? Double.longBitsToDouble(word) : (double) word;
        }
    }

    /** A count of units since 1970. One that is not in UTC is a time on a wall clock. */
    record Timestamp(long unitsAMilli, boolean utc) implements StoredNumber {
        public long millisOf(long word) {
            return Math.floorDiv(word, unitsAMilli);
        }
    }
}
