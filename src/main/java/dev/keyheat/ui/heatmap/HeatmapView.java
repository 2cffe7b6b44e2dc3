package dev.keyheat.ui.heatmap;

import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.Layout;
import dev.keyheat.heatmap.Overlay;
import dev.keyheat.heatmap.Surface;
import dev.keyheat.ui.kit.PaintedPane;
import dev.keyheat.ui.shell.Commands;
import dev.keyheat.ui.state.MapModel;
import dev.keyheat.ui.state.Workspace;
import java.util.Optional;
import javafx.application.Platform;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.layout.StackPane;

/** The heatmap on screen, in layers that change at different rates: the picture, its annotations, and the pointer's. */
final class HeatmapView {
    private static final double MARGIN = 12;

    private final Workspace workspace;
    private final Commands commands;
    private final MapModel model;
    private final StackPane root = new StackPane();
    private Optional<Layout> layout = Optional.empty();
    private Optional<Overlay> overlay = Optional.empty();

    HeatmapView(Workspace workspace, Commands commands) {
        this.workspace = workspace;
        this.commands = commands;
        model = workspace.map();
    }

    Node build() {
        PaintedPane annotations = new PaintedPane().paintWith(this::paintAnnotations, model.annotations());
        PaintedPane picture = new PaintedPane()
                .paintWith(
                        (surface, box) -> {
                            paintPicture(surface, box);
                            annotations.paintNow();
                        },
                        model.onScreen());
        model.onScreen().subscribe((before, now) -> Platform.runLater(picture::paintIfDue));
        Hover hover = new Hover();
        root.getChildren().addAll(picture, annotations, hover.node());
        root.setId("heatmap");
        root.getStyleClass().add("heatmap");
        root.setFocusTraversable(true);
        root.setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        root.setAccessibleHelp("Arrow keys move the selection. A question mark lists all keys.");
        root.setOnKeyPressed(commands::pressOnTheMap);
        new Gestures(this, workspace, hover).listenTo(root);
        model.holdWhile(root.pressedProperty());
        root.addEventHandler(ContextMenuEvent.CONTEXT_MENU_REQUESTED, event -> hover.hide());
        model.heatmap().subscribe(map -> hover.hide());
        model.annotations()
                .subscribe(all -> root.setAccessibleText(layout().flatMap(placed -> all.selection()
                                .map(region -> "Heatmap. Selected: "
                                        + String.join(
                                                ". ",
                                                CellText.of(placed.map(), region)
                                                        .lines())))
                        .orElse("Heatmap of row keys over time. Nothing is selected.")));
        return root;
    }

    void focus() {
        root.requestFocus();
    }

    /** What is on screen, if that is the open log. */
    Optional<Layout> layout() {
        return layout.filter(placed -> model.isOfOpenLog(placed.map()));
    }

    Optional<Overlay> overlay() {
        return overlay;
    }

    private void paintPicture(Surface surface, Box box) {
        // From the pane's size and not the cells', which depends on the labels of the very grid that is asked for.
        model.resize(0.75 * box.width(), box.height() - 130);
        Box bounds = Box.between(MARGIN, MARGIN / 3, box.right() - MARGIN, box.bottom() - MARGIN / 3);
        layout = model.onScreen().getValue().map(map -> new Layout(map, bounds, Layout.Trim.FULL));
        layout.ifPresent(placed -> placed.paint(surface));
        overlay = Optional.empty();
    }

    private void paintAnnotations(Surface surface, Box box) {
        // A picture that is about to be replaced keeps what was drawn over it, so that nothing blinks.
        overlay = layout().map(placed -> new Overlay(placed, model.annotations().getValue()))
                .or(() -> overlay);
        overlay.ifPresent(placed -> placed.paint(surface));
    }
}
