package dev.keyheat.ui.kit.internal;

import dev.keyheat.access.Progress;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets brief work that the user waits for have the cores, by stalling long work at its checks for cancellation. Java's
 * thread priorities do nothing on Linux. A stall ends by itself, so work may stall while it holds a lock.
 */
public final class Precedence {
    private volatile long claimEndNanos = System.nanoTime();

    /** Stalls all yielding work for some time from now. For any thread. */
    public void claim(long millis) {
        claimEndNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    }

    /** A progress for work that is to give way. */
    public Progress yielding(Progress progress) {
        return new Progress() {
            @Override
            public boolean isCancelled() {
                long left = claimEndNanos - System.nanoTime();
                if (left > 0) {
                    LockSupport.parkNanos(left);
                }
                return progress.isCancelled();
            }

            @Override
            public void report(String phase, long done, long total) {
                progress.report(phase, done, total);
            }
        };
    }
}
