package dev.keyheat.access.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs long tasks side by side on threads of their own. Unlike a parallel stream, it leaves the common pool to the
 * window's quick work, and none of its tasks is still running when it fails.
 */
public final class Workers {
    private Workers() {}

    /** Runs the tasks numbered from 0 to {@code tasks - 1}, and throws the first failure among them. */
    public static void run(int threads, int tasks, IntConsumer task) {
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Runnable work = () -> {
            try {
                for (int number; failure.get() == null && (number = next.getAndIncrement()) < tasks; ) {
                    task.accept(number);
                }
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
        };
        List<CompletableFuture<Void>> others = new ArrayList<>();
        for (int other = 1; other < Math.min(threads, tasks); other++) {
            others.add(CompletableFuture.runAsync(work, Workers::start));
        }
        work.run();
        others.forEach(CompletableFuture::join);
        if (failure.get() instanceof RuntimeException exception) {
            throw exception;
        } else if (failure.get() instanceof Error error) {
            throw error;
        }
    }

    /** Starts work in the background, on a thread that does not keep the program alive. */
    public static void start(Runnable work) {
        Thread thread = new Thread(work, "keyheat-worker");
        thread.setDaemon(true);
        thread.start();
    }
}
