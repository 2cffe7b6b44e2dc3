package dev.keyheat.ui.schema.internal;

import atlantafx.base.theme.Styles;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.template.internal.PatternParser;
import dev.keyheat.ui.kit.Controls;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.TextField;

/** The name of one field, and a choice for each aspect. They are kept and refilled, so that the focus stays put. */
final class FieldControls {
    final TextField name = Controls.describe(new TextField(), "The field's name, as templates use it between braces");
    final Map<Aspect, ChoiceBox<String>> choices = new EnumMap<>(Aspect.class);

    private RowType type;
    private KeyField field;

    /** Filling a choice box fires it, as a user's choice does. */
    private boolean filling;

    FieldControls(SchemaModel model, RowType shownType, KeyField shownField) {
        type = shownType;
        field = shownField;
        name.getStyleClass().addAll("mono", "field-name");
        Runnable rename = () -> {
            if (!name.getText().strip().equals(field.name())) {
                model.edit(lines -> lines.renamed(type, field, name.getText().strip()));
            }
        };
        // The reason is given beside the text, which may be far from here.
        name.textProperty()
                .subscribe(typed -> name.pseudoClassStateChanged(
                        Styles.STATE_DANGER,
                        !typed.isEmpty()
                                && !PatternParser.NAME.matcher(typed.strip()).matches()));
        name.setOnAction(event -> rename.run());
        name.focusedProperty().subscribe((before, focused) -> {
            if (!focused && !name.isDisabled() && name.getScene() != null) {
                rename.run();
            }
        });
        for (Aspect aspect : Aspect.values()) {
            ChoiceBox<String> choice = Controls.describe(new ChoiceBox<>(), aspect.help());
            choice.getItems().setAll(aspect.words());
            choice.setConverter(Controls.naming(Aspect::describe));
            choice.setMaxWidth(Double.MAX_VALUE);
            choice.setOnAction(event -> {
                if (!filling) {
                    model.edit(lines -> lines.with(type, field, aspect, choice.getValue()));
                }
            });
            choices.put(aspect, choice);
        }
    }

    void show(SchemaLines lines, RowType nextType, KeyField next) {
        boolean beingTyped = name.isFocused() && next.name().equals(field.name());
        type = nextType;
        field = next;
        if (!beingTyped && !name.getText().equals(next.name())) {
            name.setText(next.name());
        }
        name.setAccessibleText("Name of field " + (field.index() + 1));
        List<String> said = lines.words(type, field);
        filling = true;
        choices.forEach((aspect, choice) -> {
            choice.setValue(aspect.of(field, said));
            choice.setAccessibleText(aspect.title() + " of " + field.name());
            Controls.show(choice, aspect.appliesTo(field));
        });
        filling = false;
    }
}
