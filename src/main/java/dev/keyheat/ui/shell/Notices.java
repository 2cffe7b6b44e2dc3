package dev.keyheat.ui.shell;

import dev.keyheat.access.internal.Printable;
import dev.keyheat.ui.kit.Controls;
import javafx.animation.PauseTransition;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import javafx.util.Duration;

/** A sentence that floats near the bottom of the window for as long as it takes to read. */
final class Notices {
    private final Label label = Controls.paragraph("", "notice");
    private final VBox holder = new VBox(label);
    private final PauseTransition reading = new PauseTransition();

    Notices() {
        label.setId("notice");
        label.setVisible(false);

        holder.setMouseTransparent(true);
        holder.setAlignment(Pos.BOTTOM_CENTER);
        holder.setFillWidth(false);
        holder.setPadding(new Insets(48));
        // Whoever presses a key has moved on, and may need what the notice covers.
        label.sceneProperty()
                .subscribe((before, scene) ->
                        scene.addEventFilter(KeyEvent.KEY_PRESSED, event -> label.setVisible(false)));
        reading.setOnFinished(event -> label.setVisible(false));
    }

    void show(String sentence) {
        label.setText(Printable.line(sentence));
        label.setVisible(true);
        reading.setDuration(Duration.millis(2_000 + 50.0 * sentence.length()));
        reading.playFromStart();
    }

    Node node() {
        return holder;
    }
}
