package dev.keyheat.ingest.internal.parquet.pages;

import java.util.Arrays;

/**
 * Decoded entries: the text of each, its repetition level, and whether it has a value. A row has one entry in a column,
 * or one for each item of a list. For one thread at a time.
 */
public final class ColumnEntries {
    /** What an entry takes beside its text: its end and its levels. */
    static final int ENTRY_BYTES = 2 * Integer.BYTES;

    /** The levels of an entry are this bit, and above it the repetition level. */
    static final int HAS_VALUE = 1;

    private final Allowance allowance;
    private final TextBuffer texts;

    /** An entry's text lies between neighbouring bounds. */
    private int[] bounds = {0};

    private int[] levels = new int[0];
    private int size;

    public ColumnEntries(Allowance allowance) {
        this.allowance = allowance;
        texts = new TextBuffer(allowance);
    }

    /** Where the next entry's text goes. */
    public TextBuffer texts() {
        return texts;
    }

    /** Ends the entry whose text is all that has been added since the last. */
    public void end(int repetition, boolean hasValue) {
        makeRoom(1);
        levels[size++] = repetition << 1 | (hasValue ? HAS_VALUE : 0);
        bounds[size] = texts.size();
    }

    /** Ends some rows of one value each, whose texts were added up to the given ends. */
    void endRows(int[] ends, int count) {
        makeRoom(count);
        Arrays.fill(levels, size, size + count, HAS_VALUE);
        System.arraycopy(ends, 0, bounds, size + 1, count);
        size += count;
    }

    /** Adds some rows of one value each, which are words. */
    void addWords(byte[] source, int from, int count) {
        makeRoom(count);
        Arrays.fill(levels, size, size + count, HAS_VALUE);
        int start = texts.size();
        for (int row = 1; row <= count; row++) {
            bounds[size + row] = start + row * Long.BYTES;
        }
        texts.add(source, from, count * Long.BYTES);
        size += count;
    }

    public int size() {
        return size;
    }

    public long bytes() {
        return texts.size() + (long) ENTRY_BYTES * size;
    }

    int[] bounds() {
        return bounds;
    }

    int[] levels() {
        return levels;
    }

    public void clear() {
        size = 0;
        texts.keep(0);
    }

    /** How many entries the first rows have. */
    int entriesOf(int rows) {
        int entry = 0;
        for (int started = 0; entry < size; entry++) {
            if (levels[entry] <= HAS_VALUE && started++ == rows) {
                break;
            }
        }
        return entry;
    }

    /** Moves the first entries to the end of others. */
    void moveTo(ColumnEntries target, int count) {
        int length = bounds[count];
        target.makeRoom(count);
        target.copyFrom(this, 0, count, target.texts.size());
        target.texts.add(texts.bytes(), 0, length);

        int left = size - count;
        size = 0;
        copyFrom(this, count, left, -length);
        System.arraycopy(texts.bytes(), length, texts.bytes(), 0, texts.size() - length);
        texts.keep(texts.size() - length);
    }

    private void copyFrom(ColumnEntries source, int first, int count, int shift) {
        System.arraycopy(source.levels, first, levels, size, count);
        System.arraycopy(source.bounds, first + 1, bounds, size + 1, count);
        for (int bound = size + 1; bound <= size + count; bound++) {
            bounds[bound] += shift;
        }
        size += count;
    }

    private void makeRoom(int more) {
        if (more > levels.length - size) {
            grow(more);
        }
    }

    private void grow(int more) {
        int room = Math.max(size + more, 2 * levels.length);
        allowance.take((long) ENTRY_BYTES * (room - levels.length));
        levels = Arrays.copyOf(levels, room);
        bounds = Arrays.copyOf(bounds, room + 1);
    }
}
