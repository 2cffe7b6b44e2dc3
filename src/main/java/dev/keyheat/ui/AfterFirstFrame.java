package dev.keyheat.ui;

import java.util.List;
import java.util.concurrent.Executor;
import javafx.animation.PauseTransition;
import javafx.event.ActionEvent;
import javafx.event.Event;
import javafx.event.EventHandler;
import javafx.event.EventType;
import javafx.scene.input.DragEvent;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.stage.Stage;
import javafx.util.Duration;

/**
 * Puts off work until a stage has drawn its first frame. If the user acts before that, the work is done first, so
 * nothing that they do can meet a window that is half built.
 */
final class AfterFirstFrame {
    /** A pointer that only moves needs nothing, and often lies over the window as it opens. */
    private static final List<EventType<?>> ACTS =
            List.of(MouseEvent.MOUSE_PRESSED, KeyEvent.ANY, DragEvent.DRAG_DROPPED, ActionEvent.ACTION);

    /** JavaFX does not say when a frame is on screen. Drawing the first takes up to this long after its layout. */
    private static final Duration DRAWING = Duration.millis(300);

    private final Stage stage;
    private final Runnable work;
    private final EventHandler<Event> onAct = event -> runOnce();
    private final PauseTransition drawing = new PauseTransition(DRAWING);
    private final Runnable onLayout = drawing::play;
    private boolean done;

    private AfterFirstFrame(Stage stage, Runnable work) {
        this.stage = stage;
        this.work = work;
    }

    /** The stage must have its scene by the time that work is given. */
    static Executor of(Stage stage) {
        return work -> new AfterFirstFrame(stage, work).listen();
    }

    private void listen() {
        ACTS.forEach(act -> stage.addEventFilter(act, onAct));
        stage.getScene().addPostLayoutPulseListener(onLayout);
        drawing.setOnFinished(event -> runOnce());
    }

    private void runOnce() {
        if (!done) {
            done = true;
            ACTS.forEach(act -> stage.removeEventFilter(act, onAct));
            stage.getScene().removePostLayoutPulseListener(onLayout);
            work.run();
        }
    }
}
