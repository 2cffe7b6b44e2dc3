package dev.keyheat.ui.schema.internal;

import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.ui.kit.Controls;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.TextField;

/** The name, kind and encoding of one field. They are kept and refilled, so that the focus stays where it is. */
final class FieldControls {
    final TextField name = Controls.describe(new TextField(), "The field's name, as templates use it between braces");
    final ChoiceBox<FieldKind> kind = Controls.describe(new ChoiceBox<>(), "How the field's values behave");
    final ChoiceBox<Reading> reading =
            Controls.describe(new ChoiceBox<>(), "How the field's bytes stand for its value");

    private RowType type;
    private KeyField field;

    /** Filling a choice box fires it, as a user's choice does. */
    private boolean filling;

    FieldControls(SchemaModel model, RowType shownType, KeyField shownField) {
        type = shownType;
        field = shownField;
        name.getStyleClass().addAll("mono", "field-name");
        name.setPrefColumnCount(1);
        kind.getStyleClass().add("field-kind");
        kind.getItems().setAll(FieldKind.values());
        kind.setConverter(Controls.naming(FieldKind::label));
        reading.getStyleClass().add("field-encoding");
        reading.setConverter(Controls.naming(Reading::title));
        kind.setMaxWidth(Double.MAX_VALUE);
        reading.setMaxWidth(Double.MAX_VALUE);

        Runnable rename = () -> {
            if (!name.getText().strip().equals(field.name())) {
                model.edit(lines -> lines.renamed(type, field, name.getText().strip()));
            }
        };
        name.setOnAction(event -> rename.run());
        name.focusedProperty().subscribe((before, focused) -> {
            if (!focused && !name.isDisabled() && name.getScene() != null) {
                rename.run();
            }
        });
        kind.setOnAction(event -> {
            if (!filling) {
                model.edit(lines -> lines.withKind(type, field, kind.getValue()));
            }
        });
        reading.setOnAction(event -> {
            if (!filling) {
                model.edit(lines -> lines.withReading(type, field, reading.getValue()));
            }
        });
    }

    void show(SchemaLines lines, RowType nextType, KeyField next) {
        boolean beingTyped = name.isFocused() && next.name().equals(field.name());
        type = nextType;
        field = next;
        if (!beingTyped && !name.getText().equals(next.name())) {
            name.setText(next.name());
        }
        Reading said = Reading.in(lines.words(type, field));
        boolean mayBeBinary = field.encoding().isBinary() || type.schema().isBinary() || said.isBinary();
        filling = true;
        kind.setValue(field.kind());
        List<Reading> offered = Stream.of(Reading.values())
                .filter(one -> mayBeBinary || !one.isBinary())
                .toList();
        if (!offered.equals(reading.getItems())) {
            reading.getItems().setAll(offered);
        }
        reading.setValue(said);
        filling = false;
        name.setAccessibleText("Name of field " + (field.index() + 1));
        kind.setAccessibleText("Kind of " + field.name());
        reading.setAccessibleText("Encoding of " + field.name());
    }
}
