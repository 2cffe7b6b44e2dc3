package dev.keyheat.ui.follow;

import dev.keyheat.access.Progress;
import dev.keyheat.index.AppendedLines;
import dev.keyheat.index.Log;
import dev.keyheat.ui.state.OpenLog;
import dev.keyheat.ui.state.Workspace;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.util.Duration;

/** The lines that have been read and are not yet in the open log's index. It shows them at once, and merges them later. */
final class Backlog {
    /** Time for the lines to be drawn before a merge takes the cores. */
    private static final Duration BEFORE_MERGING = Duration.millis(150);

    private final Refresher refresher;
    private final LivePicture picture;
    private final Pause pause = new Pause();
    private List<AppendedLines> lines = List.of();

    /** Whether a later state of the log is on its way. */
    private boolean refreshing;

    Backlog(Workspace workspace, Choices choices, Consumer<Throwable> onFailure) {
        refresher = new Refresher(workspace, choices, onFailure);
        picture = new LivePicture(workspace, this::mergeUnlessRefreshing, onFailure);
    }

    void add(AppendedLines more) {
        lines = Stream.concat(lines.stream(), Stream.of(more)).toList();
        picture.show(lines);
        if (!refreshing && !pause.isRunning()) {
            pause.start(BEFORE_MERGING, this::merge);
        }
    }

    /**
     * Opens a whole new reading of the log, which holds all the lines so far. Add none before it is done.
     *
     * @param onDone is told how long it took
     */
    void replace(Function<Progress, Log> reading, Consumer<Duration> onDone) {
        refresh((open, progress) -> reading.apply(progress), onDone);
    }

    /** Gives up any new reading, merges the lines with no rest, and then runs an action. Add none afterwards. */
    void flush(Runnable onDone) {
        refresher.cancel();
        if (lines.isEmpty()) {
            onDone.run();
        } else {
            merge(work -> onDone.run());
        }
    }

    void stop() {
        pause.stop();
        refresher.cancel();
        picture.stop();
        lines.forEach(AppendedLines::close);
    }

    private void mergeUnlessRefreshing() {
        if (!refreshing) {
            merge();
        }
    }

    private void merge() {
        merge(work -> {
            pause.restAfter(work);
            if (!lines.isEmpty()) {
                pause.start(BEFORE_MERGING, this::merge);
            }
        });
    }

    private void merge(Consumer<Duration> onDone) {
        List<AppendedLines> merged = lines;
        refresh((open, progress) -> AppendedLines.merge(open.whole(), merged, progress), onDone);
    }

    /** The later state has all the lines that there are now. */
    private void refresh(BiFunction<OpenLog, Progress, Log> reading, Consumer<Duration> onDone) {
        List<AppendedLines> taken = lines;
        pause.stop();
        refreshing = true;
        refresher.refresh(reading, work -> {
            refreshing = false;
            lines = List.copyOf(lines.subList(taken.size(), lines.size()));
            picture.show(lines);
            taken.forEach(AppendedLines::close);
            onDone.accept(work);
        });
    }
}
