package dev.keyheat.ui.selection;

import dev.keyheat.access.Access;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Operation;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Sparkline;
import dev.keyheat.heatmap.internal.KeyWords;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Summary;
import dev.keyheat.index.internal.KeyScope;
import dev.keyheat.index.internal.SameKeys;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.PaintedPane;
import dev.keyheat.ui.kit.internal.FieldTable;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.state.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.animation.PauseTransition;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;

/** Shows {@link Details}. */
final class SelectionView {
    private static final int FIGURES_A_ROW = 3;

    /** The table is last in the pane and takes as long to lay out as all the rest, so the figures are drawn before it. */
    private static final Duration TABLE_DELAY = Duration.millis(50);

    private record Figure(String name, String value) {}

    private final SelectionModel model;
    private final Workspace workspace;
    private final Rows<KeyRows.Bound> boundRows;
    private final Rows<KeyRows.Share> operationRows = new Rows<>(place -> KeyRows.share());
    private final Rows<KeyRows.Link> hottestRows;
    private final Rows<KeyRows.Link> prefixRows;
    private final Rows<Figure> figureRows = new Rows<>(SelectionView::figureAt);
    private final AccessTable accesses;
    private final PauseTransition beforeTable = new PauseTransition(TABLE_DELAY);
    private final Attribution attribution;
    private final FieldTable fields = new FieldTable(true);

    @FXML
    private Node content;

    @FXML
    private Node filteredOut;

    @FXML
    private Pane who;

    @FXML
    private Label heading;

    @FXML
    private Node actions;

    @FXML
    private Pane range;

    @FXML
    private Label time;

    @FXML
    private Label rowType;

    @FXML
    private Pane schema;

    @FXML
    private Node scopeRow;

    @FXML
    private Button analyse;

    @FXML
    private Label scope;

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
        KeyRows rows = new KeyRows(shell, this::goTo);
        boundRows = new Rows<>(place -> rows.bound());
        hottestRows = new Rows<>(place -> rows.link());
        prefixRows = new Rows<>(place -> rows.link());
        accesses = new AccessTable(shell);
        attribution = new Attribution(shell);
    }

    @FXML
    void initialize() {
        accessesHolder.getChildren().add(accesses.node());
        beforeTable.setOnFinished(event -> model.details().getValue().ifPresent(this::showAccesses));
        schema.getChildren().add(fields.node());
        who.getChildren().add(attribution.node());
        Controls.showWhile(who, attribution.node().visibleProperty());
        Controls.showWhile(filteredOut, model.filteredOut());
        model.details().subscribe(details -> refresh());
        workspace.display().look().subscribe(look -> refresh());
    }

    @FXML
    void zoom() {
        model.details()
                .getValue()
                .ifPresent(details ->
                        workspace.navigation().zoomTo(details.picked().region()));
    }

    @FXML
    void clear() {
        workspace.navigation().clearSelection();
    }

    @FXML
    void analyse() {
        model.details()
                .getValue()
                .filter(details ->
                        workspace.index().equals(Optional.of(details.place().index())))
                .flatMap(this::scopeOf)
                .ifPresent(workspace::narrowTo);
    }

    private Optional<KeyScope> scopeOf(Details details) {
        return words(details).nearestScope(details.place().region().keys());
    }

    private KeyWords words(Details details) {
        Look look = workspace.display().look().getValue();
        return new KeyWords(details.tree(), look.keys(), look.zone());
    }

    /** For a moment after another log opens, the rows are still the last one's. */
    private void goTo(KeyRange keys) {
        if (workspace
                .index()
                .equals(model.details()
                        .getValue()
                        .map(details -> details.place().index()))) {
            workspace.index().ifPresent(index -> workspace.navigation().goTo(SameKeys.in(index.frame(), index, keys)));
        }
    }

    private void refresh() {
        Controls.show(content, model.details().getValue().isPresent());
        attribution.show(model.details().getValue());
        model.details().getValue().ifPresentOrElse(this::show, this::forgetLog);
    }

    private void forgetLog() {

        load.clear();

        accesses.clear();
    }

    private void show(Details details) {
        AccessIndex index = details.place().index();
        KeyRange keys = details.place().region().keys();
        Summary summary = details.summary();
        heading.setText(details.heading());
        actions.setVisible(details.selected());
        boundRows.show(
                range,
                IntStream.of(keys.from(), keys.to() - 1)
                        .distinct()
                        .mapToObj(rank -> new KeyRows.Bound(
                                keys.size() == 1 ? "Key" : rank == keys.from() ? "From" : "To", index.key(rank)))
                        .toList());
        time.setText(workspace.display().times(index).range(details.time()));
        KeyWords words = words(details);
        rowType.setText(words.rowType(keys));
        fields.show(words.fields(keys));
        showScope(scopeOf(details), words.style());
        explanation.setText(details.explanation());
        showFigures(details);
        Controls.show(breakdown, summary.accesses() > 0);
        operationRows.show(
                operations,
                Arrays.stream(Operation.values())
                        .filter(operation -> summary.accesses(operation) > 0)
                        .map(operation -> new KeyRows.Share(
                                operation.label() + "s", summary.accesses(operation), summary.accesses()))
                        .toList());
        Look look = workspace.display().look().getValue();
        load.paintWith((surface, box) -> Sparkline.paint(surface, box, details.load(), look));
        // Where no key is touched twice, none is hotter than another.
        Controls.show(keysSection, keys.size() > 1 && summary.accesses() > summary.distinctKeys());
        hottestRows.show(
                hottest,
                summary.topKeys().stream()
                        .map(key -> new KeyRows.Link(
                                index.key(key.rank()),
                                words.name(key.rank()),
                                KeyRange.of(key.rank()),
                                key.accesses(),
                                summary.accesses()))
                        .toList());
        showPrefixes(details);

        beforeTable.playFromStart();
    }

    private void showAccesses(Details details) {
        boolean cut = details.records().size() == Details.MOST_RECORDS;
        accessesHeading.setText(cut ? "The first " + Figures.whole(Details.MOST_RECORDS) + " accesses" : "Accesses");
        accesses.show(details);
    }

    private void showScope(Optional<KeyScope> offered, KeyStyle style) {
        Controls.show(scopeRow, offered.isPresent());
        offered.ifPresent(keys -> {
            analyse.setText(
                    keys.isPrefix()
                            ? "Analyse this prefix"
                            : keys.first().equals(keys.last()) ? "Analyse this key" : "Analyse these keys");
            scope.setText(keys.isPrefix() ? keys.name(style) : "");
        });
    }

    private void showPrefixes(Details details) {
        KeyWords words = words(details);
        Controls.show(
                prefixSection,
                details.prefixes().stream()
                        .anyMatch(prefix -> prefix.branch().keys().size() > 1));
        prefixRows.show(
                prefixes,
                details.prefixes().stream()
                        .limit(Details.ROWS_LISTED)
                        .map(prefix -> new KeyRows.Link(
                                prefix.branch().prefix(),
                                words.prefix(prefix.branch()),
                                prefix.branch().keys(),
                                prefix.accesses(),
                                details.summary().accesses()))
                        .toList());
    }

    private void showFigures(Details details) {
        Summary summary = details.summary();
        AccessIndex index = details.place().index();
        List<Figure> shown = new ArrayList<>();
        shown.add(new Figure("Accesses", Figures.whole(summary.accesses())));
        shown.add(new Figure(
                index.info().portion().isWhole() ? "Of all traffic" : "Of what is kept",
                Figures.percent(details.share())));
        shown.add(new Figure("Keys touched", Figures.whole(summary.distinctKeys())));
        // A log of one moment has no length to divide by.
        if (index.info().clock().hasRates() && index.time().length() > 1) {
            shown.add(new Figure("Rate", Figures.rate(details.rate())));
        }
        if (summary.bytesRead() > 0) {
            shown.add(new Figure("Read", Figures.bytes((double) summary.bytesRead())));
        }
        if (summary.bytesWritten() > 0) {
            shown.add(new Figure("Written", Figures.bytes((double) summary.bytesWritten())));
        }
        if (summary.medianMicros() != Access.UNKNOWN) {
            shown.add(new Figure("Latency p50", Figures.duration(summary.medianMicros() / 1_000.0)));
            shown.add(new Figure("Latency p99", Figures.duration(summary.p99Micros() / 1_000.0)));
        }
        if (index.hasStatus() && summary.accesses() > 0) {
            shown.add(new Figure("Failures", Figures.whole(summary.failures())));
        }
        if (summary.failures() > 0) {
            shown.add(new Figure("Failure rate", Figures.percent((double) summary.failures() / summary.accesses())));
        }
        figureRows.show(figures, shown);
    }

    private static Rows.Row<Figure> figureAt(int place) {
        Label value = Controls.label("", "figure");
        Label name = Controls.label("", "caption");
        VBox box = new VBox(value, name);
        GridPane.setConstraints(box, place % FIGURES_A_ROW, place / FIGURES_A_ROW);
        return new Rows.Row<>(box, figure -> {
            value.setText(figure.value());
            name.setText(figure.name());
        });
    }
}
