package dev.keyheat.ui.kit.internal;

import dev.keyheat.heatmap.internal.KeyWords.FieldValues;
import dev.keyheat.ui.kit.Controls;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;

/** The fields of some keys, a line each: the name, and the decoded value in the first key and in the last. */
public final class FieldTable {
    private record Line(Label name, Label first, Label last) {}

    private final GridPane grid = new GridPane();
    private final Line heading =
            new Line(Controls.label(""), Controls.label("First key", "caption"), Controls.label("Last key", "caption"));
    private final List<Line> lines = new ArrayList<>();
    private final boolean wraps;

    /** A value that is too long takes further lines if it wraps, and otherwise loses its middle. */
    public FieldTable(boolean wraps) {
        this.wraps = wraps;
        grid.getStyleClass().add("field-table");
        grid.addRow(0, heading.name, heading.first, heading.last);
    }

    public Node node() {
        return grid;
    }

    /** Lines are kept and refilled, since the tooltip shows other fields at every move of the pointer. */
    public void show(List<FieldValues> fields) {
        Controls.show(grid, !fields.isEmpty());
        show(heading, fields.stream().anyMatch(field -> !field.isOneValue()));
        while (lines.size() < fields.size()) {
            addLine();
        }
        for (int at = 0; at < lines.size(); at++) {
            show(lines.get(at), at < fields.size());
            if (at < fields.size()) {
                fill(lines.get(at), fields.get(at));
            }
        }
    }

    private void addLine() {
        Line line = new Line(Controls.label("", "caption"), value(), value());
        line.name.setMinWidth(Region.USE_PREF_SIZE);
        lines.add(line);
        grid.addRow(lines.size(), line.name, line.first, line.last);
    }

    private Label value() {
        Label value = Controls.label("", "mono");
        value.setWrapText(wraps);
        value.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        return value;
    }

    private static void fill(Line line, FieldValues field) {
        line.name.setText(field.name());
        line.first.setText(field.first());
        line.last.setText(field.last());
        GridPane.setColumnSpan(line.first, field.isOneValue() ? 2 : 1);
        Controls.show(line.last, !field.isOneValue());
    }

    private static void show(Line line, boolean shown) {
        List.of(line.name, line.first, line.last).forEach(label -> Controls.show(label, shown));
    }
}
