package dev.keyheat.ui.designer;

import atlantafx.base.theme.Styles;
import dev.keyheat.access.Figures;
import dev.keyheat.advice.Query;
import dev.keyheat.advice.ReadCost;
import dev.keyheat.advice.Trial;
import dev.keyheat.cluster.Replay;
import dev.keyheat.ui.cluster.ClusterFigures;
import dev.keyheat.ui.cluster.ClusterModel;
import dev.keyheat.ui.kit.Controls;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;

/** The table of designs: the logged key, those that were kept, and the one in hand. */
final class Candidates {
    /** One design. The logged key's row has no trial of its own, and takes its read costs from any other's. */
    private record Row(String name, Optional<Replay> replay, Optional<Trial> trial, boolean logged, boolean kept) {}

    private static final double HEADER_HEIGHT = 38;
    private static final double ROW_HEIGHT = 24;
    private static final double LEAST_FIGURE_WIDTH = 72;
    private static final double TITLE_LETTER_WIDTH = 9.5;
    private static final double LEAST_KEY_WIDTH = 120;
    private static final double BORDER_AND_SCROLL_BAR = 12;
    private static final int MOST_ROWS_SHOWN = 6;

    private final DesignerModel model;
    private final ClusterModel cluster;
    private final TableView<Row> table = new TableView<>();

    Candidates(DesignerModel model, ClusterModel cluster) {
        this.model = model;
        this.cluster = cluster;
        table.setId("candidates");
        table.getStyleClass().addAll(Styles.DENSE, "data", "candidates");
        Controls.describe(table, "Designs side by side. Click one or press Enter to go back to it; Delete forgets it");
        table.setOnMouseClicked(
                event -> chosen().ifPresent(trial -> model.use(trial.template().toString())));
        table.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                chosen().ifPresent(trial -> model.use(trial.template().toString()));
                event.consume();
            } else if (event.getCode() == KeyCode.DELETE || event.getCode() == KeyCode.BACK_SPACE) {
                chosen().ifPresent(model.kept::remove);
                event.consume();
            }
        });
        table.widthProperty().subscribe((before, now) -> fitKeyColumn());
        model.kept.subscribe(this::refresh);
        model.outcome.subscribe(outcome -> refresh());
        cluster.figures().subscribe(figures -> refresh());
    }

    Node node() {
        return table;
    }

    private Optional<Trial> chosen() {
        return Optional.ofNullable(table.getSelectionModel().getSelectedItem())
                .filter(Row::kept)
                .flatMap(Row::trial);
    }

    private void refresh() {
        Optional<Trial> inHand = model.outcome.get().map(DesignerModel.Outcome::trial);
        List<Trial> trials = Stream.concat(model.kept.stream(), inHand.filter(trial -> !model.isKept(trial)).stream())
                .toList();
        List<Row> rows = new ArrayList<>();
        rows.add(new Row(
                "As logged",
                cluster.figures().getValue().map(ClusterFigures::replay),
                trials.stream().findFirst(),
                true,
                false));
        for (Trial trial : trials) {
            rows.add(new Row(
                    trial.template().toString(),
                    Optional.of(trial.replay()),
                    Optional.of(trial),
                    false,
                    model.isKept(trial)));
        }
        table.getItems().setAll(rows);
        table.getColumns().clear();
        addColumn("Row key", row -> row.name + (row.logged || row.kept ? "" : "  (not kept)"));
        addColumn(
                "Nodes",
                row -> row.replay
                        .map(Replay::effectiveNodes)
                        .filter(OptionalDouble::isPresent)
                        .map(effective -> Figures.oneDecimal(effective.getAsDouble()))
                        .orElse("–"));
        trials.stream()
                .flatMap(trial -> trial.readCost().stream())
                .filter(Candidates::isKnown)
                .map(ReadCost::query)
                .distinct()
                .sorted()
                .forEach(query -> addColumn(shortTitle(query), row -> requests(row, query)));
        addColumn(
                "Merged",
                row -> row.logged ? "0" : Figures.whole(row.trial.orElseThrow().mergedKeys()));
        fitKeyColumn();
        rows.stream()
                .filter(row -> !row.logged && row.trial.map(Trial::template).equals(inHand.map(Trial::template)))
                .forEach(table.getSelectionModel()::select);
        double height = HEADER_HEIGHT + ROW_HEIGHT * Math.min(MOST_ROWS_SHOWN, rows.size());
        table.setPrefHeight(height);
        table.setMinHeight(height);
        Controls.show(table, !trials.isEmpty());
    }

    /** Whether the log can tell a cost under either key. */
    static boolean isKnown(ReadCost cost) {
        return cost.before() != null || cost.after() != null;
    }

    private void fitKeyColumn() {
        double rest = table.getWidth()
                - BORDER_AND_SCROLL_BAR
                - table.getColumns().stream()
                        .skip(1)
                        .mapToDouble(TableColumn::getPrefWidth)
                        .sum();
        table.getColumns().get(0).setPrefWidth(Math.max(LEAST_KEY_WIDTH, rest));
    }

    private static String shortTitle(Query query) {
        return switch (query) {
            case POINT -> "One row";
            case ENTITY_RANGE -> "One entity";
            case MOMENT -> "One moment";
            case PREFIX_RANGE -> "One prefix";
            case ID_RANGE -> "Id range";
            case SITE -> "One site";
            case LOGGED_SCANS -> "Logged scan";
        };
    }

    private static String requests(Row row, Query query) {
        return row.trial
                .map(trial -> trial.readCost(query))
                .map(cost -> row.logged ? cost.before() : cost.after())
                .map(cost -> Figures.compact((double) Math.round(cost.requests())) + " req.")
                .orElse("unknown");
    }

    private void addColumn(String title, Function<Row, String> text) {
        TableColumn<Row, String> column = new TableColumn<>(title);
        column.setSortable(false);
        column.setReorderable(false);
        column.setPrefWidth(Math.max(LEAST_FIGURE_WIDTH, TITLE_LETTER_WIDTH * title.length()));
        column.setCellValueFactory(cell -> new SimpleStringProperty(text.apply(cell.getValue())));
        table.getColumns().add(column);
    }
}
