package dev.keyheat.ui.learn;

import javafx.scene.AccessibleRole;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Pane;

/** Makes a pane act as a button. A real button would not let rich text or a picture inside it wrap and grow. */
final class Card {
    private Card() {}

    static <P extends Pane> P of(P pane, String name, String hint, Runnable action) {
        pane.getStyleClass().add("pick-card");
        pane.setFocusTraversable(true);
        pane.setAccessibleRole(AccessibleRole.BUTTON);
        pane.setAccessibleText(name);
        pane.setAccessibleHelp(hint);
        Tooltip.install(pane, new Tooltip(hint));
        pane.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY) {
                pane.requestFocus();
                action.run();
            }
        });
        pane.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER || event.getCode() == KeyCode.SPACE) {
                event.consume();
                action.run();
            }
        });
        return pane;
    }
}
