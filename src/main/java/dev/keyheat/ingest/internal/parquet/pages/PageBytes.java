package dev.keyheat.ingest.internal.parquet.pages;

import dev.keyheat.access.internal.ByteWords;

/** A place in a stretch of a page, which never passes its end. The buffer is padded by an {@link Allowance}. */
final class PageBytes {
    private static final int VARINT_BITS = 7;

    private final byte[] bytes;
    private final int end;
    private int at;

    PageBytes(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        at = from;
        end = to;
    }

    byte[] buffer() {
        return bytes;
    }

    int remaining() {
        return end - at;
    }

    /** Passes so many bytes, and gives the place of the first. */
    int take(long length) {
        if (length < 0 || length > end - at) {
            throw BadParquet.damaged("a page ends before its values do");
        }
        int start = at;
        at += (int) length;
        return start;
    }

    /** Passes so many bytes, and gives them as a stretch of their own. */
    PageBytes slice(long length) {
        int start = take(length);
        return new PageBytes(bytes, start, at);
    }

    /** The same place, to go on from separately. */
    PageBytes copy() {
        return new PageBytes(bytes, at, end);
    }

    int readByte() {
        return bytes[take(1)] & 0xFF;
    }

    int readInt() {
        return (int) ByteWords.getLong(bytes, take(Integer.BYTES));
    }

    long readLong() {
        return ByteWords.getLong(bytes, take(Long.BYTES));
    }

    long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += VARINT_BITS) {
            int next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw BadParquet.damaged("a number in a page has no end");
    }

    long readZigZag() {
        long value = readVarint();
        return (value >>> 1) ^ -(value & 1);
    }

    /** The number of up to 64 bits that starts at a bit of the buffer, among bytes that were taken. */
    long bits(long bit, int width) {
        int first = (int) (bit >>> 3);
        int shift = (int) bit & 7;
        long value = ByteWords.getLong(bytes, first) >>> shift;
        if (shift + width > Long.SIZE) {
            value |= (long) bytes[first + Long.BYTES] << (Long.SIZE - shift);
        }
        return width == Long.SIZE ? value : value & ~(-1L << width);
    }
}
