package dev.keyheat.ui.findings;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.advice.Prose;
import java.util.regex.Pattern;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** Prose as wrapping text, with its keys set apart. */
final class ProseText {
    private static final Pattern AHEAD_OF_A_UNIT = Pattern.compile("(?<=\\d) (?=([mµ]?s|min|h|d|[kMGT]?B)\\b)");

    private ProseText() {}

    static Node of(Prose prose, KeyStyle keys) {
        TextFlow flow = new TextFlow();
        flow.getChildren()
                .setAll(prose.map(
                        words -> text(withUnitsAttached(words), "words"), key -> text(keys.name(key), "key")));
        flow.getStyleClass().add("prose");
        flow.setAccessibleRole(AccessibleRole.TEXT);
        flow.setAccessibleText(prose.show(keys));
        return flow;
    }

    /** No line ends between a number and its unit. */
    static String withUnitsAttached(String words) {
        return AHEAD_OF_A_UNIT.matcher(words).replaceAll("\u00A0");
    }

    private static Text text(String content, String styleClass) {
        Text text = new Text(content);
        text.getStyleClass().addAll("text", styleClass);
        return text;
    }
}
