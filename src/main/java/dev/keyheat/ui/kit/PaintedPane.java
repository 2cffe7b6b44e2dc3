package dev.keyheat.ui.kit;

import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.Surface;
import java.util.function.BiConsumer;
import javafx.animation.AnimationTimer;
import javafx.beans.Observable;
import javafx.beans.value.ObservableValue;
import javafx.scene.AccessibleRole;
import javafx.scene.Scene;
import javafx.scene.canvas.Canvas;
import javafx.scene.layout.Region;
import javafx.stage.Window;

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
    private BiConsumer<Surface, Box> painter = (blank, box) -> {};

    public PaintedPane() {
        canvas.setManaged(false);
        getChildren().add(canvas);
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        deviceScale.addListener((scale, before, now) -> repaint());
    }

    /** Sets what is painted into the pane's box, and paints it again whenever one of the causes changes. */
    public PaintedPane paintWith(BiConsumer<Surface, Box> newPainter, Observable... causes) {
        painter = newPainter;
        for (Observable cause : causes) {
            if (cause instanceof ObservableValue<?> value) {
                value.addListener((changed, before, now) -> repaint());
            } else {
                cause.addListener(changed -> repaint());
            }
        }
        repaint();
        return this;
    }

    public void repaint() {
        nextFrame.start();
    }

    /** Paints at once, for a pane that must stay in step with another. */
    public void paintNow() {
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
}
