package dev.keyheat.ui.findings;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.contrast.Standout;
import dev.keyheat.ui.kit.Controls;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** What stands out in a finding: each value with a bar for its share there, and a thinner one for elsewhere. */
final class StandoutBars {
    private StandoutBars() {}

    static Node of(List<Standout> standouts, KeyStyle keys) {
        VBox all = new VBox(Controls.label("Stands out", "caption"));
        all.getStyleClass().add("standouts");
        for (Standout standout : standouts) {
            Label name = Controls.label(standout.name(keys), "standout-name");
            Label shares = Controls.label(standout.describeShares(), "caption");
            name.setMaxWidth(Double.MAX_VALUE);
            shares.setMinWidth(Region.USE_PREF_SIZE);
            HBox.setHgrow(name, Priority.ALWAYS);
            HBox words = new HBox(Controls.describe(name, standout.describe(keys)), shares);
            words.getStyleClass().add("standout-words");
            VBox one = new VBox(words, bar(standout.shareInside(), "inside"), bar(standout.shareOutside(), "outside"));
            one.getStyleClass().add("standout");
            all.getChildren().add(one);
        }
        return all;
    }

    private static Node bar(double share, String styleClass) {
        Region fill = new Region();
        fill.getStyleClass().add("fill");
        StackPane track = new StackPane(fill);
        track.getStyleClass().addAll("standout-bar", styleClass);
        fill.maxWidthProperty().bind(track.widthProperty().multiply(share));
        return track;
    }
}
