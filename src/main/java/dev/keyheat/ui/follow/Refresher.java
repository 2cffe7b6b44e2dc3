package dev.keyheat.ui.follow;

import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Log;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.state.OpenLog;
import dev.keyheat.ui.state.Workspace;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import javafx.util.Duration;

/** Puts a later state of the followed log in the window, with all that the user has chosen for the one before. */
final class Refresher {
    /** Closeable, so that the job can drop one that comes too late. */
    private record Later(OpenLog log, Runnable showMap) implements AutoCloseable {
        @Override
        public void close() {
            log.close();
        }
    }

    /** How often to ask whether the open log may be replaced yet. */
    private static final Duration WHILE_IN_USE = Duration.millis(50);

    private final Workspace workspace;
    private final Job job;
    private final Pause pause = new Pause();
    private Choices choices;
    private AccessIndex putUp;

    Refresher(Workspace workspace, Choices choices, Consumer<Throwable> onFailure) {
        this.workspace = workspace;
        this.choices = choices;
        putUp = workspace.index().orElseThrow();
        job = new Job(onFailure);
    }

    /**
     * Takes the place of any refresh under way. If the user meanwhile chooses another filter, table or delimiter, that
     * choice stands and the work is done again.
     *
     * @param reading makes the later state from the open one, off the JavaFX thread
     * @param yields whether the work gives way to the drawing of newer lines
     * @param onOpen runs when the later state is open, before its map is shown. It is told how long the work took
     */
    void refresh(BiFunction<OpenLog, Progress, Log> reading, boolean yields, Consumer<Duration> onOpen) {
        cancel();
        if (isInUse()) {
            pause.start(WHILE_IN_USE, () -> refresh(reading, yields, onOpen));
            return;
        }
        OpenLog open = workspace.log().getValue().orElseThrow();
        Choices chosen = choices.after(putUp, open.index());
        choices = chosen;
        BiFunction<AccessIndex, Progress, Runnable> drawing = workspace.map().drawingAhead();
        long start = System.nanoTime();
        job.start(
                own -> {
                    Progress progress = yields ? workspace.precedence().yielding(own) : own;
                    OpenLog later = asChosen(reading.apply(open, progress), open, chosen, progress);
                    try {
                        return new Later(later, drawing.apply(later.index(), progress));
                    } catch (RuntimeException failure) {
                        later.close();
                        throw failure;
                    }
                },
                later -> {
                    if (isInUse() || !workspace.index().equals(Optional.of(open.index()))) {
                        later.close();
                        refresh(reading, yields, onOpen);
                    } else {
                        putUp = later.log.index();
                        workspace.refresh(later.log);
                        onOpen.accept(Duration.millis((double) (System.nanoTime() - start) / 1e6));
                        later.showMap.run();
                    }
                });
    }

    void cancel() {
        pause.stop();
        job.cancel();
    }

    /** A load or a filter that is under way will replace the open log itself. */
    private boolean isInUse() {
        return workspace.loading().running().get() || workspace.map().isHeld();
    }

    private OpenLog asChosen(Log log, OpenLog open, Choices chosen, Progress progress) {
        AccessIndex shown = open.index();
        AccessIndex table = Workspace.choose(open.source(), open.files(), log, chosen.table(log, shown), progress)
                .index();
        return workspace
                .withKeySchema(new OpenLog(
                        open.source(), open.files(), log, table.withDelimiter(chosen.delimiter(table, shown))))
                .withChoicesOf(shown)
                .narrowedTo(open.narrowing(), progress);
    }
}
