package dev.keyheat.ui.learn;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.lessons.Workload;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.TemplateException;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.MistakeLine;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A field for a key template, with its mistake below it and a row of buttons that write into it. */
final class KeyEditor {
    private final Workload workload;
    private final TextField field = new TextField();
    private final MistakeLine mistake = new MistakeLine();
    private final HBox line;
    private final VBox root = new VBox();

    KeyEditor(Workload workload) {
        this.workload = workload;
        field.setId("student-key");
        field.getStyleClass().add("key-field");
        field.setPromptText("Fields in braces, with # between them");
        Controls.describe(
                field, "Your row key. Filters follow a bar: salt:N, reverse, reverse_domain, reverse_time, pad:N");
        HBox.setHgrow(field, Priority.ALWAYS);
        Label name = Controls.label("Your key", "subheading");
        name.setMinWidth(Region.USE_PREF_SIZE);
        name.setLabelFor(field);
        line = new HBox(name, field);
        line.getStyleClass().add("row");
        root.getChildren().addAll(line, mistake);
        root.getStyleClass().add("section");
    }

    Node node() {
        return root;
    }

    TextField field() {
        return field;
    }

    void write(String text) {
        field.setText(text);
        focus();
        field.end();
    }

    void focus() {
        field.requestFocus();
    }

    /** The key that is typed; if there is none, the editor says what is wrong. */
    Optional<KeyTemplate> key() {
        mistake.clear();
        try {
            if (!field.getText().isBlank()) {
                return Optional.of(workload.key(field.getText()));
            }
            complain("Write a key, such as {" + workload.fields().get(0) + "}.");
        } catch (TemplateException wrong) {
            mistake.show(wrong);
        } catch (KeyheatException wrong) {
            complain(String.valueOf(wrong.getMessage()));
        }
        return Optional.empty();
    }

    void complain(String sentence) {
        mistake.show(sentence);
    }

    void addButton(Button button) {
        button.setMinWidth(Region.USE_PREF_SIZE);
        line.getChildren().add(button);
    }

    /** Offers whole keys. */
    void suggest(List<KeyTemplate> keys) {
        addChips(
                "Try",
                new SimpleBooleanProperty(true),
                keys.stream()
                        .map(key -> chip(key.toString(), "Try this key", () -> write(key.toString())))
                        .toList());
    }

    /** Offers the workload's fields and the common filters, to build a key from. */
    void offerParts(ObservableValue<Boolean> wanted) {
        addChips(
                "Fields",
                wanted,
                workload.fields().stream()
                        .map(name -> chip("{" + name + "}", "Add this field to the key", () -> addField(name)))
                        .toList());
        addChips(
                "Filters",
                wanted,
                Stream.of("salt:10", "reverse", "reverse_domain", "reverse_time", "pad:8")
                        .map(filter -> chip(
                                "|" + filter, "Apply this filter to the key's last field", () -> addFilter(filter)))
                        .toList());
    }

    private void addField(String name) {
        String text = field.getText();
        write(text + (text.endsWith("}") ? "#{" : "{") + name + "}");
    }

    private void addFilter(String filter) {
        int end = field.getText().lastIndexOf('}');
        if (end < 0) {
            complain("Add a field first. A filter changes the last field of the key.");
        } else {
            write(new StringBuilder(field.getText()).insert(end, "|" + filter).toString());
        }
    }

    private void addChips(String title, ObservableValue<Boolean> wanted, List<Button> chips) {
        FlowPane flow = new FlowPane(chips.toArray(Node[]::new));
        flow.getStyleClass().add("chips");
        HBox.setHgrow(flow, Priority.ALWAYS);
        HBox row = new HBox(Controls.label(title, "chips-title"), flow);
        root.getChildren().add(Controls.showWhile(row, wanted));
    }

    private static Button chip(String text, String description, Runnable action) {
        Button chip = Controls.button(text, description, action);
        chip.getStyleClass().add("key-chip");
        return chip;
    }
}
