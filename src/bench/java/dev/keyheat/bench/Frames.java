package dev.keyheat.bench;

import com.sun.javafx.tk.RenderJob;
import com.sun.javafx.tk.Toolkit;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;

/** Watches JavaFX's frames from another thread. */
final class Frames {
    private Frames() {}

    /** Runs something at each frame's start until it returns true, and waits until that frame has been drawn. */
    static void until(BooleanSupplier done) {
        CompletableFuture<Boolean> drawn = new CompletableFuture<>();
        // JavaFX has no public word of a drawn frame. Its renderer takes jobs in order, so one queued after the
        // frame's own tells.
        Runnable afterFrame = () -> {
            var unused = Toolkit.getToolkit().addRenderJob(new RenderJob(() -> drawn.complete(true)));
        };
        Platform.runLater(() -> new AnimationTimer() {
            @Override
            public void handle(long now) {
                if (done.getAsBoolean()) {
                    stop();
                    Platform.runLater(afterFrame);
                }
            }
        }.start());
        drawn.orTimeout(2, TimeUnit.MINUTES).join();
    }

    /** The milliseconds from an action until a frame has been drawn in which its result holds. */
    static double millis(Runnable action, BooleanSupplier result) {
        long start = System.nanoTime();
        Platform.runLater(action);
        until(result);
        return (System.nanoTime() - start) / 1e6;
    }
}
