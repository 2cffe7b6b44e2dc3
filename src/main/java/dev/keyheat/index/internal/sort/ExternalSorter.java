package dev.keyheat.index.internal.sort;

import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Workers;
import dev.keyheat.index.internal.storage.Bytes;
import dev.keyheat.index.internal.storage.MemoryBudget;
import dev.keyheat.index.internal.storage.Storage;
import java.util.ArrayList;
import java.util.List;

/**
 * Sorts any number of rows as unsigned bytes, in bounded memory: threads fill buffers, full buffers become sorted runs,
 * and a {@link RunMerge} reads the runs as one. No row may be the start of a longer one.
 */
public final class ExternalSorter implements AutoCloseable {
    /** A cursor holds a page of two long rows, the current row and the one before, in buffers that grow by doubling. */
    private static final long ROW_COPIES_A_CURSOR = 6;

    private final MemoryBudget budget;
    private final Storage storage;
    private final List<RowBuffer> buffers = new ArrayList<>();
    private final List<SortedRun> runs = new ArrayList<>();

    public ExternalSorter(MemoryBudget budget) {
        this.budget = budget;
        storage = new Storage(budget);
    }

    /** A buffer for one thread. */
    public synchronized RowBuffer buffer() {
        RowBuffer buffer = new RowBuffer(storage, budget.workBytes(), this::add);
        buffers.add(buffer);
        return buffer;
    }

    private synchronized void add(SortedRun run) {
        runs.add(run);
    }

    /** Call it once all rows are in. It gives few enough runs for one merge, which last until {@link #close}. */
    public List<SortedRun> finish(Progress progress) {
        Workers.run(
                budget.threads(), buffers.size(), number -> buffers.get(number).flush());
        buffers.clear();
        long cursorBytes = SortedRun.PAGE_BYTES
                + ROW_COPIES_A_CURSOR
                        * runs.stream().mapToInt(SortedRun::longestRow).max().orElse(0);
        int mostRuns = (int) Math.max(2, Math.min(RunMerge.MOST_SLICES, budget.workBytes() / cursorBytes));
        while (runs.size() > mostRuns) {
            List<SortedRun> oldest = runs.subList(0, Math.min(mostRuns, runs.size() - mostRuns + 1));
            SortedRun merged = merge(oldest, progress);
            oldest.clear();
            runs.add(merged);
        }
        List<SortedRun> finished = List.copyOf(runs);
        runs.clear();
        return finished;
    }

    private SortedRun merge(List<SortedRun> some, Progress progress) {
        SortedRun.Writer merged = new SortedRun.Writer(storage);
        PhaseProgress steps = new PhaseProgress(
                progress,
                "Sorting",
                some.stream().mapToLong(run -> run.whole().size()).sum());
        byte[] previous = new byte[Bytes.PADDING];
        int previousLength = 0;
        RunMerge rows = new RunMerge(some.stream().map(SortedRun::whole).toList());
        for (long done = 0; rows.hasRow(); rows.next(), done++) {
            steps.step(done);
            int shared = Bytes.sharedLength(previous, 0, rows.row(), 0, Math.min(previousLength, rows.length()));
            merged.add(rows.row(), 0, rows.length(), shared);
            previousLength = rows.length();
            previous = Bytes.withRoom(previous, previousLength);
            System.arraycopy(rows.row(), shared, previous, shared, previousLength - shared);
        }
        return merged.finish();
    }

    @Override
    public void close() {
        storage.close();
    }
}
