package dev.keyheat.ui.state;

import dev.keyheat.access.AccessSource;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Log;
import dev.keyheat.index.LogFilter;
import dev.keyheat.ui.kit.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Reads logs in the background, and gives a sample of what a slow one has read so far. */
final class LogLoader {
    private final ObjectProperty<Optional<AccessIndex>> partial = new SimpleObjectProperty<>(Optional.empty());
    private final Job job;

    LogLoader(Job job) {
        this.job = job;
        job.running().addListener((running, before, now) -> partial.set(Optional.empty()));
    }

    void load(
            AccessSource source,
            LogFilter filter,
            BiFunction<Log, Progress, OpenLog> choosing,
            Consumer<OpenLog> onRead,
            Consumer<Throwable> onFailure) {
        partial.set(Optional.empty());
        job.start(
                progress ->
                        choosing.apply(Log.read(source, filter, progress, soFar -> offer(soFar, progress)), progress),
                onRead,
                onFailure);
    }

    ObservableValue<Optional<AccessIndex>> partial() {
        return partial;
    }

    /** See {@link Workspace#choose}. */
    static OpenLog choose(AccessSource source, List<Path> files, Log read, String preferred, Progress progress) {
        try {
            boolean has = read.tables().stream().anyMatch(table -> table.name().equals(preferred));
            String table = has && !preferred.isEmpty()
                    ? preferred
                    : read.tables().get(0).name();
            return new OpenLog(source, files, read, read.index(table, progress));
        } catch (RuntimeException failure) {
            read.close();
            throw failure;
        }
    }

    private void offer(AccessIndex soFar, Progress progress) {
        Platform.runLater(() -> {
            if (!progress.isCancelled() && job.running().get()) {
                partial.set(Optional.of(soFar));
            }
        });
    }
}
