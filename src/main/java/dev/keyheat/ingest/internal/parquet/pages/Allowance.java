package dev.keyheat.ingest.internal.parquet.pages;

import dev.keyheat.access.Figures;
import java.util.Arrays;

/** The memory that the reader of one row group may take, so that no file can claim more by what it says. */
public final class Allowance {
    /** A quarter of the heap. The indexes take up to two fifths. */
    public static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 4;

    /** Lets eight bytes be read or written at once at any place, even the last. */
    static final int PADDING = 2 * Long.BYTES;

    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 2 * PADDING;

    private long taken;

    public long taken() {
        return taken;
    }

    void take(long bytes) {
        taken += bytes;
        if (taken > MOST_BYTES) {
            throw BadParquet.overLimit("the pages of one row group need more than a quarter of Java's heap, "
                    + Figures.bytes((double) MOST_BYTES) + " (-Xmx sets it)");
        }
    }

    /** The buffer itself if it has room for so many bytes and their padding, or else a longer copy. */
    byte[] withRoom(byte[] buffer, long length) {
        if (length + PADDING <= buffer.length) {
            return buffer;
        }
        long grown = Math.max(length, buffer.length + (long) buffer.length / 2) + PADDING;
        take(grown > LONGEST_ARRAY ? MOST_BYTES : grown - buffer.length);
        return Arrays.copyOf(buffer, (int) grown);
    }
}
