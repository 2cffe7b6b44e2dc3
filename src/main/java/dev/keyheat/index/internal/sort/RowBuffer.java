package dev.keyheat.index.internal.sort;

import dev.keyheat.access.internal.ByteWords;
import dev.keyheat.index.internal.storage.Bytes;
import dev.keyheat.index.internal.storage.MemoryBudget;
import dev.keyheat.index.internal.storage.Storage;
import java.util.Arrays;
import java.util.function.Consumer;

/** Where one thread collects rows. Each time it is full, it is sorted and stored as a run. */
public final class RowBuffer {

    /** A small log never needs more. */
    private static final int FIRST_SIZE = 1 << 12;

    /** The size of the first runs. A small buffer sorts quickly, and a large one leaves fewer runs to merge. */
    private static final int FIRST_FULL_SIZE = 8 << 20;

    /** The size doubles after this many runs, so a log of some 100 MB a thread keeps the quick, small size. */
    private static final int RUNS_OF_A_SIZE = 12;

    /** Up to 64 MB, so that a very large heap does not go to sort buffers. */
    private static final int MOST_DOUBLINGS = 3;

    private final Storage storage;
    private final long mostBytes;
    private final Consumer<SortedRun> runs;
    private final BufferSort sort = new BufferSort();
    private byte[] bytes = new byte[0];
    private int[] starts = new int[64];
    private int used;
    private int count;
    private int flushes;

    RowBuffer(Storage storage, long mostBytes, Consumer<SortedRun> runs) {
        this.storage = storage;
        this.mostBytes = mostBytes;
        this.runs = runs;
    }

    /** Makes room for a row, and returns where in {@link #bytes} to write it. {@link #commit} comes next. */
    public int reserve(int rowBytes) {
        int needed = Integer.BYTES + rowBytes + Bytes.PADDING;
        if (needed > bytes.length - used || count == starts.length) {
            makeRoom(needed);
        }
        return used + Integer.BYTES;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Keeps the row that was written, up to the given end. */
    public void commit(int end) {
        int start = used + Integer.BYTES;
        ByteWords.putInt(bytes, used, end - start);
        starts[count++] = start;
        used = end;
    }

    void flush() {
        if (count == 0) {
            return;
        }
        SortedRun.Writer run = new SortedRun.Writer(storage);
        sort.sort(bytes, starts, count, run);
        runs.accept(run.finish());
        flushes++;
        used = 0;
        count = 0;
    }

    private void makeRoom(int needed) {
        int doublings = Math.min(MOST_DOUBLINGS, flushes / RUNS_OF_A_SIZE);
        int fullSize = (int) MemoryBudget.arraySize(Math.min(mostBytes, FIRST_FULL_SIZE << doublings));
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
