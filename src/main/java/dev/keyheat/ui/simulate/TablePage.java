package dev.keyheat.ui.simulate;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.cluster.Tablet;
import dev.keyheat.index.KeyRange;
import dev.keyheat.simulate.Scenario;
import dev.keyheat.simulate.StoredTable;
import dev.keyheat.ui.cluster.ClusterModel;
import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.state.Workspace;
import java.util.AbstractList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleStringProperty;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** A scenario's table as Bigtable would hold it, at a moment that the user can move. */
final class TablePage {
    private static final PseudoClass ODD_TABLET = PseudoClass.getPseudoClass("odd-tablet");
    private static final double CHARACTER_WIDTH = 7.6;
    private static final double BORDER_AND_SCROLL_BAR = 12;
    private static final int ROWS_MEASURED = 50;

    private final Scenario scenario;
    private final Workspace workspace;
    private final ClusterModel cluster;
    private final Job job;
    private Optional<StoredTable> shown = Optional.empty();
    private List<Tablet> tablets = List.of();

    @FXML
    private Label summary;

    @FXML
    private Label note;

    @FXML
    private Label noRows;

    @FXML
    private Slider moment;

    @FXML
    private Label momentText;

    @FXML
    private TextField find;

    @FXML
    private TableView<Integer> table;

    private TablePage(Shell shell, Scenario scenario, ClusterModel cluster) {
        this.scenario = scenario;
        this.cluster = cluster;
        workspace = shell.workspace();
        job = new Job(shell.dialogs()::failure);
    }

    /** The scenario must be the open log's. */
    static void open(Shell shell, Scenario scenario, ClusterModel cluster) {
        TablePage page = new TablePage(shell, scenario, cluster);
        Parent view = Fxml.load(page);
        Subscription following = cluster.figures()
                .subscribe((before, now) -> page.shown.ifPresent(page::show))
                .and(shell.workspace()
                        .log()
                        .subscribe((before, now) -> shell.pages().closeAll()));
        shell.pages().open("Table: " + scenario.title(), view, () -> {
            following.unsubscribe();
            page.job.cancel();
        });
        page.table.requestFocus();
    }

    @FXML
    void initialize() {

        noRows.textProperty().bind(job.running().map(filling -> filling ? "" : "No row has been written yet."));
        table.widthProperty().subscribe((before, now) -> spreadColumns());
        table.setRowFactory(view -> new TableRow<>() {
            @Override
            protected void updateItem(@Nullable Integer row, boolean empty) {
                super.updateItem(row, empty);
                pseudoClassStateChanged(ODD_TABLET, row != null && !empty && tabletOf(row) % 2 == 1);
            }
        });
        moment.valueProperty().subscribe(percent -> {
            TimeRange time = scenario.time();
            long until = time.start() + time.length() * Math.round(percent.doubleValue()) / 100;
            job.startNext(progress -> StoredTable.of(scenario, until, progress), this::show);
        });
        find.textProperty().subscribe((before, now) -> goToPrefix());
    }

    private void show(StoredTable stored) {
        boolean sameColumns = shown.filter(before -> before.rows() > 0)
                .map(StoredTable::headings)
                .equals(Optional.of(stored.headings()));
        shown = Optional.of(stored);
        tablets = cluster.figures()
                .getValue()
                .map(figures -> tabletsAt(figures.replay(), stored.time()))
                .orElse(List.of());
        table.setItems(FXCollections.observableList(new RowNumbers(stored.rows())));
        if (!sameColumns) {
            addColumns(stored);
        }
        table.refresh();
        goToPrefix();
        momentText.setText(new TimeText(Clock.WALL, workspace.display().zone().get()).moment(stored.time()));
        summary.setText(Figures.counted(stored.rows(), "row") + ", " + Figures.whole(stored.cellsStored()) + " of "
                + Figures.counted(stored.cellsPossible(), "possible cell") + " stored");
        note.setText(
                "Rows lie in byte order of their keys. A column exists once something is written to it, and an empty cell takes no space."
                        + (stored.isCutShort()
                                ? " The table is shown up to its first " + Figures.whole(StoredTable.MOST_ROWS)
                                        + " rows."
                                : ""));
    }

    private void addColumns(StoredTable stored) {
        table.getColumns().clear();
        table.getColumns().add(column("Tablet", 13, row -> {
            int tablet = tabletOf(row);
            return tablet < 0
                    ? ""
                    : (tablet + 1) + " on node " + (tablets.get(tablet).node() + 1);
        }));
        TableColumn<Integer, String> keys = column(
                "Row key",
                12,
                row -> workspace.display().keys().get().name(current().key(row)));
        keys.getStyleClass().add("row-key");
        table.getColumns().add(keys);
        Map<String, TableColumn<Integer, String>> families = new LinkedHashMap<>();
        for (int at = 0; at < stored.headings().size(); at++) {
            int heading = at;
            StoredTable.Heading name = stored.headings().get(at);
            families.computeIfAbsent(name.family(), family -> new TableColumn<>(family))
                    .getColumns()
                    .add(column(
                            name.qualifier(),
                            8,
                            row -> current().cell(row, heading).orElse("")));
        }
        families.values().forEach(family -> {
            family.setReorderable(false);
            family.getStyleClass().add("family");
        });
        table.getColumns().addAll(families.values());
        spreadColumns();
    }

    /** Shares out the spare width in proportion to what each column needs. */
    private void spreadColumns() {
        List<TableColumn<Integer, ?>> columns = table.getVisibleLeafColumns();
        double needed = columns.stream().mapToDouble(TableColumn::getMinWidth).sum();
        columns.forEach(column -> column.setPrefWidth(
                Math.floor(column.getMinWidth() * (table.getWidth() - BORDER_AND_SCROLL_BAR) / needed)));
    }

    private TableColumn<Integer, String> column(String name, int leastCharacters, IntFunction<String> text) {
        TableColumn<Integer, String> column = new TableColumn<>(name);
        column.setSortable(false);
        column.setReorderable(false);
        column.setCellValueFactory(cell ->
                new SimpleStringProperty(cell.getValue() < current().rows() ? text.apply(cell.getValue()) : ""));
        int longest = IntStream.range(0, Math.min(ROWS_MEASURED, current().rows()))
                .map(row -> text.apply(row).length())
                .reduce(Math.max(leastCharacters, name.length()), Math::max);
        column.setMinWidth(20 + CHARACTER_WIDTH * Math.min(60, longest));
        return column;
    }

    private void goToPrefix() {
        shown.filter(stored -> stored.rows() > 0 && !find.getText().isEmpty()).ifPresent(stored -> {
            int row = Math.min(stored.rows() - 1, stored.firstRowFrom(RowKey.ofEscaped(find.getText())));
            table.getSelectionModel().select(row);
            table.scrollTo(row);
        });
    }

    /** A row's place among the tablets, or -1 if there are none. A row that the log never touches lies between two that it does. */
    private int tabletOf(int row) {
        if (tablets.isEmpty() || row >= current().rows()) {
            return -1;
        }
        int rank = workspace.index().orElseThrow().rankOf(current().key(row).successor()) - 1;
        Tablet probe = new Tablet(KeyRange.of(Math.max(0, rank)), 0, 0);
        int found = Collections.binarySearch(
                tablets, probe, Comparator.comparingInt(tablet -> tablet.keys().from()));
        return found >= 0 ? found : -found - 2;
    }

    private StoredTable current() {
        return shown.orElseThrow();
    }

    /** The warm-up has no tablets of its own, so the first period's stand for it. */
    private static List<Tablet> tabletsAt(Replay replay, long time) {
        return replay.periods().stream()
                .reduce((earlier, later) -> later.time().start() < time ? later : earlier)
                .map(Period::tablets)
                .orElse(List.of());
    }

    /** The numbers from 0, without an object for each. */
    private static final class RowNumbers extends AbstractList<Integer> {
        private final int size;

        RowNumbers(int size) {
            this.size = size;
        }

        @Override
        public Integer get(int position) {
            return position;
        }

        @Override
        public int size() {
            return size;
        }
    }
}
