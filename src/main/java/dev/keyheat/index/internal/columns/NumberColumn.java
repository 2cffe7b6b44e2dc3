package dev.keyheat.index.internal.columns;

import dev.keyheat.access.internal.ByteWords;
import dev.keyheat.access.internal.Workers;
import dev.keyheat.index.internal.rows.MinMax;
import dev.keyheat.index.internal.storage.ByteBlock;
import dev.keyheat.index.internal.storage.Bytes;
import dev.keyheat.index.internal.storage.Storage;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A number for each record or key, held as its distance from the least in as few bytes as the greatest needs. A column
 * whose numbers are all alike, as when a log does not give them, holds nothing.
 */
public final class NumberColumn {

    /** A block holds 16 million numbers, so that its size in bytes fits in an int. */
    private static final int BLOCK_SHIFT = 24;

    private static final int BLOCK_MASK = (1 << BLOCK_SHIFT) - 1;

    /** The numbers that a writer buffers. It divides the size of a block, so no write spans two. */
    private static final int WRITTEN_AT_ONCE = 1 << 14;

    /** A smaller column is allocated in less time than a thread takes to start. */
    private static final int FEWEST_TO_SHARE = 1 << 18;

    private final long least;
    private final int width;
    private final long mask;
    private final int size;
    private final ByteBlock[] blocks;

    /** All the bytes, in the usual case of one block in the heap, so that a read needs no look-up. */
    private final byte @Nullable [] whole;

    /** A column to be filled by {@link #writerAt}, and read after {@link Storage#finishWriting}. */
    NumberColumn(Storage storage, int size, long least, long greatest) {
        this.least = least;
        this.size = size;
        width = Bytes.widthOf(greatest - least);
        mask = Bytes.maskOf(width);
        blocks = new ByteBlock[width == 0 ? 0 : ((size - 1) >>> BLOCK_SHIFT) + 1];
        for (int block = 0; block < blocks.length; block++) {
            int length = Math.min(BLOCK_MASK + 1, size - (block << BLOCK_SHIFT)) * width;
            blocks[block] = storage.allocate(length + Bytes.PADDING);
            blocks[block].write(length, new byte[Bytes.PADDING], Bytes.PADDING);
        }
        whole = width == 0
                ? new byte[Bytes.PADDING]
                : blocks.length == 1 && blocks[0] instanceof ByteBlock.InMemory block ? block.bytes() : null;
    }

    /** A column for each span. The system is slow to hand out memory that is new to the process, so threads share that. */
    static List<NumberColumn> spanning(Storage storage, int size, List<MinMax> spans, int threads) {
        NumberColumn[] columns = new NumberColumn[spans.size()];
        Workers.run(
                size < FEWEST_TO_SHARE ? 1 : threads,
                columns.length,
                at -> columns[at] = new NumberColumn(
                        storage, size, spans.get(at).least(), spans.get(at).greatest()));
        return List.of(columns);
    }

    int size() {
        return size;
    }

    public long get(int place) {
        long word = whole != null
                ? ByteWords.getLong(whole, place * width)
                : blocks[place >>> BLOCK_SHIFT].getLong((place & BLOCK_MASK) * width);
        return least + (word & mask);
    }

    /** Decodes some neighbouring numbers to the start of an array. */
    public void read(int from, int count, long[] target) {
        if (width == 0) {
            Arrays.fill(target, 0, count, least);
        } else if (whole != null) {
            unpack(whole, from * width, count, target);
        } else {
            unpack(copyOf(from, from + count), 0, count, target);
        }
    }

    /**
     * Lists the places, of some neighbouring ones, whose numbers lie from one value to another, and says how many they are.
     * Every place is written, and one that is not wanted is then overwritten, since a branch would be mispredicted.
     */
    public int select(int from, int to, long lowest, long highest, int[] places) {
        byte[] packed = whole != null ? whole : copyOf(from, to);
        long low = lowest - least;
        long high = highest - least;
        int kept = 0;
        for (int place = from, at = whole != null ? from * width : 0; place < to; place++, at += width) {
            long number = ByteWords.getLong(packed, at) & mask;
            places[kept] = place;
            kept += (int) (~((number - low) | (high - number)) >>> 63);
        }
        return kept;
    }

    /** Decodes the numbers at one or more places, which are in order and near each other, to the start of an array. */
    public void pick(int[] places, int count, long[] target) {
        byte[] packed = whole != null ? whole : copyOf(places[0], places[count - 1] + 1);
        int first = whole != null ? 0 : places[0];
        for (int i = 0; i < count; i++) {
            target[i] = least + (ByteWords.getLong(packed, (places[i] - first) * width) & mask);
        }
    }

    /** Some neighbouring numbers as they are packed, from however many blocks. */
    private byte[] copyOf(int from, int to) {
        byte[] packed = new byte[(to - from) * width + Bytes.PADDING];
        int inBlock = Math.min(to - from, BLOCK_MASK + 1 - (from & BLOCK_MASK));
        blocks[from >>> BLOCK_SHIFT].read((from & BLOCK_MASK) * width, packed, inBlock * width);
        if (from + inBlock < to) {
            System.arraycopy(copyOf(from + inBlock, to), 0, packed, inBlock * width, (to - from - inBlock) * width);
        }
        return packed;
    }

    private void unpack(byte[] packed, int start, int count, long[] target) {
        if (width == 1) {
            unpackBytes(packed, start, count, target);
        } else if (width <= Integer.BYTES) {
            unpackPairs(packed, start, count, target);
        } else {
            for (int i = 0, at = start; i < count; i++, at += width) {
                target[i] = least + (ByteWords.getLong(packed, at) & mask);
            }
        }
    }

    private void unpackBytes(byte[] packed, int start, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = least + (packed[start + i] & 0xFF);
        }
    }

    /** One read, with its one check of the bounds, gives two numbers. */
    private void unpackPairs(byte[] packed, int start, int count, long[] target) {
        int bits = Byte.SIZE * width;
        for (int i = 1, at = start; i < count; i += 2, at += 2 * width) {
            long word = ByteWords.getLong(packed, at);
            target[i - 1] = least + (word & mask);
            target[i] = least + (word >>> bits & mask);
        }
        if (count % 2 == 1) {
            target[count - 1] = least + (ByteWords.getLong(packed, start + (count - 1) * width) & mask);
        }
    }

    private void pack(long[] numbers, int from, int count, byte[] packed, int start) {
        for (int i = 0, at = start; i < count; i++, at += width) {
            ByteWords.putLong(packed, at, numbers[from + i] - least);
        }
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

        /** False where all the column's numbers are alike, and need not be added. */
        boolean holdsAnything() {
            return width > 0;
        }

        void add(long number) {
            ByteWords.putLong(buffer, count * width, number - least);

            if (((start + ++count) & (WRITTEN_AT_ONCE - 1)) == 0) {
                flush();
            }
        }

        /** The first numbers of an array. */
        void addAll(long[] numbers, int length) {
            for (int done = 0; done < length && width > 0; ) {
                int taken = Math.min(length - done, room());
                pack(numbers, done, taken, buffer, count * width);
                done += taken;
                added(taken);
            }
        }

        private int room() {
            return WRITTEN_AT_ONCE - ((start + count) & (WRITTEN_AT_ONCE - 1));
        }

        private void added(int numbers) {
            count += numbers;
            if (room() == WRITTEN_AT_ONCE) {
                flush();
            }
        }

        /** Some neighbouring numbers of another column. Where both pack them alike, their bytes are copied as they are. */
        void addAll(NumberColumn source, int from, int to) {
            byte[] packed = source.whole;
            if (width == 0) {
                return;
            } else if (packed == null || source.width != width || source.least != least) {
                for (int place = from; place < to; place++) {
                    add(source.get(place));
                }
                return;
            }
            for (int place = from; place < to; ) {
                int taken = Math.min(to - place, room());
                System.arraycopy(packed, place * width, buffer, count * width, taken * width);
                place += taken;
                added(taken);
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
