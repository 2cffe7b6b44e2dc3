package dev.keyheat.ui.findings;

import atlantafx.base.theme.Styles;
import dev.keyheat.access.Delimiter;
import dev.keyheat.advice.Trial;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.ui.code.CodeDialog;
import dev.keyheat.ui.compare.ComparePage;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.shell.Shell;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;

/** The buttons under any new key: compare it, copy its code, or take it to the designer. */
record KeyActions(Shell shell, Consumer<Trial> toDesigner) {

    /** @param main whether this is the key to look at first */
    Node of(Trial trial, Delimiter delimiter, boolean main) {
        KeyTemplate template = trial.template();
        Button compare = button(
                "Compare",
                "compare",
                "See the log before and after, side by side",
                () -> ComparePage.open(shell, template));
        if (main) {
            compare.getStyleClass().add(Styles.ACCENT);
        }
        FlowPane row = new FlowPane(
                compare,
                button(
                        "Copy code",
                        "copy-code",
                        "Get a function that builds this key, in Java, Python or Go",
                        () -> CodeDialog.show(shell.stage(), template, delimiter)),
                button("Open in designer", "edit-fix", "Change this key further", () -> toDesigner.accept(trial)));
        row.getStyleClass().add("actions");
        return row;
    }

    private static Button button(String text, String styleClass, String description, Runnable action) {
        Button button = Controls.button(text, description, action);
        button.getStyleClass().addAll(Styles.SMALL, styleClass);
        return button;
    }
}
