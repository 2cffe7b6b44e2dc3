package dev.keyheat.ui.shell;

import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.settings.Settings;
import dev.keyheat.ui.shell.Commands.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TabPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;

/** What is on screen while a log is open: toolbar, banner, heatmap, side panes and status bar. */
final class Workbench {
    private record Filling(Slot slot, Supplier<? extends Node> node) {}

    private static final double USUAL_SIDE_WIDTH = 400;

    /** Under this width the toolbar's buttons keep only their icons, which leaves room for its menus' words. */
    private static final double ROOMY_TOOLBAR = 1_180;

    private static final PseudoClass NARROW = PseudoClass.getPseudoClass("narrow");

    private final Settings settings;
    private final Commands commands;
    private final BooleanExpression shown;
    private final StackPane holder = new StackPane();
    private final List<Filling> fillings = new ArrayList<>();
    private final List<SidePane> panes = new ArrayList<>();
    private final BooleanProperty sideOpen;

    @FXML
    private Pane toolbarStart;

    @FXML
    private Pane toolbarMiddle;

    @FXML
    private Pane toolbarEnd;

    @FXML
    private Pane banner;

    @FXML
    private SplitPane split;

    @FXML
    private Pane map;

    @FXML
    private TabPane side;

    @FXML
    private Pane statusStart;

    @FXML
    private Pane statusEnd;

    Workbench(Settings settings, Commands commands, BooleanExpression shown) {
        this.settings = settings;
        this.commands = commands;
        this.shown = shown;
        sideOpen = new SimpleBooleanProperty(settings.get("sideOpen").asBoolean(true));
        commands.add(
                Group.PANES,
                Command.toggle("Side panes", sideOpen).shortcut("Shortcut+B").when(shown));
        shown.addListener((visible, before, now) -> build());
    }

    Node node() {
        return holder;
    }

    void add(Slot slot, Supplier<? extends Node> node) {
        fillings.add(new Filling(slot, node));
    }

    SidePane addPane(String title, String description, Supplier<? extends Node> content) {
        SidePane pane = new SidePane(title, description, content, shown.and(sideOpen), () -> {
            build();
            sideOpen.set(true);
        });
        panes.add(pane);
        commands.add(
                Group.PANES,
                Command.of(title + " pane", () -> focus(pane))
                        .shortcut("Shortcut+" + panes.size())
                        .when(shown));
        return pane;
    }

    private void focus(SidePane pane) {
        pane.show();
        side.requestFocus();
    }

    private void build() {
        if (!holder.getChildren().isEmpty()) {
            return;
        }
        holder.getChildren().add(Fxml.load(this));
        fillings.forEach(filling ->
                container(filling.slot()).getChildren().add(filling.node().get()));
        holder.widthProperty()
                .subscribe(width ->
                        toolbarStart.getParent().pseudoClassStateChanged(NARROW, width.doubleValue() < ROOMY_TOOLBAR));
        panes.forEach(pane -> side.getTabs().add(pane.tab()));
        sideOpen.addListener((open, before, now) -> {
            settings.put("sideOpen", now);
            placeSide();
        });
        placeSide();
        split.widthProperty().subscribe((before, now) -> Platform.runLater(this::placeDivider));
        split.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> {
            if (sideOpen.get() && side.getWidth() > 0 && !event.isStillSincePress()) {
                settings.put("sideWidth", Math.rint(side.getWidth()));
            }
        });
        Platform.runLater(() -> map.getChildren().stream().findFirst().ifPresent(Node::requestFocus));
    }

    private void placeSide() {
        split.getItems().remove(side);
        if (sideOpen.get()) {
            split.getItems().add(side);
            placeDivider();
        }
    }

    /** The side panes keep their width as the window's changes. */
    private void placeDivider() {
        double width = holder.getScene().getWidth();
        double usual = Math.max(USUAL_SIDE_WIDTH, width / 4);
        split.setDividerPosition(0, Math.max(0.4, 1 - settings.get("sideWidth").asDouble(usual) / width));
    }

    private Pane container(Slot slot) {
        return switch (slot) {
            case TOOLBAR_START -> toolbarStart;
            case TOOLBAR_MIDDLE -> toolbarMiddle;
            case TOOLBAR_END -> toolbarEnd;
            case BANNER -> banner;
            case MAP -> map;

            case STATUS_START -> statusStart;
            case STATUS_END -> statusEnd;
            case WELCOME, COVER -> throw new IllegalArgumentException(slot + " lies outside the workbench");
        };
    }
}
