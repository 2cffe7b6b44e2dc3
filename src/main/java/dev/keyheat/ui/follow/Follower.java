package dev.keyheat.ui.follow;

import dev.keyheat.access.Progress;
import dev.keyheat.index.AppendedLines;
import dev.keyheat.index.Log;
import dev.keyheat.index.LogFilter;
import dev.keyheat.ingest.FollowedLog;
import dev.keyheat.ui.importing.ImportedLog;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.state.OpenLog;
import dev.keyheat.ui.state.Workspace;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import javafx.util.Duration;

/** Looks at a file again and again, and hands on whatever has been added to it. */
final class Follower {
    /** Often enough to feel live, and seldom enough that the picture can be read. */
    private static final Duration AFTER_NEW_LINES = Duration.millis(200);

    /** A look that finds nothing costs next to nothing. */
    private static final Duration WHILE_IDLE = Duration.millis(50);

    /** About what reading and drawing some thousand lines takes. */
    private static final long TO_DRAW_MILLIS = 80;

    /** The writes of one burst come sooner after each other than this. */
    private static final long BETWEEN_WRITES_NANOS = 5_000_000;

    /** A steady stream has no end to wait for. */
    private static final int MOST_WAITS_FOR_A_BURST = 4;

    /**
     * What a look found. Closeable, so that the job can drop one that comes too late.
     *
     * @param lines none if the file has not changed, or if all of it must be read anew
     */
    private record Found(boolean hasChanged, Optional<AppendedLines> lines) implements AutoCloseable {
        @Override
        public void close() {
            lines.ifPresent(AppendedLines::close);
        }
    }

    private final Workspace workspace;
    private final LogFilter filter;
    private final FollowedLog file;
    private final Backlog backlog;
    private final Job job;
    private final Pause pause = new Pause();
    private Optional<Runnable> onCaughtUp = Optional.empty();
    private boolean reading = true;

    /** Starts at once. */
    Follower(Workspace workspace, ImportedLog source, Choices choices, Consumer<Throwable> onFailure) {
        this.workspace = workspace;
        filter = source.filter();
        file = source.files().follow();
        backlog = new Backlog(workspace, choices, onFailure);
        job = new Job(onFailure);
        // The first reading is of the whole file, and says nothing of what the next will take.
        job.start(file::poll, hasLines -> backlog.replace(this::readAll, work -> look()));
    }

    boolean isReading() {
        return reading;
    }

    /** Reads no more, and stops once the lines on screen are in the open log. */
    void stopReading() {
        closeFile();
        backlog.flush(backlog::stop);
    }

    /** Leaves the open log as it is. */
    void stop() {
        closeFile();
        backlog.stop();
    }

    /** Once all that the file now holds has been read, runs an action in place of the next look. */
    void whenCaughtUp(Runnable action) {
        onCaughtUp = Optional.of(action);
    }

    private void closeFile() {
        reading = false;
        pause.stop();
        job.cancel();
        file.close();
    }

    private void look() {
        OpenLog open = workspace.log().getValue().orElseThrow();
        Optional<Runnable> ending = onCaughtUp;
        job.start(progress -> find(open, progress), found -> {
            Runnable next =
                    ending.orElse(() -> pause.start(found.hasChanged ? AFTER_NEW_LINES : WHILE_IDLE, this::look));
            if (found.hasChanged && found.lines.isEmpty()) {
                backlog.replace(this::readAll, work -> {
                    pause.restAfter(work);
                    next.run();
                });
            } else {
                found.lines.ifPresent(backlog::add);
                next.run();
            }
        });
    }

    private Found find(OpenLog open, Progress progress) {
        if (!file.poll(progress)) {
            return new Found(false, Optional.empty());
        }
        workspace.precedence().claim(TO_DRAW_MILLIS);
        awaitRestOfBurst(progress);
        return new Found(
                true,
                file.added().flatMap(added -> AppendedLines.read(added, filter, open.log(), open.whole(), progress)));
    }

    /** A look may come in the middle of a writer's burst, whose end would then have to wait for the next. */
    private void awaitRestOfBurst(Progress progress) {
        int waits = 0;
        do {
            LockSupport.parkNanos(BETWEEN_WRITES_NANOS);
        } while (file.poll(progress) && ++waits < MOST_WAITS_FOR_A_BURST);
    }

    private Log readAll(Progress progress) {
        return Log.read(file.all(), filter, progress);
    }
}
