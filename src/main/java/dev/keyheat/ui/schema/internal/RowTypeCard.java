package dev.keyheat.ui.schema.internal;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.state.Display;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** One row type: a column for each field, with its controls over a few keys that are cut into those columns. */
final class RowTypeCard {
    private static final int NAME_ROW = 0;
    private static final int FOUND_ROW = 1 + Aspect.values().length;
    private static final int FIRST_EXAMPLE_ROW = FOUND_ROW + 1;

    private final SchemaModel model;
    private final Display display;
    private final Label title = Controls.label("", "mono", "subheading");
    private final Label size = Controls.label("", "caption");
    private final GridPane grid = new GridPane();
    private final VBox card;

    /** By the place of their field in the key. */
    private final Map<Integer, FieldControls> controls = new HashMap<>();

    RowTypeCard(SchemaModel model, Display display) {
        this.model = model;
        this.display = display;
        VBox header = new VBox(title, size);
        header.getStyleClass().add("title");
        grid.getStyleClass().add("fields");
        card = new VBox(header, grid);
        card.getStyleClass().addAll("row-type", "stack");
    }

    Node node() {
        return card;
    }

    void show(SchemaLines lines, SchemaModel.Row row) {
        RowType type = row.type();
        KeySchema schema = type.schema();
        KeyStyle keys = display.keys().get();
        title.setText(type.describe(keys));
        size.setText(Figures.percent(row.share()) + " of accesses  ·  "
                + Figures.counted(type.keys().size(), "key"));

        List<Integer> editable = schema.fields().stream()
                .filter(field -> schema.pattern().indexOf(field.name()) >= 0)
                .map(KeyField::index)
                .toList();
        if (!controls.keySet().equals(Set.copyOf(editable))) {
            controls.clear();
            grid.getChildren().clear();
            editable.forEach(at -> addControls(type, schema.fields().get(at)));
        }
        grid.getChildren().removeIf(Label.class::isInstance);
        controls.forEach((at, own) -> own.show(lines, type, schema.fields().get(at)));
        if (!editable.isEmpty()) {
            caption("Name", NAME_ROW);
            Stream.of(Aspect.values())
                    .filter(aspect ->
                            editable.stream().map(schema.fields()::get).anyMatch(aspect::appliesTo))
                    .forEach(aspect -> caption(aspect.title(), rowOf(aspect)));
            caption("Found", FOUND_ROW);
        }
        for (int at : editable) {
            KeyField field = schema.fields().get(at);
            String found =
                    field.encoding().describe() + "\n" + field.cardinality().describe();
            grid.add(Controls.label(found, "caption"), columnOf(field), FOUND_ROW);
        }
        caption("Keys", FIRST_EXAMPLE_ROW);
        for (int example = 0; example < row.examples().size(); example++) {
            addExample(schema, row.examples().get(example), FIRST_EXAMPLE_ROW + example);
        }
    }

    private void addControls(RowType type, KeyField field) {
        FieldControls own = new FieldControls(model, type, field);
        controls.put(field.index(), own);
        grid.add(own.name, columnOf(field), NAME_ROW);
        own.choices.forEach((aspect, choice) -> grid.add(choice, columnOf(field), rowOf(aspect)));
    }

    private void addExample(KeySchema schema, RowKey key, int row) {
        KeyStyle keys = display.keys().get();
        List<RowKey> values = schema.values(key);
        if (values.isEmpty()) {
            grid.add(
                    Controls.label(keys.name(key) + "  does not fit", "mono", "warning"),
                    1,
                    row,
                    GridPane.REMAINING,
                    1);
            return;
        }
        for (KeyField field : schema.fields()) {
            RowKey value = values.get(field.index());
            Label shown = Controls.label(field.show(value, keys, display.zone().get()), "mono", "value");
            shown.getStyleClass().add(controls.containsKey(field.index()) ? "field" : "fixed");
            shown.setTooltip(new Tooltip("Stored as " + keys.name(value)));
            grid.add(
                    Controls.label(keys.show(schema.separatorBefore(field.index())), "mono", "joint"),
                    columnOf(field) - 1,
                    row);
            grid.add(shown, columnOf(field), row);
        }
        int count = schema.fields().size();
        grid.add(Controls.label(keys.show(schema.separatorBefore(count)), "mono", "joint"), 2 * count + 1, row);
    }

    private void caption(String text, int row) {
        grid.add(Controls.label(text, "caption", "row-title"), 0, row);
    }

    private static int rowOf(Aspect aspect) {
        return NAME_ROW + 1 + List.of(Aspect.values()).indexOf(aspect);
    }

    /** The captions come first, and each field has its separator before it. */
    private static int columnOf(KeyField field) {
        return 2 * field.index() + 2;
    }
}
