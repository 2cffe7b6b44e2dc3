package dev.keyheat.ui.metrics;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Progress;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.index.Region;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.state.Workspace;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.RowConstraints;
import javafx.scene.layout.VBox;

/** Every metric that the log has, over the same cells. Pointing at a cell in one map shows its value in all. */
final class SmallMaps {
    private final Workspace workspace;
    private final BooleanProperty shown;
    private final Job job;
    private final ObjectProperty<Optional<Region>> pointed = new SimpleObjectProperty<>(Optional.empty());
    private final GridPane tiles = new GridPane();
    private final Label lacking = Controls.paragraph("", "text-muted");
    private final VBox root = new VBox(tiles, lacking);
    private List<SmallMap> maps = List.of();

    SmallMaps(Shell shell, BooleanProperty shown) {
        this.shown = shown;
        workspace = shell.workspace();
        job = new Job(shell.dialogs()::failure);
        root.setId("small-maps");
        root.getStyleClass().add("small-maps");
        tiles.getStyleClass().add("tiles");
        VBox.setVgrow(tiles, Priority.ALWAYS);
        Controls.showWhile(root, shown);
        shown.subscribe(now -> update());
        workspace.map().heatmap().subscribe(map -> update());
        pointed.subscribe(cell -> point());
        workspace.map().annotations().subscribe(annotations -> point());
    }

    Node node() {
        return root;
    }

    private void update() {
        workspace
                .map()
                .heatmap()
                .getValue()
                .filter(main -> shown.get())
                .ifPresentOrElse(
                        main -> {
                            double brightness = workspace.display().brightness().get();
                            job.start(progress -> allOf(main, brightness, progress), this::show);
                        },
                        this::clear);
    }

    private void clear() {
        job.cancel();
        maps = List.of();
        tiles.getChildren().clear();
    }

    private static List<Heatmap> allOf(Heatmap main, double brightness, Progress progress) {
        Grid grid = main.grid();
        return Arrays.stream(Metric.values())
                .filter(metric -> metric.lackIn(grid.index()).isEmpty())
                .map(metric -> Heatmap.of(grid.withMetric(metric, progress), brightness, main.look()))
                .toList();
    }

    private void show(List<Heatmap> heatmaps) {
        int columns = (int) Math.ceil(Math.sqrt(heatmaps.size()));
        int rows = (heatmaps.size() + columns - 1) / columns;
        tiles.getChildren().clear();
        tiles.getColumnConstraints().clear();
        tiles.getRowConstraints().clear();
        for (int column = 0; column < columns; column++) {
            ColumnConstraints even = new ColumnConstraints();
            even.setPercentWidth(100.0 / columns);
            tiles.getColumnConstraints().add(even);
        }
        for (int row = 0; row < rows; row++) {
            RowConstraints even = new RowConstraints();
            even.setPercentHeight(100.0 / rows);
            tiles.getRowConstraints().add(even);
        }
        maps = heatmaps.stream()
                .map(map ->
                        new SmallMap(map, pointed::set, () -> promote(map.grid().metric())))
                .toList();
        for (int i = 0; i < maps.size(); i++) {
            tiles.add(maps.get(i).node(), i % columns, i / columns);
        }
        pointed.set(Optional.empty());
        point();
        maps.get(0).node().requestFocus();
        List<String> missing = Arrays.stream(Metric.values())
                .flatMap(metric -> metric.lackIn(heatmaps.get(0).grid().index()).stream())
                .distinct()
                .toList();
        lacking.setText("Click a map to open it."
                + (missing.isEmpty()
                        ? ""
                        : " This log has no " + Figures.listed(missing, "or") + ", so their maps are left out."));
    }

    private void point() {
        Optional<Region> selection = workspace.map().annotations().getValue().selection();
        maps.forEach(map -> map.point(pointed.get(), selection));
    }

    private void promote(Metric metric) {
        shown.set(false);
        workspace.display().metric().set(metric);
    }
}
