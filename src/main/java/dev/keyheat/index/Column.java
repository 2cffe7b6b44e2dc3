package dev.keyheat.index;

/**
 * A number for each record or key, held as its distance from the least in as few bytes as the greatest needs. A column
 * whose numbers are all alike, as when a log does not give them, holds nothing.
 */
final class Column {
    private static final int BLOCK_SHIFT = 22;
    private static final int BLOCK_MASK = (1 << BLOCK_SHIFT) - 1;
    private static final int WRITTEN_AT_ONCE = 1 << 14;

    private final long least;
    private final int width;
    private final long mask;
    private final int size;
    private final Slab[] blocks;

    /** A column to be filled by {@link #writerAt}, and read once its storage is published. */
    Column(Storage storage, int size, long least, long greatest) {
        this.least = least;
        this.size = size;
        width = Bytes.widthOf(greatest - least);
        mask = Bytes.maskOf(width);
        blocks = new Slab[width == 0 ? 0 : ((size - 1) >>> BLOCK_SHIFT) + 1];
        for (int block = 0; block < blocks.length; block++) {
            int length = Math.min(BLOCK_MASK + 1, size - (block << BLOCK_SHIFT)) * width;
            blocks[block] = storage.slab(length + Bytes.PADDING);
            blocks[block].write(length, new byte[Bytes.PADDING], Bytes.PADDING);
        }
    }

    long get(int place) {
        return width == 0
                ? least
                : least + (blocks[place >>> BLOCK_SHIFT].getLong((place & BLOCK_MASK) * width) & mask);
    }

    /** Fills the column from some place on. Each thread that fills a part has its own. */
    Writer writerAt(int place) {
        return new Writer(place);
    }

    /** Takes numbers in order, and must be flushed after the last. */
    final class Writer {
        private final byte[] buffer = new byte[Math.min(size, WRITTEN_AT_ONCE) * width + Bytes.PADDING];
        private int start;
        private int count;

        private Writer(int start) {
            this.start = start;
        }

        void add(long number) {
            Bytes.putLong(buffer, count * width, number - least);
            // A block ends at one of these places, so no write crosses into the next.
            if (((start + ++count) & (WRITTEN_AT_ONCE - 1)) == 0) {
                flush();
            }
        }

        void flush() {
            if (count * width > 0) {
                blocks[start >>> BLOCK_SHIFT].write((start & BLOCK_MASK) * width, buffer, count * width);
            }
            start += count;
            count = 0;
        }
    }
}
