package dev.keyheat.ui.findings;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.advice.Prose;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** Prose as wrapping text, with its keys set apart. */
final class ProseText {
    private ProseText() {}

    static Node of(Prose prose, KeyStyle keys) {
        TextFlow flow = new TextFlow();
        flow.getChildren().setAll(prose.map(words -> text(words, "words"), key -> text(keys.name(key), "key")));
        flow.getStyleClass().add("prose");
        flow.setAccessibleRole(AccessibleRole.TEXT);
        flow.setAccessibleText(prose.show(keys));
        return flow;
    }

    private static Text text(String content, String styleClass) {
        Text text = new Text(content);
        text.getStyleClass().addAll("text", styleClass);
        return text;
    }
}
