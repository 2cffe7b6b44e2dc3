package dev.keyheat.ui.export;

import dev.keyheat.export.Comparison;
import dev.keyheat.heatmap.Annotations;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Picture;
import dev.keyheat.ui.state.MapModel;
import dev.keyheat.ui.state.Workspace;
import java.util.Optional;
import java.util.function.Function;

/**
 * What an export shows.
 *
 * @param kind a word for the suggested file name, after the log's
 * @param picture dresses it in a look, quickly
 */
record Subject(String kind, Function<Look, Picture> picture) {
    /** What is on screen now: designs side by side, or else the heatmap with its annotations. */
    static Optional<Subject> onScreen(Workspace workspace) {
        double brightness = workspace.display().brightness().get();
        MapModel model = workspace.map();
        Annotations annotations = model.annotations().getValue();
        return workspace
                .display()
                .comparison()
                .get()
                .map(shown -> new Subject("comparison", look -> shown.picture(Comparison.TITLE, brightness, look)))
                .or(() -> model.heatmap()
                        .getValue()
                        .filter(model::isOfOpenLog)
                        .map(shown -> new Subject("heatmap", look -> Picture.of(shown.withLook(look), annotations))));
    }
}
