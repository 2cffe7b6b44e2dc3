package dev.keyheat.ingest.internal.parquet.pages;

import dev.keyheat.ingest.internal.bytes.RecordBatch;
import dev.keyheat.ingest.internal.bytes.StoredNumber;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Map;

/**
 * How decoded rows lie in a chunk, and a walk over them. The chunk holds {@link ColumnEntries}, one column after another:
 *
 * <pre>
 * texts | their bounds | their levels | each column's first entry | entries | rows
 * </pre>
 */
public final class PackedRows {
    /** The numbers of entries and of rows. */
    private static final int COUNTS = 2;

    private final int[] firstEntries;
    private final int[] nextEntries;
    private byte[] bytes = new byte[0];
    private int[] bounds = new int[0];
    private int[] levels = bounds;
    private int entries;
    private int rows;
    private int entry;

    public PackedRows(int columns) {
        firstEntries = new int[columns];
        nextEntries = new int[columns];
    }

    /** Adds all else to the entries' texts, which are then a chunk. */
    public static void finish(ColumnEntries all, int[] firstEntries, int rows) {
        TextBuffer out = all.texts();
        int length = bytesAfterTexts(all.size(), firstEntries.length);
        int start = out.skip(length);
        ints(out.bytes(), start, length)
                .put(all.bounds(), 0, all.size() + 1)
                .put(all.levels(), 0, all.size())
                .put(firstEntries)
                .put(all.size())
                .put(rows);
    }

    /** Goes to just before a chunk's first row. */
    public void start(byte[] chunk, int length) {
        bytes = chunk;
        IntBuffer counts = ints(chunk, length - Integer.BYTES * COUNTS, Integer.BYTES * COUNTS);
        entries = counts.get();
        rows = counts.get();
        if (bounds.length <= entries) {
            bounds = new int[2 * entries + 1];
            levels = new int[bounds.length];
        }
        int numbers = bytesAfterTexts(entries, firstEntries.length);
        ints(chunk, length - numbers, numbers)
                .get(bounds, 0, entries + 1)
                .get(levels, 0, entries)
                .get(firstEntries);
        goToRow(0);
    }

    private static int bytesAfterTexts(int entries, int columns) {
        return Integer.BYTES * (2 * entries + 1 + columns + COUNTS);
    }

    private static IntBuffer ints(byte[] bytes, int from, int length) {
        return ByteBuffer.wrap(bytes, from, length)
                .order(ByteOrder.nativeOrder())
                .asIntBuffer();
    }

    public int rows() {
        return rows;
    }

    /** Whether no row has a list of several items. */
    public boolean isFlat() {
        return entries == rows * firstEntries.length;
    }

    /** The rows, if they are {@link #isFlat flat}. A null is an empty value there. */
    public RecordBatch batch(Map<Integer, StoredNumber> numbers) {
        return new RecordBatch(bytes, bounds, firstEntries, 1, 0, rows, numbers);
    }

    /** Goes to just before the first row, or before any if they are {@link #isFlat flat}. */
    public void goToRow(int row) {
        for (int column = 0; column < firstEntries.length; column++) {
            nextEntries[column] = firstEntries[column] + row;
        }
    }

    /** Goes back to just before the row whose entries were all passed last. */
    public void goBack() {
        for (int column = 0; column < nextEntries.length; column++) {
            do {
                entry = --nextEntries[column];
            } while (repetition() > 0);
        }
    }

    /** Goes to a column's next entry. */
    public void next(int column) {
        entry = nextEntries[column]++;
    }

    /** Whether the column's next entry belongs to the same row. The first entry of a column never does. */
    public boolean continues() {
        return entry + 1 < entries && levels[entry + 1] > ColumnEntries.HAS_VALUE;
    }

    public int repetition() {
        return levels[entry] >> 1;
    }

    public boolean hasValue() {
        return (levels[entry] & ColumnEntries.HAS_VALUE) != 0;
    }

    public int from() {
        return bounds[entry];
    }

    public int to() {
        return bounds[entry + 1];
    }
}
