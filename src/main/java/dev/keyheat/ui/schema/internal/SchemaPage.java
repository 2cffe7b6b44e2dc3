package dev.keyheat.ui.schema.internal;

import atlantafx.base.theme.Styles;
import dev.keyheat.export.OutputFile;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.kit.MistakeLine;
import dev.keyheat.ui.shell.Shell;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanBinding;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.layout.Pane;

/** A page with the open log's row types, whose fields can be named and corrected in a form or as text. */
public final class SchemaPage {
    private final SchemaModel model;
    private final Shell shell;
    private final Job saving;
    private final List<RowTypeCard> shown = new ArrayList<>();

    @FXML
    private Node waiting;

    @FXML
    private Node content;

    @FXML
    private Pane cards;

    @FXML
    private TextArea text;

    @FXML
    private MistakeLine mistake;

    @FXML
    private Label warnings;

    private SchemaPage(SchemaModel model, Shell shell) {
        this.model = model;
        this.shell = shell;
        saving = new Job(shell.dialogs()::failure);
    }

    /** Opens the page at once, and works out the row types in the background. */
    public static void open(Shell shell) {
        SchemaModel model = new SchemaModel(shell.workspace(), shell.dialogs()::failure);
        SchemaPage page = new SchemaPage(model, shell);
        Parent content = Fxml.load(page);
        shell.pages().open("Key schema", content, model::close, page.actions(content));
        model.start();
    }

    @FXML
    void initialize() {
        text.textProperty().bindBidirectional(model.text);
        model.preview.subscribe(preview -> {
            waiting.setVisible(preview.isEmpty());
            content.setVisible(preview.isPresent());
            preview.ifPresent(this::show);
        });
        Stream.of(model.mistake, model.refusal).forEach(cause -> cause.subscribe(problem -> showProblem()));
    }

    private Node[] actions(Node page) {
        Button load = Controls.button(
                "Load…",
                "Read a key schema from a file: as text, or Bigtable's rowKeySchema in JSON or YAML",
                this::load);
        Button save = Controls.button("Save…", "Save the text in a file, which --key-schema takes too", this::save);
        Button reset = Controls.button(
                "Reset to inferred", "Go back to what Keyheat makes of the keys by itself", model::reset);
        Button apply = Controls.button(
                "Apply",
                "Use this schema for the key axis, the findings and the designer",
                () -> model.apply(() -> {
                    if (page.getScene() != null) {
                        shell.pages().close();
                    }
                }));
        load.setId("load-schema");
        save.setId("save-schema");
        reset.setId("reset-schema");
        apply.setId("apply-schema");
        apply.getStyleClass().add(Styles.ACCENT);
        BooleanBinding starting = model.preview.isEqualTo(Optional.empty());
        Stream.of(load, reset).forEach(button -> button.disableProperty().bind(starting));
        Stream.of(save, apply)
                .forEach(button ->
                        button.disableProperty().bind(starting.or(model.mistake.isNotEqualTo(Optional.empty()))));
        return new Node[] {load, save, reset, apply};
    }

    private void load() {
        shell.dialogs().chooseFiles("Load a key schema").stream().findFirst().ifPresent(model::load);
    }

    private void save() {
        byte[] bytes = (model.text.get().strip() + "\n").getBytes(StandardCharsets.UTF_8);
        List<Path> inputs = shell.workspace().inputs();
        shell.dialogs()
                .chooseDestination("Save the key schema", shell.workspace().fileName("keys.txt"))
                .ifPresent(file -> saving.start(
                        progress -> {
                            OutputFile.at(file, inputs).write(out -> out.write(bytes));
                            return file;
                        },
                        saved -> shell.tell("Saved " + saved)));
    }

    private void show(SchemaModel.Preview preview) {
        while (shown.size() > preview.rows().size()) {
            cards.getChildren().remove(shown.remove(shown.size() - 1).node());
        }
        while (shown.size() < preview.rows().size()) {
            RowTypeCard card = new RowTypeCard(model, shell.workspace().display());
            shown.add(card);
            cards.getChildren().add(card.node());
        }
        for (int at = 0; at < shown.size(); at++) {
            shown.get(at).show(preview.lines(), preview.rows().get(at));
        }
        warnings.setText(String.join("\n", preview.warnings()));
        Controls.show(warnings, !preview.warnings().isEmpty());
    }

    private void showProblem() {
        model.refusal.get().or(model.mistake::get).ifPresentOrElse(mistake::show, mistake::clear);
        text.pseudoClassStateChanged(Styles.STATE_DANGER, model.mistake.get().isPresent());
        cards.setDisable(model.mistake.get().isPresent());
    }
}
