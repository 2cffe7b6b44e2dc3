package dev.keyheat.ui.learn;

import dev.keyheat.lessons.Difference;
import dev.keyheat.lessons.Outcome;
import dev.keyheat.lessons.Wording;
import dev.keyheat.ui.kit.Controls;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** Sets a pack's text, with its keys in monospace and its figures picked out. */
final class Words {
    private Words() {}

    static TextFlow of(Wording wording, String... styleClasses) {
        return of(wording, new SimpleObjectProperty<>(List.of()), styleClasses);
    }

    /** Its figures are filled in once the outcomes have come. */
    static TextFlow of(Wording wording, ObservableValue<List<Outcome>> outcomes, String... styleClasses) {
        TextFlow flow = new TextFlow();
        flow.getStyleClass().add("words");
        flow.getStyleClass().addAll(styleClasses);
        flow.setAccessibleRole(AccessibleRole.TEXT);
        outcomes.subscribe(known -> {
            flow.getChildren()
                    .setAll(wording.spans(known).stream().map(Words::text).toList());
            flow.setAccessibleText(wording.text(known));
        });
        return flow;
    }

    /** What the guides say beside what is so, each under its label. */
    static Node difference(Difference difference) {
        HBox pair = new HBox(
                side(Difference.EXAM_LABEL, difference.exam(), "exam"),
                side(difference.truthLabel(), difference.truth(), "truth"));
        pair.getStyleClass().add("difference");
        return pair;
    }

    private static Node side(String label, Wording wording, String styleClass) {
        VBox side = new VBox(Controls.paragraph(label, "source"), of(wording));
        side.getStyleClass().addAll("side-card", styleClass);
        side.setPrefWidth(1);
        HBox.setHgrow(side, Priority.ALWAYS);
        return side;
    }

    private static Text text(Wording.Span span) {
        Text text = new Text(span.text());
        text.getStyleClass().addAll("text", "span-" + span.style().name().toLowerCase(Locale.ROOT));
        return text;
    }
}
