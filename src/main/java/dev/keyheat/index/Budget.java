package dev.keyheat.index;

import dev.keyheat.access.internal.Workers;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/** What all indexes together may take of a heap, and the folder for whatever does not fit. */
final class Budget {
    static final Budget SYSTEM =
            new Budget(Runtime.getRuntime().maxMemory(), Runtime.getRuntime().availableProcessors(), systemFolder());

    private static final int ARRAY_HEADER = 64;

    private final long heap;
    private final int threads;
    private final Path folder;
    private final AtomicLong taken = new AtomicLong();

    Budget(long heap, int threads, Path folder) {
        this.heap = heap;
        this.threads = threads;
        this.folder = folder;
    }

    int threads() {
        return threads;
    }

    Path folder() {
        return folder;
    }

    /** The bytes that each thread may work in, while it sorts or merges. */
    long workBytes() {
        return fitted(heap / 20 / threads);
    }

    /** The most bytes, up to some, that an array can have without wasting part of one of the heap's regions. */
    static long fitted(long bytes) {
        return Math.max(ARRAY_HEADER, Long.highestOneBit(bytes + ARRAY_HEADER) - ARRAY_HEADER);
    }

    /**
     * Takes heap if two fifths of it are not yet taken; the rest is for parsing, replays and the window.
     *
     * @param held what the taker has already: a small index stays in memory beside a large one
     */
    boolean take(long bytes, long held) {
        if (taken.addAndGet(bytes) <= heap / 5 * 2 || held + bytes <= heap / 512) {
            return true;
        }
        giveBack(bytes);
        return false;
    }

    void giveBack(long bytes) {
        taken.addAndGet(-bytes);
    }

    long taken() {
        return taken.get();
    }

    /** On Linux, Java ignores the usual way to move temporary files. */
    private static Path systemFolder() {
        String chosen = System.getProperty("java.io.tmpdir", ".");
        String usual = System.getenv("TMPDIR");
        Path folder = Path.of(chosen.equals("/tmp") && usual != null && !usual.isEmpty() ? usual : chosen);
        Workers.start(() -> SpillFile.removeLeftOvers(folder));
        return folder;
    }
}
