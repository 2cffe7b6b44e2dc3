package dev.keyheat.ui.selection;

import dev.keyheat.access.Access;
import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Sparkline;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Summary;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.PaintedPane;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.state.Workspace;
import java.util.Arrays;
import java.util.stream.IntStream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;

/** Shows {@link Details}. */
final class SelectionView {
    private static final int FIGURES_A_ROW = 3;

    private final SelectionModel model;
    private final Workspace workspace;
    private final KeyRows rows;
    private final AccessTable accesses;

    @FXML
    private Node content;

    @FXML
    private Label heading;

    @FXML
    private Node actions;

    @FXML
    private Pane range;

    @FXML
    private Label time;

    @FXML
    private Label explanation;

    @FXML
    private GridPane figures;

    @FXML
    private Node breakdown;

    @FXML
    private Pane operations;

    @FXML
    private PaintedPane load;

    @FXML
    private Node keysSection;

    @FXML
    private Pane hottest;

    @FXML
    private Node prefixSection;

    @FXML
    private Pane prefixes;

    @FXML
    private Label accessesHeading;

    @FXML
    private Pane accessesHolder;

    SelectionView(SelectionModel model, Shell shell) {
        this.model = model;
        workspace = shell.workspace();
        rows = new KeyRows(shell);
        accesses = new AccessTable(shell);
    }

    @FXML
    void initialize() {
        accessesHolder.getChildren().add(accesses.node());
        model.details().subscribe(details -> refresh());
        workspace.display().look().subscribe(look -> refresh());
    }

    @FXML
    void zoom() {
        model.details()
                .getValue()
                .ifPresent(
                        details -> workspace.navigation().zoomTo(details.place().region()));
    }

    @FXML
    void clear() {
        workspace.navigation().clearSelection();
    }

    private void refresh() {
        content.setVisible(model.details().getValue().isPresent());
        model.details().getValue().ifPresent(this::show);
    }

    private void show(Details details) {
        AccessIndex index = details.place().index();
        KeyRange keys = details.place().region().keys();
        Summary summary = details.summary();
        heading.setText(details.heading());
        actions.setVisible(details.selected());
        range.getChildren()
                .setAll(IntStream.of(keys.from(), keys.to() - 1)
                        .distinct()
                        .mapToObj(rank -> rows.bound(
                                keys.size() == 1 ? "Key" : rank == keys.from() ? "From" : "To", index.key(rank)))
                        .toList());
        time.setText(workspace.display().times(index).range(details.time()));
        explanation.setText(details.explanation());
        showFigures(details);
        Controls.show(breakdown, summary.accesses() > 0);
        operations
                .getChildren()
                .setAll(Arrays.stream(Operation.values())
                        .filter(operation -> summary.accesses(operation) > 0)
                        .map(operation ->
                                KeyRows.share(operation.label() + "s", summary.accesses(operation), summary.accesses()))
                        .toList());
        Look look = workspace.display().look().getValue();
        load.paintWith((surface, box) -> Sparkline.paint(surface, box, details.load(), look));
        // Where no key is touched twice, none is hotter than another.
        Controls.show(keysSection, keys.size() > 1 && summary.accesses() > summary.distinctKeys());
        hottest.getChildren()
                .setAll(summary.topKeys().stream()
                        .map(key -> rows.link(details, index.key(key.rank()), KeyRange.of(key.rank()), key.accesses()))
                        .toList());
        showPrefixes(details);
        boolean cut = details.records().size() == Details.MOST_RECORDS;
        accessesHeading.setText(cut ? "The first " + Figures.whole(Details.MOST_RECORDS) + " accesses" : "Accesses");
        accesses.show(details);
    }

    private void showPrefixes(Details details) {
        Controls.show(
                prefixSection,
                details.prefixes().stream()
                        .anyMatch(prefix -> prefix.branch().keys().size() > 1));
        prefixes.getChildren()
                .setAll(details.prefixes().stream()
                        .limit(Details.ROWS_LISTED)
                        .map(prefix -> rows.link(
                                details,
                                prefix.branch().prefix(),
                                prefix.branch().keys(),
                                prefix.accesses()))
                        .toList());
    }

    private void showFigures(Details details) {
        Summary summary = details.summary();
        AccessIndex index = details.place().index();
        figures.getChildren().clear();
        addFigure("Accesses", Figures.whole(summary.accesses()));
        addFigure("Of all traffic", Figures.percent(details.share()));
        addFigure("Keys touched", Figures.whole(summary.distinctKeys()));
        if (index.info().clock().hasRates()) {
            addFigure("Rate", Figures.rate(details.rate()));
        }
        if (summary.bytesRead() > 0) {
            addFigure("Read", Figures.bytes((double) summary.bytesRead()));
        }
        if (summary.bytesWritten() > 0) {
            addFigure("Written", Figures.bytes((double) summary.bytesWritten()));
        }
        if (summary.medianMicros() != Access.UNKNOWN) {
            addFigure("Latency p50", Figures.duration(summary.medianMicros() / 1_000.0));
            addFigure("Latency p99", Figures.duration(summary.p99Micros() / 1_000.0));
        }
    }

    private void addFigure(String name, String value) {
        int place = figures.getChildren().size();
        VBox figure = new VBox(Controls.label(value, "figure"), Controls.label(name, "caption"));
        figures.add(figure, place % FIGURES_A_ROW, place / FIGURES_A_ROW);
    }
}
