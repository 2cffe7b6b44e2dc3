package dev.keyheat.ui.code;

import atlantafx.base.theme.Styles;
import dev.keyheat.access.Delimiter;
import dev.keyheat.export.code.GeneratedCode;
import dev.keyheat.export.code.Language;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.kit.ModalWindow;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.Pane;
import javafx.stage.Stage;
import javafx.stage.Window;

/** Shows the code that builds a template's key, in a language of the user's choice, and copies it. */
public final class CodeDialog {
    private final KeyTemplate template;
    private final Delimiter delimiter;
    private final Stage stage = new Stage();

    @FXML
    private Label heading;

    @FXML
    private Pane languages;

    @FXML
    private TextArea code;

    @FXML
    private Label copied;

    @FXML
    private Button copy;

    private CodeDialog(KeyTemplate template, Delimiter delimiter) {
        this.template = template;
        this.delimiter = delimiter;
    }

    /** The delimiter is that of the logged keys. */
    public static void show(Window owner, KeyTemplate template, Delimiter delimiter) {
        CodeDialog dialog = new CodeDialog(template, delimiter);
        ModalWindow.show(dialog.stage, owner, "Copy code", Fxml.load(dialog));
        dialog.copy.requestFocus();
    }

    @FXML
    void initialize() {
        heading.setText(template.toString());
        ToggleGroup group = new ToggleGroup();
        Language[] all = Language.values();
        for (int at = 0; at < all.length; at++) {
            Language language = all[at];
            ToggleButton button =
                    Controls.describe(new ToggleButton(language.title()), "Show the code in " + language.title());
            button.setToggleGroup(group);
            button.getStyleClass()
                    .add(at == 0 ? Styles.LEFT_PILL : at == all.length - 1 ? Styles.RIGHT_PILL : Styles.CENTER_PILL);
            button.setUserData(language);
            languages.getChildren().add(button);
        }
        group.selectedToggleProperty().subscribe((before, now) -> {
            if (now == null) {
                before.setSelected(true);
            } else {
                code.setText(GeneratedCode.of(template, delimiter, (Language) now.getUserData()));
                copied.setVisible(false);
            }
        });
        group.getToggles().get(0).setSelected(true);
    }

    @FXML
    void copy() {
        Controls.copy(code.getText());
        copied.setVisible(true);
    }

    @FXML
    void close() {
        stage.close();
    }
}
