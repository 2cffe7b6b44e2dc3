package dev.keyheat.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.AccessSource;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.ui.state.Workspace;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import javafx.application.Platform;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.testfx.api.FxToolkit;

/** A test of a view model. It has the JavaFX thread, on which jobs answer, and a workspace, but no window. */
@UsesJavaFx
public abstract class ModelTest {
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);

    /** The failures reported so far. A test takes out those that it expects; any that are left fail it. */
    protected final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();

    protected final Workspace workspace = new Workspace(failures::add);

    @BeforeAll
    protected static void startJavaFx() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
    }

    @AfterEach
    protected void closeWorkspace() {
        act(workspace::close);
        assertThat(failures).isEmpty();
    }

    /** Opens a source, and waits for its heatmap. */
    protected AccessIndex open(AccessSource source) {
        Optional<AccessIndex> before = read(workspace::index);
        act(() -> workspace.open(source));
        await(
                "the log",
                () -> !workspace.index().equals(before) && workspace.map().isCurrent());
        return read(workspace::index).orElseThrow();
    }

    /** Does something on the JavaFX thread. */
    protected static void act(Runnable action) {
        read(() -> {
            action.run();
            return true;
        });
    }

    /** Works something out on the JavaFX thread. */
    protected static <T> T read(Callable<T> value) {
        FutureTask<T> task = new FutureTask<>(value);
        Platform.runLater(task);
        try {
            return task.get(PATIENCE_NANOS, TimeUnit.NANOSECONDS);
        } catch (ExecutionException failure) {
            throw new AssertionError(failure.getCause());
        } catch (InterruptedException | TimeoutException stopped) {
            throw new AssertionError("The JavaFX thread did not answer", stopped);
        }
    }

    /** Waits until a condition, which is checked on the JavaFX thread, holds. */
    protected void await(String what, Callable<Boolean> condition) {
        for (long start = System.nanoTime(); !read(condition); LockSupport.parkNanos(1_000_000)) {
            assertThat(System.nanoTime() - start)
                    .withFailMessage("Gave up waiting for %s. Failures: %s", what, failures)
                    .isLessThan(PATIENCE_NANOS);
        }
    }
}
