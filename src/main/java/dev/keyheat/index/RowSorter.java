package dev.keyheat.index;

import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Workers;
import java.util.ArrayList;
import java.util.List;

/**
 * Sorts any number of rows as unsigned bytes, in bounded memory: threads fill buffers, full buffers become sorted runs,
 * and a {@link RunMerge} reads the runs as one. No row may be the start of a longer one.
 */
final class RowSorter implements AutoCloseable {
    private final Budget budget;
    private final Storage storage;
    private final List<RowBuffer> buffers = new ArrayList<>();
    private final List<Run> runs = new ArrayList<>();

    RowSorter(Budget budget) {
        this.budget = budget;
        storage = new Storage(budget);
    }

    /** A buffer for one thread. */
    synchronized RowBuffer buffer() {
        RowBuffer buffer = new RowBuffer(storage, budget.workBytes(), this::add);
        buffers.add(buffer);
        return buffer;
    }

    private synchronized void add(Run run) {
        runs.add(run);
    }

    /** Once all rows are in: few enough runs for one merge, good until {@link #close}. */
    List<Run> finish(Progress progress) {
        Workers.run(
                budget.threads(), buffers.size(), number -> buffers.get(number).flush());
        buffers.clear();
        long cursorBytes = Run.PAGE_BYTES
                + 6L * runs.stream().mapToInt(Run::longestRow).max().orElse(0);
        int mostRuns = (int) Math.max(2, Math.min(RunMerge.MOST_SLICES, budget.workBytes() / cursorBytes));
        while (runs.size() > mostRuns) {
            List<Run> oldest = runs.subList(0, Math.min(mostRuns, runs.size() - mostRuns + 1));
            Run merged = merge(oldest, progress);
            oldest.clear();
            runs.add(merged);
        }
        List<Run> finished = List.copyOf(runs);
        runs.clear();
        return finished;
    }

    private Run merge(List<Run> some, Progress progress) {
        Run.Writer merged = new Run.Writer(storage);
        Steps steps = new Steps(
                progress,
                "Sorting",
                some.stream().mapToLong(run -> run.whole().size()).sum());
        byte[] previous = new byte[0];
        int previousLength = 0;
        RunMerge rows = new RunMerge(some.stream().map(Run::whole).toList());
        for (long done = 0; rows.next(); done++) {
            steps.passed(done);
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
