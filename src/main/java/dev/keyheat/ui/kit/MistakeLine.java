package dev.keyheat.ui.kit;

import dev.keyheat.template.TemplateException;
import java.util.List;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** Says what is wrong with something typed. For a key template it repeats the text with the mistake marked. */
public final class MistakeLine extends TextFlow {
    public MistakeLine() {
        getStyleClass().add("mistake");
        clear();
    }

    public void show(String problem) {
        getChildren().setAll(text(problem));
        setAccessibleText(problem);
        Controls.show(this, true);
    }

    public void show(TemplateException mistake) {
        String typed = mistake.template();
        show(mistake.problem());
        getChildren()
                .addAll(
                        0,
                        List.of(
                                text(typed.substring(0, mistake.start()), "mono", "sound"),
                                text(typed.substring(mistake.start(), mistake.end()), "mono", "culprit"),
                                text(typed.substring(mistake.end()) + "  ", "mono", "sound")));
    }

    public void clear() {
        Controls.show(this, false);
    }

    private static Text text(String words, String... styleClasses) {
        Text text = new Text(words);
        text.getStyleClass().add("text");
        text.getStyleClass().addAll(styleClasses);
        return text;
    }
}
