package dev.keyheat.ui.designer;

import atlantafx.base.theme.Styles;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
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
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;

/** The table of designs: the logged key, those that were kept, and the one in hand. */
final class Candidates {
    /** One design. The logged key's row has no trial of its own, and takes its read costs from any other's. */
    private record Row(
            String name, Optional<Replay> replay, Optional<Candidate> candidate, boolean logged, boolean kept) {}

    private static final double HEADER_HEIGHT = 38;
    private static final double ROW_HEIGHT = 24;
    private static final double LEAST_FIGURE_WIDTH = 72;
    private static final double TITLE_LETTER_WIDTH = 9.5;
    private static final double LEAST_KEY_WIDTH = 120;
    private static final double BORDER_AND_SCROLL_BAR = 12;
    private static final int MOST_ROWS_SHOWN = 6;

    private final DesignerModel model;
    private final ClusterModel cluster;
    private final ObservableValue<KeyStyle> keys;
    private final TableView<Row> table = new TableView<>();

    Candidates(DesignerModel model, ClusterModel cluster, ObservableValue<KeyStyle> keys) {
        this.keys = keys;
        this.model = model;
        this.cluster = cluster;
        table.setId("candidates");
        table.getStyleClass().addAll(Styles.DENSE, "data", "candidates");
        Controls.describe(table, "Designs side by side. Click one or press Enter to go back to it; Delete forgets it");
        table.setOnMouseClicked(event -> chosen().ifPresent(model::open));
        table.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                chosen().ifPresent(model::open);
                event.consume();
            } else if (event.getCode() == KeyCode.DELETE || event.getCode() == KeyCode.BACK_SPACE) {
                chosen().ifPresent(model::forget);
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

    private Optional<Candidate> chosen() {
        return Optional.ofNullable(table.getSelectionModel().getSelectedItem())
                .filter(Row::kept)
                .flatMap(Row::candidate);
    }

    private void refresh() {
        Optional<Candidate> inHand = model.inHand();
        Predicate<Candidate> isInHand =
                one -> inHand.filter(held -> held.hasRulesOf(one.design())).isPresent();
        List<Candidate> all = Stream.concat(model.kept.stream(), inHand.filter(one -> !model.isKept(one)).stream())
                .toList();
        // Reads of different row types cannot be compared, so the columns are those of one.
        Optional<Candidate> costed = inHand.or(() -> all.stream().findFirst());
        Function<Row, Optional<Trial>> costs = row -> row.candidate
                .flatMap(one -> isInHand.test(one) ? inHand : Optional.of(one))
                .filter(one -> one.target()
                        .scope()
                        .equals(costed.orElseThrow().target().scope()))
                .map(Candidate::trial);
        List<Row> rows = new ArrayList<>();
        Optional<Replay> logged = costed.map(Candidate::asLogged)
                .or(() -> cluster.figures().getValue().map(ClusterFigures::replay));
        rows.add(new Row("As logged", logged, costed, true, false));
        for (Candidate one : all) {
            rows.add(new Row(
                    one.name(keys.getValue()),
                    Optional.of(one.trial().replay()),
                    Optional.of(one),
                    false,
                    model.isKept(one)));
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
        rows.stream()
                .flatMap(row -> costs.apply(row).stream())
                .flatMap(trial -> trial.readCost().stream())
                .filter(ReadCost::isKnown)
                .map(ReadCost::query)
                .distinct()
                .sorted()
                .forEach(query -> addColumn(
                        shortTitle(query),
                        row -> costs.apply(row)
                                .map(trial -> requests(row, trial.readCost(query)))
                                .orElse("–")));
        addColumn(
                "Merged",
                row -> row.logged
                        ? "0"
                        : Figures.whole(row.candidate.orElseThrow().trial().mergedKeys()));
        fitKeyColumn();
        rows.stream()
                .filter(row -> !row.logged && row.candidate.filter(isInHand).isPresent())
                .forEach(table.getSelectionModel()::select);
        double height = HEADER_HEIGHT + ROW_HEIGHT * Math.min(MOST_ROWS_SHOWN, rows.size());
        table.setPrefHeight(height);
        table.setMinHeight(height);
        Controls.show(table, !all.isEmpty());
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

    private static String requests(Row row, ReadCost both) {
        return Optional.ofNullable(row.logged ? both.before() : both.after())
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
