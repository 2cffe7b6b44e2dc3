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
        picture = new LivePicture(workspace, this::mergeNow, onFailure);
    }

    void add(AppendedLines more) {
        lines = Stream.concat(lines.stream(), Stream.of(more)).toList();
        picture.show(lines);
        mergeLater();
    }

    /**
     * Opens a whole new reading of the log, which holds all the lines so far. Add none before it is done.
     *
     * @param onDone is told how long it took
     */
    void replace(Function<Progress, Log> reading, Consumer<Duration> onDone) {
        refresh((open, progress) -> reading.apply(progress), false, onDone);
    }

    /** Gives up any new reading, merges the lines with no rest, and then runs an action. Add none afterwards. */
    void flush(Runnable onDone) {
        refresher.cancel();
        if (lines.isEmpty()) {
            onDone.run();
        } else {
            merge(false, work -> onDone.run());
        }
    }

    void stop() {
        pause.stop();
        refresher.cancel();
        picture.stop();
        lines.forEach(AppendedLines::close);
    }

    /** For when the picture waits for the merge. */
    private void mergeNow() {
        if (!refreshing) {
            merge(false, this::rest);
        }
    }

    private void mergeLater() {
        if (!refreshing && !lines.isEmpty() && !pause.isRunning()) {
            pause.start(BEFORE_MERGING, () -> merge(true, this::rest));
        }
    }

    private void rest(Duration work) {
        pause.restAfter(work);
        mergeLater();
    }

    private void merge(boolean yields, Consumer<Duration> onDone) {
        List<AppendedLines> merged = lines;
        refresh((open, progress) -> AppendedLines.merge(open.log(), open.whole(), merged, progress), yields, onDone);
    }

    /** The later state has all the lines that there are now. */
    private void refresh(BiFunction<OpenLog, Progress, Log> reading, boolean yields, Consumer<Duration> onDone) {
        List<AppendedLines> taken = lines;
        pause.stop();
        refreshing = true;
        refresher.refresh(reading, yields, work -> {
            refreshing = false;
            lines = List.copyOf(lines.subList(taken.size(), lines.size()));
            picture.show(lines);
            taken.forEach(AppendedLines::close);
            onDone.accept(work);
        });
    }
}
