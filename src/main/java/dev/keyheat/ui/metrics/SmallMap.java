package dev.keyheat.ui.metrics;

import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Layout;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Overlay;
import dev.keyheat.heatmap.Surface;
import dev.keyheat.heatmap.Surface.Anchor;
import dev.keyheat.index.Region;
import dev.keyheat.ui.kit.PaintedPane;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.StackPane;

/** One metric's tile: its name, the value under the pointer, and its cells. It acts as a button. */
final class SmallMap {
    private final Heatmap map;
    private final PaintedPane picture = new PaintedPane();
    private final StackPane tile = new StackPane(picture);
    private Optional<Layout> layout = Optional.empty();
    private Optional<Region> pointed = Optional.empty();
    private Optional<Region> selection = Optional.empty();

    SmallMap(Heatmap map, Consumer<Optional<Region>> onPoint, Runnable onChoose) {
        this.map = map;
        String description = "Show " + map.grid().metric().label() + " in the main heatmap";
        tile.setId("metric-" + map.grid().metric().id());
        tile.getStyleClass().add("tile-button");
        tile.setFocusTraversable(true);
        tile.setAccessibleRole(AccessibleRole.BUTTON);
        tile.setAccessibleText(description);
        Tooltip.install(tile, new Tooltip(description));
        tile.setOnMouseClicked(event -> onChoose.run());
        tile.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER || event.getCode() == KeyCode.SPACE) {
                onChoose.run();
                event.consume();
            }
        });
        picture.paintWith(this::paint);
        picture.setOnMouseMoved(
                event -> onPoint.accept(layout.map(placed -> placed.cellNear(event.getX(), event.getY()))));
        picture.setOnMouseExited(event -> onPoint.accept(Optional.empty()));
    }

    Node node() {
        return tile;
    }

    void point(Optional<Region> cell, Optional<Region> selected) {
        pointed = cell;
        selection = selected;
        picture.repaint();
    }

    private void paint(Surface surface, Box box) {
        Look look = map.look();
        Grid grid = map.grid();
        double value = pointed.map(cell -> grid.value(
                        grid.bands().bandOf(cell.keys().from()),
                        grid.windows().windowOf(cell.time().start())))
                .orElse(grid.hottest());
        String figure = Double.isNaN(value)
                ? "none"
                : (pointed.isPresent() ? "" : "up to ") + grid.metric().brief(value);
        surface.text(
                grid.metric().label(),
                0,
                look.em(0.7),
                Anchor.START,
                look.bold(),
                look.palette().text());
        surface.text(
                figure,
                box.right(),
                look.em(0.7),
                Anchor.END,
                look.regular(),
                look.palette().muted());
        Layout placed = Layout.withoutMargins(map, Box.between(0, look.em(1.7), box.right(), box.bottom()));
        layout = Optional.of(placed);
        placed.paint(surface);
        selection.ifPresent(region -> Overlay.frame(surface, placed, region, 1));
        pointed.ifPresent(cell -> Overlay.frame(surface, placed, cell, 2));
    }
}
