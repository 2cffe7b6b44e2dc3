package dev.keyheat.ui.compare;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.internal.trial.RekeyedReplay;
import dev.keyheat.cluster.Replay;
import dev.keyheat.export.Comparison;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.heatmap.Windows;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.ui.kit.Job;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Two designs over one stretch of time, and the moment that is pointed at in both. */
final class CompareModel {
    /** The new log and both replays: the slow part, which zooming leaves as it is. */
    private record Replayed(Replay before, RekeyedReplay after) implements AutoCloseable {
        @Override
        public void close() {
            after.close();
        }
    }

    private static final double MAP_WIDTH = 560;
    private static final double MAP_HEIGHT = 480;

    private final AccessIndex index;
    private final GridSpec spec;
    private final Job replaying;
    private final Job bucketing;
    private final ObjectProperty<Optional<Comparison>> comparison = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<TimeRange>> moment = new SimpleObjectProperty<>(Optional.empty());
    private Optional<Replayed> replayed = Optional.empty();
    private TimeRange time;

    CompareModel(AccessIndex index, Metric metric, ZoneId zone, Consumer<Throwable> onFailure) {
        this.index = index;
        spec = GridSpec.of(index).withMetric(metric).withZone(zone).fitting(MAP_WIDTH, MAP_HEIGHT);
        time = index.bulk().time();
        replaying = new Job(onFailure);
        bucketing = new Job(onFailure);
    }

    void start(KeyTemplate template, int nodes) {
        replaying.start(progress -> replay(template, nodes, progress), done -> {
            replayed = Optional.of(done);
            zoomTo(time);
        });
    }

    ObservableValue<Optional<Comparison>> comparison() {
        return comparison;
    }

    /** A window, or a stretch that is being dragged out. */
    ObservableValue<Optional<TimeRange>> moment() {
        return moment;
    }

    ObservableValue<Job.Status> status() {
        return replaying.status();
    }

    boolean isZoomed() {
        return !time.equals(index.bulk().time());
    }

    void pointAt(Optional<TimeRange> pointed) {
        moment.set(pointed);
    }

    /** Moves the moment by some windows; with none yet, it starts in the middle. */
    void step(int count) {
        comparison.get().ifPresent(shown -> {
            Windows windows = shown.designs().get(0).grid().windows();
            int at = moment.get()
                    .map(now -> windows.windowOf(now.start()) + count)
                    .orElse(windows.count() / 2);
            pointAt(Optional.of(windows.get(Math.max(0, Math.min(windows.count() - 1, at)))));
        });
    }

    /** Scales the time in view about the moment, or else the middle. A factor under 1 zooms in. */
    void zoom(double factor) {
        TimeRange about = moment.get().filter(time::overlaps).orElse(time);
        long centre = about.start() + about.length() / 2;
        long length = Math.max(2 * index.clockStep(), (long) Math.ceil(time.length() * factor));
        long start = centre - (long) ((centre - time.start()) * ((double) length / time.length()));
        zoomTo(new TimeRange(start, start + length));
    }

    void reset() {
        zoomTo(index.bulk().time());
    }

    void zoomTo(TimeRange wanted) {
        TimeRange bulk = index.bulk().time();
        long length = Math.min(wanted.length(), bulk.length());
        long start = Math.max(bulk.start(), Math.min(wanted.start(), bulk.end() - length));
        time = new TimeRange(start, start + length);
        GridSpec view = spec.withViewport(new Region(index.whole().keys(), time));
        replayed.ifPresent(done -> bucketing.startNext(
                progress -> Comparison.beforeAndAfter(
                        Grid.toDraw(index, view, progress),
                        done.before,
                        done.after.rekeyed(),
                        done.after.replay(),
                        progress),
                shown -> comparison.set(Optional.of(shown))));
    }

    void close() {
        replaying.cancel();
        bucketing.cancel();
        replayed.ifPresent(Replayed::close);
    }

    private Replayed replay(KeyTemplate template, int nodes, Progress progress) {
        Replay before = Replay.of(index, nodes, progress);
        return new Replayed(before, RekeyedReplay.of(index, template, nodes, progress));
    }
}
