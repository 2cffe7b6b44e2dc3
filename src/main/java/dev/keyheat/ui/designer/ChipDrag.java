package dev.keyheat.ui.designer;

import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.control.Button;
import javafx.scene.input.MouseEvent;

/** Lets a button be dragged about. A press that hardly moves is still a click. */
final class ChipDrag {
    private static final double LEAST_DISTANCE = 5;

    private final Button chip;
    private final Consumer<Point2D> onDrop;
    private Point2D pressed = Point2D.ZERO;
    private boolean dragging;

    private ChipDrag(Button chip, Consumer<Point2D> onDrop) {
        this.chip = chip;
        this.onDrop = onDrop;
    }

    /** The consumer is told where in the scene the chip was let go. */
    static void install(Button chip, Consumer<Point2D> onDrop) {
        ChipDrag drag = new ChipDrag(chip, onDrop);
        chip.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> drag.pressed = pointOf(event));
        chip.addEventFilter(MouseEvent.MOUSE_DRAGGED, drag::follow);
        chip.addEventFilter(MouseEvent.MOUSE_RELEASED, drag::drop);
    }

    private void follow(MouseEvent event) {
        Point2D moved = pointOf(event).subtract(pressed);
        dragging |= moved.magnitude() >= LEAST_DISTANCE;
        if (dragging) {
            lift(moved, -1);
        }
    }

    private void drop(MouseEvent event) {
        if (dragging) {
            dragging = false;
            chip.disarm();
            lift(Point2D.ZERO, 0);
            event.consume();
            onDrop.accept(pointOf(event));
        }
    }

    private void lift(Point2D offset, double viewOrder) {
        chip.setTranslateX(offset.getX());
        chip.setTranslateY(offset.getY());
        chip.setViewOrder(viewOrder);
        chip.getParent().setViewOrder(viewOrder);
    }

    private static Point2D pointOf(MouseEvent event) {
        return new Point2D(event.getSceneX(), event.getSceneY());
    }
}
