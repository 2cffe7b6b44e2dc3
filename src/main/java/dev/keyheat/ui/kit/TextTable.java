package dev.keyheat.ui.kit;

import atlantafx.base.theme.Styles;
import dev.keyheat.access.internal.Printable;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;

/** A table of rows of text, whose columns fit what they hold. */
public final class TextTable {
    private static final double CHARACTER_WIDTH = 7.4;
    private static final double PADDING = 24;
    private static final int ROWS_MEASURED = 50;
    private static final int MOST_CHARACTERS = 160;

    private final TableView<List<String>> table = new TableView<>();

    public TextTable(String id, String description, String whenEmpty) {
        table.setId(id);
        table.getStyleClass().addAll(Styles.DENSE, Styles.STRIPED, "data");
        table.setPlaceholder(Controls.label(whenEmpty, "text-muted"));
        Controls.describe(table, description);
    }

    public TableView<List<String>> view() {
        return table;
    }

    /** Shows the rows under these headings. A row may be short of cells. */
    public void show(List<String> headings, List<List<String>> rows) {
        table.getItems().setAll(rows);
        table.getColumns()
                .setAll(IntStream.range(0, headings.size())
                        .mapToObj(at -> column(headings.get(at), at))
                        .toList());
    }

    private TableColumn<List<String>, String> column(String heading, int at) {
        Function<List<String>, String> cell = row -> at < row.size() ? Printable.line(row.get(at)) : "";
        TableColumn<List<String>, String> column = new TableColumn<>(Printable.line(heading));
        column.setSortable(false);
        column.setReorderable(false);
        column.setCellValueFactory(row -> new SimpleStringProperty(cell.apply(row.getValue())));
        int longest = Stream.concat(
                        Stream.of(column.getText()),
                        table.getItems().stream().limit(ROWS_MEASURED).map(cell))
                .mapToInt(String::length)
                .max()
                .orElse(0);
        column.setPrefWidth(PADDING + CHARACTER_WIDTH * Math.min(MOST_CHARACTERS, longest));
        return column;
    }
}
