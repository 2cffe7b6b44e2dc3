package dev.keyheat.ui.state;

import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.ui.kit.Job;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.util.Duration;

/** Counts a grid's other metrics ahead of time, for a user who has changed the metric and so is likely to again. */
final class OtherMetrics {

    /** While the view still moves, the cores are the heatmap's. */
    private static final Duration AT_REST = Duration.millis(300);

    private final Job job;
    private final PauseTransition rest = new PauseTransition(AT_REST);
    private boolean wanted;

    OtherMetrics(Consumer<Throwable> onFailure) {
        job = new Job(onFailure);
    }

    /** Takes each grid as it is shown. */
    void follow(Grid grid, boolean isChangeOfMetric) {
        wanted |= isChangeOfMetric;
        if (isChangeOfMetric && !job.running().get()) {
            count(grid);
        } else if (!isChangeOfMetric && wanted) {
            job.cancel();
            rest.setOnFinished(event -> count(grid));
            rest.playFromStart();
        }
    }

    /** For when other cells are wanted. */
    void cancel() {
        rest.stop();
        rest.setOnFinished(null);
        job.cancel();
    }

    /** The grid keeps them. The next in the menu comes first. */
    private void count(Grid grid) {
        List<Metric> metrics = new ArrayList<>(List.of(Metric.values()));
        Collections.rotate(metrics, -metrics.indexOf(grid.metric()));
        metrics.removeIf(metric -> metric.lackIn(grid.counted()).isPresent());
        job.start(
                progress -> metrics.stream()
                        .map(metric -> grid.withMetric(metric, progress))
                        .toList(),
                ready -> {});
    }
}
