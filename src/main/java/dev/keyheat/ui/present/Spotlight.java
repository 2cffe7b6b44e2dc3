package dev.keyheat.ui.present;

import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Circle;
import javafx.scene.shape.StrokeType;

/** Dims the whole screen but for a circle around the pointer. */
final class Spotlight {
    private static final double PART_OF_HEIGHT = 0.13;

    /** A ring whose hole is the light, and whose stroke is wide enough to reach every corner. */
    private final Circle ring = new Circle();

    private final Pane layer = new Pane(ring);

    Spotlight(Scene scene, ObservableValue<Boolean> presenting) {
        ring.getStyleClass().add("spotlight");
        ring.setManaged(false);
        ring.setStrokeType(StrokeType.OUTSIDE);
        ring.radiusProperty().bind(scene.heightProperty().multiply(PART_OF_HEIGHT));
        ring.strokeWidthProperty().bind(scene.widthProperty().add(scene.heightProperty()));
        layer.setId("spotlight");
        layer.setMouseTransparent(true);
        presenting.subscribe(now -> layer.setVisible(false));
        scene.addEventFilter(MouseEvent.ANY, event -> {
            if (presenting.getValue()) {
                Point2D pointer = layer.sceneToLocal(event.getSceneX(), event.getSceneY());
                ring.setCenterX(pointer.getX());
                ring.setCenterY(pointer.getY());
            }
        });
    }

    Node node() {
        return layer;
    }

    void toggle() {
        if (ring.getCenterX() == 0 && ring.getCenterY() == 0) {
            ring.setCenterX(layer.getWidth() / 2);
            ring.setCenterY(layer.getHeight() / 2);
        }
        layer.setVisible(!layer.isVisible());
    }
}
