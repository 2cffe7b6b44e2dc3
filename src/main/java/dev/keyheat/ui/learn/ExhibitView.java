package dev.keyheat.ui.learn;

import dev.keyheat.export.Comparison;
import dev.keyheat.export.ExhibitPicture;
import dev.keyheat.export.ExhibitPicture.Reveal;
import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Surface;
import dev.keyheat.lessons.Exhibit;
import dev.keyheat.lessons.Outcome;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.kit.PaintedPane;
import dev.keyheat.ui.present.Theatre;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Simulates an exhibit in the background, and then paints or plays it. */
final class ExhibitView {
    private final Course course;
    private final ObservableValue<Look> look;
    private final Job simulating;
    private final PaintedPane still = new PaintedPane();
    private final StackPane stage = new StackPane(still);
    private final Label trouble = Controls.paragraph("", "missed");
    private final VBox root = new VBox(stage, trouble);
    private final ObjectProperty<List<Outcome>> outcomes = new SimpleObjectProperty<>(List.of());
    private Optional<ExhibitPicture> picture = Optional.empty();
    private Reveal reveal = Reveal.ALL;
    private @Nullable Theatre theatre;

    ExhibitView(Course course, ObservableValue<Look> look) {
        this.course = course;
        this.look = look;
        simulating = course.job(trouble::setText);
        still.paintWith(this::paint, look, simulating.running());
        Controls.showWhile(trouble, trouble.textProperty().isNotEmpty());
        stage.getStyleClass().add("exhibit");
        VBox.setVgrow(stage, Priority.ALWAYS);
        VBox.setVgrow(root, Priority.ALWAYS);
    }

    Node node() {
        return root;
    }

    ObservableValue<List<Outcome>> outcomes() {
        return outcomes;
    }

    /** Empties the view, for an exhibit that has nothing to do with the last. */
    void clear() {
        simulating.cancel();
        picture = Optional.empty();
        outcomes.set(List.of());
        trouble.setText("");
        refresh();
    }

    /** What is there stays until the new exhibit is ready. */
    void show(Exhibit exhibit, Reveal howMuch) {
        simulating.start(progress -> ExhibitPicture.of(exhibit, course.lab(), progress), ready -> {
            picture = Optional.of(ready);
            outcomes.set(ready.outcomes());
            trouble.setText(ready.outcomes().stream()
                    .flatMap(outcome -> outcome.brokenClaims().stream())
                    .collect(Collectors.joining(" ")));
            refresh();
        });
        reveal = howMuch;
    }

    void revealAll() {
        reveal = Reveal.ALL;
        refresh();
    }

    /** Skips to the end of a play that is running, and says whether there was one. */
    boolean finishPlay() {
        if (theatre == null || !theatre.playback().playing().getValue()) {
            return false;
        }
        theatre.playback().jumpTo(1);
        return true;
    }

    private void refresh() {
        Optional<Comparison> play = picture.flatMap(ExhibitPicture::play).filter(any -> reveal == Reveal.ALL);
        still.setAccessibleText(picture.map(ready -> ready.describe(reveal)).orElse(""));
        still.repaint();
        theatre = null;
        stage.getChildren().setAll(still);
        play.ifPresent(comparison -> {
            Theatre fresh = new Theatre(
                    look.when(stage.sceneProperty().isNotNull()), course.shell().dialogs()::failure);
            stage.getChildren().setAll(fresh.node());
            fresh.show(comparison);
            fresh.playback().play();
            theatre = fresh;
        });
    }

    private void paint(Surface surface, Box box) {
        Look dress = look.getValue();
        if (picture.isPresent()) {
            picture.get().paint(surface, box, dress, reveal);
        } else if (simulating.running().get()) {
            surface.text(
                    "Simulating…",
                    box.centreX(),
                    box.centreY(),
                    Surface.Anchor.MIDDLE,
                    dress.regular(),
                    dress.palette().muted());
        }
    }
}
