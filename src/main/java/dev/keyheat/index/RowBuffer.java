package dev.keyheat.index;

import java.util.Arrays;
import java.util.function.Consumer;

/** Where one thread collects rows. Each time it is full, it is sorted and stored as a run. */
final class RowBuffer {
    private static final int FIRST_SIZE = 1 << 12;

    private final Storage storage;
    private final int fullSize;
    private final Consumer<Run> runs;
    private final RowSort sort = new RowSort();
    private byte[] bytes = new byte[0];
    private int[] starts = new int[64];
    private int used;
    private int count;

    RowBuffer(Storage storage, int fullSize, Consumer<Run> runs) {
        this.storage = storage;
        this.fullSize = fullSize;
        this.runs = runs;
    }

    /** Makes room for a row, and returns where in {@link #bytes} to write it. {@link #commit} comes next. */
    int reserve(int mostBytes) {
        int needed = Integer.BYTES + mostBytes + Bytes.PADDING;
        if (needed > bytes.length - used || count == starts.length) {
            makeRoom(needed);
        }
        return used + Integer.BYTES;
    }

    byte[] bytes() {
        return bytes;
    }

    /** Keeps the row that was written, up to the given end. */
    void commit(int end) {
        int start = used + Integer.BYTES;
        Bytes.putInt(bytes, used, end - start);
        starts[count++] = start;
        used = end;
    }

    void flush() {
        if (count == 0) {
            return;
        }
        sort.sort(bytes, starts, count);
        Run.Writer run = new Run.Writer(storage);
        run.add(bytes, starts[0], RowSort.lengthOf(bytes, starts[0]), 0);
        for (int i = 1; i < count; i++) {
            write(run, starts[i - 1], starts[i]);
        }
        runs.accept(run.finish());
        used = 0;
        count = 0;
    }

    private void write(Run.Writer run, int previous, int row) {
        int length = RowSort.lengthOf(bytes, row);
        int shorter = Math.min(length, RowSort.lengthOf(bytes, previous));
        run.add(bytes, row, length, Bytes.sharedLength(bytes, previous, bytes, row, shorter));
    }

    private void makeRoom(int needed) {
        if (needed > bytes.length - used && bytes.length >= fullSize) {
            flush();
        }
        if (needed > bytes.length - used) {
            int grown = Math.min(fullSize, Math.max(FIRST_SIZE, 4 * bytes.length));
            bytes = Arrays.copyOf(bytes, Math.max(used + needed, grown));
        }
        if (count == starts.length) {
            starts = Arrays.copyOf(starts, 2 * count);
        }
    }
}
