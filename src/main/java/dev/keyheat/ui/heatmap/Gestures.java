package dev.keyheat.ui.heatmap;

import dev.keyheat.heatmap.Annotations.Mark;
import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.Layout;
import dev.keyheat.index.Region;
import dev.keyheat.ui.state.Navigation;
import dev.keyheat.ui.state.Place;
import dev.keyheat.ui.state.Workspace;
import java.util.Optional;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;

/** What the mouse does on the heatmap. */
final class Gestures {
    /** Where a button went down, and what was there. */
    private record Press(double x, double y, Layout layout, Region region, Place viewport, boolean pans) {}

    /** One notch of a wheel scrolls about this many pixels, and zooms by {@link #ZOOM_A_NOTCH}. */
    private static final double NOTCH = 40;

    private static final double ZOOM_A_NOTCH = 0.75;
    private static final double DRAG_STARTS = 4;

    private final HeatmapView view;
    private final Workspace workspace;
    private final Navigation navigation;
    private final Hover hover;
    private Optional<Press> press = Optional.empty();
    private boolean dragged;

    /** What was selected before a double click's first click replaced it. */
    private Optional<Region> selectedBefore = Optional.empty();

    Gestures(HeatmapView view, Workspace workspace, Hover hover) {
        this.view = view;
        this.workspace = workspace;
        this.hover = hover;
        navigation = workspace.navigation();
    }

    void listenTo(Node node) {
        node.setOnMouseMoved(event -> {
            hover(event);
            boolean clickable = markAt(event).isPresent()
                    || view.layout()
                            .flatMap(layout -> layout.prefixBoxAt(event.getX(), event.getY()))
                            .isPresent();
            node.setCursor(clickable ? Cursor.HAND : Cursor.DEFAULT);
        });
        node.setOnMouseExited(event -> hover.hide());
        node.setOnMousePressed(event -> {
            node.requestFocus();
            press(event);
        });
        node.setOnMouseDragged(event -> press.ifPresent(from -> drag(from, event)));
        node.setOnMouseReleased(event -> press.ifPresent(from -> release(from, event)));
        node.setOnScroll(this::scroll);
        node.setOnZoom(
                event -> zoomAt(1 / event.getZoomFactor(), 1 / event.getZoomFactor(), event.getX(), event.getY()));
    }

    private void hover(MouseEvent event) {
        view.layout()
                .ifPresent(layout -> layout.regionAt(event.getX(), event.getY())
                        .ifPresentOrElse(
                                region -> hover.show(layout, region, event.getX(), event.getY()), hover::hide));
    }

    private void press(MouseEvent event) {
        if (event.getButton() == MouseButton.BACK) {
            navigation.back();
        }
        boolean pans = event.isShiftDown() || event.getButton() == MouseButton.MIDDLE;
        dragged = false;
        press = view.layout()
                .filter(layout -> pans || event.getButton() == MouseButton.PRIMARY)
                .flatMap(layout -> layout.regionAt(event.getX(), event.getY())
                        .flatMap(region -> navigation
                                .viewport()
                                .getValue()
                                .map(viewport ->
                                        new Press(event.getX(), event.getY(), layout, region, viewport, pans))));
    }

    private void drag(Press from, MouseEvent event) {
        dragged |= Math.hypot(event.getX() - from.x(), event.getY() - from.y()) >= DRAG_STARTS;
        Box cells = from.layout().cells();
        if (dragged && from.pans()) {
            navigation.pan(
                    from.viewport(),
                    (from.x() - event.getX()) / cells.width(),
                    (from.y() - event.getY()) / cells.height());
        } else if (dragged) {
            hover.show(from.layout(), swept(from, event), event.getX(), event.getY());
        }
    }

    private void release(Press from, MouseEvent event) {
        press = Optional.empty();
        if (from.pans() || !workspace.map().isOfOpenLog(from.layout().map())) {
            return;
        }
        Optional<Mark> mark = markAt(event);
        if (dragged) {
            hover.hide();
            navigation.pick(swept(from, event));
        } else if (mark.isPresent()) {
            workspace.map().clickMark(mark.get().number());
        } else if (event.getClickCount() == 2) {
            boolean onCells = from.layout().cells().contains(from.x(), from.y());
            Region target = selectedBefore
                    .filter(region -> onCells && region.overlaps(from.region()))
                    .orElse(from.region());
            navigation.select(target);
            navigation.zoomTo(target);
        } else {
            selectedBefore = navigation
                    .selection()
                    .getValue()
                    .map(Place::region)
                    .filter(region -> !region.equals(from.viewport().region()));
            navigation.pick(from.region());
        }
    }

    private static Region swept(Press from, MouseEvent event) {
        return from.region().span(from.layout().cellNear(event.getX(), event.getY()));
    }

    /** Over the cells the wheel zooms both ways; beside them only the keys, and below them only time. */
    private void scroll(ScrollEvent event) {
        view.layout().map(Layout::cells).ifPresent(cells -> {
            double factor = Math.pow(ZOOM_A_NOTCH, Math.max(-3, Math.min(3, event.getDeltaY() / NOTCH)));
            boolean beside = event.getX() < cells.x() || event.getX() > cells.right();
            zoomAt(beside ? 1 : factor, event.getY() > cells.bottom() ? 1 : factor, event.getX(), event.getY());
        });
        event.consume();
    }

    private void zoomAt(double timeFactor, double keyFactor, double x, double y) {
        view.layout().ifPresent(layout -> {
            // Bands differ in size, so the key under the pointer is not at the pointer's part of the height.
            Region shown = layout.map().grid().region();
            Region cell = layout.cellNear(x, y);
            double across = Math.max(
                    0, Math.min(1, (x - layout.cells().x()) / layout.cells().width()));
            double down = (cell.keys().from()
                            + cell.keys().size() / 2.0
                            - shown.keys().from())
                    / shown.keys().size();
            navigation.zoom(timeFactor, keyFactor, across, down);
        });
    }

    private Optional<Mark> markAt(MouseEvent event) {
        return view.overlay().flatMap(overlay -> overlay.markAt(event.getX(), event.getY()));
    }
}
