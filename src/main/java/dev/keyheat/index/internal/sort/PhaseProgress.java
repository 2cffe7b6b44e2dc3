package dev.keyheat.index.internal.sort;

import dev.keyheat.access.Progress;
import java.util.concurrent.atomic.AtomicLong;

/** Reports a phase of many small steps, which threads may share, and stops it when it is cancelled. */
public final class PhaseProgress {

    /** Few enough steps that a cancel is prompt, and enough that reporting costs nothing. */
    private static final int BETWEEN_REPORTS = 1 << 14;

    private final Progress progress;
    private final String phase;
    private final long total;
    private final AtomicLong done = new AtomicLong();

    public PhaseProgress(Progress progress, String phase, long total) {
        this.progress = progress;
        this.phase = phase;
        this.total = total;
        progress.check();
    }

    /** Counts some hundred steps at once. */
    public void steps(int count) {
        long now = done.addAndGet(count);
        if (now % BETWEEN_REPORTS < count) {
            progress.check();
            progress.report(phase, Math.min(total, now), total);
        }
    }

    /** Counts one step. Each thread numbers its own steps consecutively. */
    public void step(long number) {
        if ((number + 1) % BETWEEN_REPORTS == 0) {
            steps(BETWEEN_REPORTS);
        }
    }
}
