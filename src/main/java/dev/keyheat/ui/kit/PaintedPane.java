package dev.keyheat.ui.kit;

import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.Surface;
import java.util.Arrays;
import java.util.function.BiConsumer;
import javafx.animation.AnimationTimer;
import javafx.beans.InvalidationListener;
import javafx.beans.Observable;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.beans.value.WeakChangeListener;
import javafx.scene.AccessibleRole;
import javafx.scene.Scene;
import javafx.scene.canvas.Canvas;
import javafx.scene.layout.Region;
import javafx.stage.Window;
import javafx.util.Subscription;

/** A region that a painter fills through a {@link Surface}. However many things change, it paints once a frame. */
public final class PaintedPane extends Region {
    private final Canvas canvas = new Canvas();
    private final CanvasSurface surface = new CanvasSurface(canvas);
    private final ObservableValue<Number> deviceScale = sceneProperty()
            .flatMap(Scene::windowProperty)
            .flatMap(Window::renderScaleXProperty)
            .orElse(1);
    private final AnimationTimer nextFrame = new AnimationTimer() {
        @Override
        public void handle(long now) {
            paintNow();
        }
    };
    private final ChangeListener<Object> onChange = (cause, before, now) -> repaint();
    private final InvalidationListener onInvalidation = cause -> repaint();

    /** It also holds the causes: a binding that nothing holds is collected, and stops reporting. */
    private Subscription watching = Subscription.EMPTY;

    private BiConsumer<Surface, Box> painter = (blank, box) -> {};

    private boolean due;

    public PaintedPane() {
        canvas.setManaged(false);
        getChildren().add(canvas);
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        deviceScale.addListener((scale, before, now) -> repaint());
    }

    /**
     * Sets what is painted into the pane's box, and paints it again whenever one of the causes changes. A cause does not
     * keep the pane alive: the look lasts as long as the window, and a painter may hold a whole log.
     */
    public PaintedPane paintWith(BiConsumer<Surface, Box> newPainter, Observable... causes) {
        painter = newPainter;
        watching.unsubscribe();
        watching = Subscription.combine(Arrays.stream(causes).map(this::watch).toArray(Subscription[]::new));
        repaint();
        return this;
    }

    /** Paints nothing from now on, and so lets go of whatever the painter held. */
    public void clear() {
        paintWith((blank, box) -> {});
    }

    public void repaint() {
        due = true;
        nextFrame.start();
    }

    /** Does the painting that the next frame would do, so that it is done while that frame is awaited. */
    public void paintIfDue() {
        if (due) {
            paintNow();
        }
    }

    /** Paints at once, for a pane that must stay in step with another. */
    public void paintNow() {
        due = false;
        nextFrame.stop();
        canvas.setWidth(Math.max(0, getWidth() - snappedLeftInset() - snappedRightInset()));
        canvas.setHeight(Math.max(0, getHeight() - snappedTopInset() - snappedBottomInset()));
        canvas.relocate(snappedLeftInset(), snappedTopInset());
        surface.begin(deviceScale.getValue().doubleValue());
        if (canvas.getWidth() > 0 && canvas.getHeight() > 0) {
            painter.accept(surface, new Box(0, 0, canvas.getWidth(), canvas.getHeight()));
        }
    }

    @Override
    public void resize(double width, double height) {
        boolean changed = width != getWidth() || height != getHeight();
        super.resize(width, height);
        if (changed) {
            paintNow();
        }
    }

    private Subscription watch(Observable cause) {
        if (cause instanceof ObservableValue<?> value) {
            ChangeListener<Object> weak = new WeakChangeListener<>(onChange);
            value.addListener(weak);
            return () -> value.removeListener(weak);
        }
        InvalidationListener weak = new WeakInvalidationListener(onInvalidation);
        cause.addListener(weak);
        return () -> cause.removeListener(weak);
    }
}
