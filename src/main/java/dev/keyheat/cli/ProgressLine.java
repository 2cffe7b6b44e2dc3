package dev.keyheat.cli;

import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Printable;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;

/** One line of a terminal that says how far slow work is. Quick work shows nothing. */
final class ProgressLine implements Progress {
    private static final long FIRST_AFTER = TimeUnit.MILLISECONDS.toNanos(700);
    private static final long EVERY = TimeUnit.MILLISECONDS.toNanos(150);
    private static final int LONGEST_PHASE = 70;

    private final PrintStream err;
    private final boolean enabled;
    private long due = System.nanoTime() + FIRST_AFTER;
    private int shownLength;
    private boolean paused;

    ProgressLine(PrintStream err, boolean enabled) {
        this.err = err;
        this.enabled = enabled;
    }

    @Override
    public boolean isCancelled() {
        return false;
    }

    @Override
    public synchronized void report(String phase, long done, long total) {
        if (!enabled || paused || System.nanoTime() - due < 0) {
            return;
        }
        due = System.nanoTime() + EVERY;
        String shown = Printable.line(phase);
        String text = shown.substring(0, Math.min(shown.length(), LONGEST_PHASE))
                + (total > 0 ? " " + Math.min(100, (long) (100.0 * done / total)) + "%" : "...");
        err.print("\r" + text + " ".repeat(Math.max(0, shownLength - text.length())));
        err.flush();
        shownLength = text.length();
    }

    synchronized void erase() {
        if (shownLength > 0) {
            err.print("\r" + " ".repeat(shownLength) + "\r");
            err.flush();
            shownLength = 0;
        }
    }

    /** Keeps the line out of results that may be going to the same terminal. */
    synchronized void pause() {
        erase();
        paused = true;
    }

    synchronized void resume() {
        paused = false;
    }
}
