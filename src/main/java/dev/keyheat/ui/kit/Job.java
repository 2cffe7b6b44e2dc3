package dev.keyheat.ui.kit;

import dev.keyheat.access.Progress;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/**
 * One kind of slow work, of which only the latest request matters. It is driven from the JavaFX thread, and answers on
 * it. A result that is no longer wanted is dropped, and closed if it can be.
 */
public final class Job {
    /** How far the work is; {@code total} is not positive when that is unknown. */
    public record Status(String phase, long done, long total) {
        static final Status STARTING = new Status("", 0, -1);

        /** From 0 to 1, or -1 for a progress bar that only shows activity. */
        public double part() {
            return total > 0 ? Math.min(1, (double) done / total) : -1;
        }
    }

    private static final ExecutorService THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "keyheat-job");
        thread.setDaemon(true);
        return thread;
    });

    /** Ten reports a second are enough to read. Drawn in software, one a frame would take much of a core from the work. */
    private static final Executor REPORTS =
            CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS, Platform::runLater);

    private final Consumer<Throwable> onFailure;
    private final ReadOnlyBooleanWrapper running = new ReadOnlyBooleanWrapper();
    private final ReadOnlyObjectWrapper<Status> status = new ReadOnlyObjectWrapper<>(Status.STARTING);
    private @Nullable Run current;
    private @Nullable Runnable waiting;

    /** With what to do about work that throws; usually {@link Dialogs#failure}. */
    public Job(Consumer<Throwable> onFailure) {
        this.onFailure = onFailure;
    }

    /** Starts work, and cancels whatever this job was doing. */
    public <T> void start(Function<Progress, T> work, Consumer<T> onDone) {
        start(work, onDone, onFailure);
    }

    /** As {@link #start(Function, Consumer)}, with its own answer to a failure. */
    public <T> void start(Function<Progress, T> work, Consumer<T> onDone, Consumer<Throwable> onThisFailure) {
        abandon();
        Run run = new Run();
        current = run;
        status.set(Status.STARTING);
        running.set(true);
        THREADS.execute(() -> {
            try {
                T result = work.apply(run);
                Platform.runLater(() -> finish(run, () -> onDone.accept(result), result));
            } catch (CancellationException cancelled) {
                Platform.runLater(() -> finish(run, () -> {}, null));
            } catch (RuntimeException | Error failure) {
                Platform.runLater(() -> finish(run, () -> onThisFailure.accept(failure), null));
            }
        });
    }

    /** Starts work once the current work has answered, so a stream of requests, as from a drag, still shows results. */
    public <T> void startNext(Function<Progress, T> work, Consumer<T> onDone) {
        if (current == null) {
            start(work, onDone);
        } else {
            waiting = () -> start(work, onDone);
        }
    }

    public void cancel() {
        abandon();
        running.set(false);
    }

    public ReadOnlyBooleanProperty running() {
        return running.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Status> status() {
        return status.getReadOnlyProperty();
    }

    private void abandon() {
        if (current != null) {
            current.cancelled = true;
        }
        current = null;
        waiting = null;
    }

    private void finish(Run run, Runnable answer, @Nullable Object result) {
        if (run.cancelled) {
            close(result);
            return;
        }
        Runnable next = waiting;
        current = null;
        waiting = null;
        try {
            answer.run();
        } finally {
            if (current == null && next != null) {
                next.run();
            }
            running.set(current != null);
        }
    }

    private void close(@Nullable Object result) {
        if (result instanceof AutoCloseable resource) {
            try {
                resource.close();
            } catch (Exception failure) {
                onFailure.accept(failure);
            }
        }
    }

    private final class Run implements Progress {
        private final AtomicBoolean reportPending = new AtomicBoolean();
        private volatile Status latest = Status.STARTING;
        private volatile boolean cancelled;

        @Override
        public boolean isCancelled() {
            return cancelled;
        }

        @Override
        public void report(String phase, long done, long total) {
            latest = new Status(phase, done, total);
            if (!reportPending.getAndSet(true)) {
                REPORTS.execute(() -> {
                    reportPending.set(false);
                    if (current == this) {
                        status.set(latest);
                    }
                });
            }
        }
    }
}
