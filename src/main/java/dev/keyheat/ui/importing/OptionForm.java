package dev.keyheat.ui.importing;

import static dev.keyheat.ingest.ReadOption.BYTES_COLUMN;
import static dev.keyheat.ingest.ReadOption.COUNT_COLUMN;
import static dev.keyheat.ingest.ReadOption.DATE_ORDER;
import static dev.keyheat.ingest.ReadOption.ENCODING;
import static dev.keyheat.ingest.ReadOption.FORMAT;
import static dev.keyheat.ingest.ReadOption.KEY_COLUMN;
import static dev.keyheat.ingest.ReadOption.KEY_ENCODING;
import static dev.keyheat.ingest.ReadOption.LATENCY_COLUMN;
import static dev.keyheat.ingest.ReadOption.LATENCY_UNIT;
import static dev.keyheat.ingest.ReadOption.OP_COLUMN;
import static dev.keyheat.ingest.ReadOption.PLACEMENT;
import static dev.keyheat.ingest.ReadOption.SEPARATOR;
import static dev.keyheat.ingest.ReadOption.STATUS_COLUMN;
import static dev.keyheat.ingest.ReadOption.STORE;
import static dev.keyheat.ingest.ReadOption.TABLE_COLUMN;
import static dev.keyheat.ingest.ReadOption.TIME_COLUMN;
import static dev.keyheat.ingest.ReadOption.TIME_UNIT;
import static dev.keyheat.ingest.ReadOption.ZONE;

import dev.keyheat.ingest.LogPreview;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ui.kit.Controls;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The import view's fields. Those that the format has no use for are hidden. */
final class OptionForm {
    private record Row(ReadOption option, HBox node, Consumer<LogPreview> filler) {}

    private final ImportModel model;
    private final VBox form;
    private final List<Row> rows = new ArrayList<>();

    OptionForm(ImportModel model, VBox form) {
        this.model = model;
        this.form = form;
        addSection(
                "Columns",
                Stream.of(
                                KEY_COLUMN,
                                TIME_COLUMN,
                                OP_COLUMN,
                                COUNT_COLUMN,
                                BYTES_COLUMN,
                                LATENCY_COLUMN,
                                STATUS_COLUMN,
                                TABLE_COLUMN)
                        .map(this::row));
        addSection(
                "Values",
                Stream.of(DATE_ORDER, ZONE, TIME_UNIT, LATENCY_UNIT, KEY_ENCODING)
                        .map(this::row));
        addSection(
                "File", Stream.of(FORMAT, SEPARATOR, ENCODING, STORE, PLACEMENT).map(this::row));
        addSection("Part of the log", Arrays.stream(Part.values()).map(this::row));
    }

    void show(LogPreview preview) {
        for (Row row : rows) {
            Controls.show(
                    row.node(),
                    preview.applicable().contains(row.option())
                            || !model.get(row.option()).isEmpty());
            row.filler().accept(preview);
        }
        for (Node section : form.getChildren()) {
            Controls.show(section, section.lookupAll(".field").stream().anyMatch(Node::isVisible));
        }
    }

    private void addSection(String title, Stream<HBox> fields) {
        VBox section = new VBox(Controls.label(title, "subheading"));
        section.getStyleClass().add("fields");
        section.getChildren().addAll(fields.toList());
        form.getChildren().add(section);
    }

    private HBox row(ReadOption option) {
        OptionWords.Wording wording = OptionWords.of(option);
        Control control;
        Consumer<LogPreview> filler = preview -> {};
        if (wording.typed()) {
            control = textField(
                    model.get(option), option == ZONE ? "UTC" : "Automatic", text -> model.set(option, text.strip()));
        } else {
            OptionList list = new OptionList(option, model);
            control = list.control();
            filler = list::show;
        }
        HBox node = field(
                option.flag().substring(2), wording.label(), wording.help() + " (" + option.flag() + ")", control);
        rows.add(new Row(option, node, filler));
        return node;
    }

    private HBox row(Part part) {
        TextField text = textField(model.get(part), part.prompt, typed -> model.set(part, typed));
        return field("part-" + part.name().toLowerCase(Locale.ROOT), part.label, part.help, text);
    }

    private static TextField textField(String text, String prompt, Consumer<String> onChange) {
        TextField field = new TextField(text);
        field.setPromptText(prompt);
        field.textProperty().addListener((value, before, now) -> onChange.accept(now));
        return field;
    }

    private static HBox field(String id, String name, String help, Control control) {
        control.setId(id);
        control.setAccessibleText(name);
        control.getStyleClass().add("value");
        Label label = Controls.label(name, "name");
        label.setLabelFor(Controls.describe(control, help));
        HBox row = new HBox(label, control);
        row.getStyleClass().addAll("row", "field");
        return row;
    }
}
