package dev.keyheat.ui.learn;

import dev.keyheat.lessons.Scores;
import dev.keyheat.ui.kit.Controls;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;

/** A topic's name, a bar of how much of it was answered rightly, and the count. */
final class ScoreLine {
    private ScoreLine() {}

    static HBox of(String topic, Scores.Tally tally) {
        Label name = Controls.paragraph(topic);
        name.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(name, Priority.ALWAYS);
        ProgressBar bar = new ProgressBar((double) tally.right() / tally.all());
        bar.getStyleClass().add("share-bar");
        bar.setAccessibleText(topic + ": " + describe(tally));
        Label count = Controls.label(tally.right() + "/" + tally.all(), "count");
        HBox line = new HBox(name, bar, count);
        line.getStyleClass().addAll("row", "score-line");
        line.setMinHeight(Region.USE_PREF_SIZE);
        return line;
    }

    static String describe(Scores.Tally tally) {
        return tally.right() + " of " + tally.all() + " right, " + tally.missed() + " missed";
    }
}
