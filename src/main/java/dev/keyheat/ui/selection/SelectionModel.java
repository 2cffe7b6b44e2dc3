package dev.keyheat.ui.selection;

import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.state.Navigation;
import dev.keyheat.ui.state.Place;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;

/** The details of the selection, or of the viewport while nothing is selected. They are worked out only while wanted. */
final class SelectionModel {
    private static final Duration REST = Duration.millis(150);

    private final Navigation navigation;
    private final Job job;
    private final ObjectProperty<Optional<Details>> details = new SimpleObjectProperty<>(Optional.empty());
    private boolean wanted;

    SelectionModel(Navigation navigation, Job job) {
        this.navigation = navigation;
        this.job = job;
        navigation.selection().subscribe(selection -> update());
        // While the viewport moves, the cores are the heatmap's. Another log is shown at once.
        PauseTransition rest = new PauseTransition(REST);
        rest.setOnFinished(event -> update());
        navigation.viewport().subscribe((before, now) -> {
            if (!before.map(Place::index).equals(now.map(Place::index))) {
                update();
            } else if (navigation.selection().getValue().isEmpty()) {
                job.cancel();
                rest.playFromStart();
            }
        });
    }

    ObservableValue<Optional<Details>> details() {
        return details;
    }

    void setWanted(boolean wanted) {
        this.wanted = wanted;
        update();
    }

    private void update() {
        Optional<Place> selection = navigation.selection().getValue();
        Optional<Place> subject = selection.or(navigation.viewport()::getValue);
        boolean selected = selection.isPresent();
        job.cancel();
        if (subject.isEmpty() || !wanted) {
            details.set(Optional.empty());
        } else if (details.get()
                .filter(known -> known.place().equals(subject.get()) && known.selected() == selected)
                .isEmpty()) {
            job.start(
                    progress -> Details.of(subject.get(), selected, progress),
                    found -> details.set(Optional.of(found)));
        }
    }
}
