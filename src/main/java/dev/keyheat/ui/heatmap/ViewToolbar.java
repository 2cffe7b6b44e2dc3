package dev.keyheat.ui.heatmap;

import atlantafx.base.theme.Styles;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.TimeText;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.heatmap.Resolution;
import dev.keyheat.heatmap.internal.FieldTree;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.state.Display;
import dev.keyheat.ui.state.Place;
import dev.keyheat.ui.state.Workspace;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.fxml.FXML;
import javafx.scene.control.MenuButton;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.Slider;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;

/** The controls for metric, grouping, window length, Find and brightness. */
final class ViewToolbar {
    private static final int DEEPEST_OFFERED = 6;

    private final Shell shell;
    private final Workspace workspace;
    private final Display display;
    private final Runnable focusMap;
    private final Job finding;

    @FXML
    private MenuButton metric;

    @FXML
    private MenuButton group;

    @FXML
    private MenuButton window;

    @FXML
    private TextField find;

    @FXML
    private Slider brightness;

    ViewToolbar(Shell shell, Runnable focusMap) {
        this.shell = shell;
        this.focusMap = focusMap;
        workspace = shell.workspace();
        display = workspace.display();
        finding = new Job(shell.dialogs()::failure);
    }

    @FXML
    void initialize() {
        fillOnShowing(metric, this::offerMetrics);
        fillOnShowing(group, this::offerDepths);
        fillOnShowing(window, this::offerWindows);
        metric.textProperty().bind(display.metric().map(Metric::label));
        workspace.map().heatmap().subscribe(map -> map.ifPresent(this::nameBuckets));
        brightness.setMin(-Display.MOST_BRIGHTNESS);
        brightness.setMax(Display.MOST_BRIGHTNESS);
        brightness.valueProperty().bindBidirectional(display.brightness());
        brightness.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2) {
                brightness.setValue(0);
            }
        });
        find.textProperty().subscribe(text -> find.pseudoClassStateChanged(Styles.STATE_DANGER, false));
        find.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                focusMap.run();
            }
        });
        workspace.log().subscribe(log -> finding.cancel());
        workspace.onOtherLog(find::clear);
    }

    void focusFind() {
        find.requestFocus();
        find.selectAll();
    }

    @FXML
    void find() {
        String typed = find.getText();
        KeyStyle style = display.keys().get();
        int after = workspace
                .navigation()
                .selection()
                .getValue()
                .map(place -> place.region().keys().to())
                .orElse(0);
        workspace
                .index()
                .filter(index -> !typed.isEmpty())
                .ifPresent(index -> finding.start(
                        progress -> Finder.find(index, typed, style, after, progress),
                        found -> found.ifPresentOrElse(
                                keys -> {
                                    workspace.navigation().goTo(keys);
                                    workspace
                                            .navigation()
                                            .selection()
                                            .getValue()
                                            .map(Place::region)
                                            .ifPresent(workspace.navigation()::pick);
                                },
                                () -> {
                                    find.pseudoClassStateChanged(Styles.STATE_DANGER, true);
                                    shell.tell("No key holds “" + typed + "”.");
                                })));
    }

    private void nameBuckets(Heatmap map) {
        group.setText(depthName(display.depth().get(), map.grid().index()));
        TimeText times = map.look().times(map.grid());
        long length = map.grid().windows().length();
        window.setText(
                times.clock().hasRates() ? times.length(length) + " windows" : "Windows of " + Figures.whole(length));
    }

    private void offerMetrics(Place place) {
        for (Metric each : Metric.values()) {
            Optional<String> lack = each.lackIn(place.index());
            offer(
                            metric,
                            each.label()
                                    + lack.map(what -> " (the log has no " + what + ")")
                                            .orElse(""),
                            display.metric(),
                            each)
                    .setDisable(lack.isPresent());
        }
    }

    private void offerDepths(Place place) {
        AccessIndex index = place.index();
        int middle = place.region().keys().from() + place.region().keys().size() / 2;
        int deepest = binaryKeys()
                .map(tree -> tree.split(middle).parts().size())
                .orElseGet(() -> index.delimiter().isNone()
                        ? DEEPEST_OFFERED
                        : Math.max(3, index.delimiter().split(index.key(middle)).size()));
        for (int depth = GridSpec.AUTOMATIC; depth <= Math.min(DEEPEST_OFFERED, deepest); depth++) {
            offer(group, depthName(depth, index), display.depth(), depth);
        }
    }

    private void offerWindows(Place place) {
        offer(window, "Automatic", display.window(), (long) GridSpec.AUTOMATIC);
        for (long length : Resolution.windowChoices(place.index(), place.region())) {
            offer(window, display.times(place.index()).length(length), display.window(), length);
        }
    }

    private String depthName(int depth, AccessIndex index) {
        String level = binaryKeys().isPresent() ? "field" : index.delimiter().isNone() ? "character" : "segment";
        return depth == GridSpec.AUTOMATIC ? "Even bands" : "By " + Figures.counted(depth, level);
    }

    /** The tree of the open log's keys if they are binary, and so are grouped by their fields. */
    private Optional<FieldTree> binaryKeys() {
        return workspace
                .map()
                .heatmap()
                .getValue()
                .filter(workspace.map()::isOfOpenLog)
                .map(map -> map.look().words(map.grid()).tree())
                .filter(FieldTree::isBinary);
    }

    /** The choices depend on the viewport, so they are worked out each time the menu opens. */
    private void fillOnShowing(MenuButton menu, Consumer<Place> fill) {
        menu.setOnShowing(event -> {
            menu.getItems().clear();
            workspace.navigation().viewport().getValue().ifPresent(fill);
        });
    }

    private static <T> RadioMenuItem offer(MenuButton menu, String text, ObjectProperty<T> property, T value) {
        RadioMenuItem item = new RadioMenuItem(text);
        item.setSelected(value.equals(property.get()));
        item.setOnAction(event -> property.set(value));
        menu.getItems().add(item);
        return item;
    }
}
