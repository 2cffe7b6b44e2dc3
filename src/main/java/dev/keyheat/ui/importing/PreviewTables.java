package dev.keyheat.ui.importing;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeText;
import dev.keyheat.ingest.LogPreview;
import dev.keyheat.ui.kit.TextTable;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;

/** The import view's two tables: the file as it stands, and the accesses that come of it. */
final class PreviewTables {
    private static final int MOST_COLUMNS = 60;

    private record Shown(String heading, Function<LogPreview.Row, String> cell) {}

    private final TextTable file =
            new TextTable("import-file", "The first records as they stand in the file", "Nothing to show");
    private final TextTable accesses =
            new TextTable("import-accesses", "The first accesses as they would be read", "No accesses yet");

    Node file() {
        return file.view();
    }

    Node accesses() {
        return accesses.view();
    }

    void show(LogPreview preview, ZoneId zone) {
        showFile(preview);
        TimeText times = new TimeText(preview.result().clock(), zone);
        List<LogPreview.Row> rows = preview.result().accesses();
        List<Shown> columns = Stream.of(
                        new Shown("Time (" + times.basis() + ")", row -> times.moment(row.time())),
                        new Shown("Row key", row -> row.key().toString()),
                        new Shown("Operation", row -> row.operation().label()),
                        new Shown(
                                "Count",
                                row -> rows.stream().allMatch(any -> any.count() == 1)
                                        ? ""
                                        : Figures.whole(row.count())),
                        new Shown("Bytes", row -> row.bytes() < 0 ? "" : Figures.whole(row.bytes())),
                        new Shown(
                                "Latency",
                                row -> row.latencyMicros() < 0
                                        ? ""
                                        : Figures.duration((double) row.latencyMicros() / 1_000)),
                        new Shown(
                                "Status",
                                row -> row.status().replaceAll("\\p{Cntrl}", "·")
                                        + (row.failed() ? " (a failure)" : "")),
                        new Shown("Table", LogPreview.Row::table))
                .filter(column -> rows.stream().map(column.cell()).anyMatch(cell -> !cell.isEmpty()))
                .toList();
        accesses.show(
                columns.stream().map(Shown::heading).toList(),
                rows.stream()
                        .map(row -> columns.stream()
                                .map(column -> column.cell().apply(row))
                                .toList())
                        .toList());
    }

    private void showFile(LogPreview preview) {
        List<LogPreview.Column> columns =
                preview.columns().stream().limit(MOST_COLUMNS).toList();
        List<List<String>> rows = preview.rows().stream()
                .map(row -> row.stream()
                        .limit(MOST_COLUMNS)
                        .map(cell -> cell.replaceAll("\\p{Cntrl}", "·"))
                        .toList())
                .toList();
        file.show(
                columns.isEmpty()
                        ? List.of("Line")
                        : columns.stream().map(PreviewTables::heading).toList(),
                rows);
        for (int at = 0; at < columns.size(); at++) {
            file.view()
                    .getColumns()
                    .get(at)
                    .getStyleClass()
                    .add(columns.get(at).roles().isEmpty() ? "unused" : "used");
        }
    }

    private static String heading(LogPreview.Column column) {
        return column.roles().isEmpty()
                ? column.name()
                : column.name() + "  →  "
                        + column.roles().stream().map(OptionWords::role).collect(Collectors.joining(", "));
    }
}
