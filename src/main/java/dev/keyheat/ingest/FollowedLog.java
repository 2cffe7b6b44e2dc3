package dev.keyheat.ingest;

import dev.keyheat.access.FileFailure;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A file that is still being written. What has been seen of it is copied aside, so the log keeps its history when the
 * file is rotated, whether by renaming or by truncating. For one thread at a time, apart from {@link #close}.
 */
public final class FollowedLog implements Closeable {
    private final Path file;
    private final ReadOptions options;
    private final List<Generation> generations = new CopyOnWriteArrayList<>();
    private volatile boolean closed;

    FollowedLog(Path file, ReadOptions options) {
        this.file = file;
        this.options = options;
    }

    /** Takes in what has been written since the last call, and says whether that completed any line. */
    public boolean poll(Progress progress) {
        long before = wholeLineBytes();
        try {
            findCurrent();
            for (int age = 0; age < Math.min(2, generations.size()); age++) {
                // A writer goes on with a renamed file until it is told to open the new one.
                generations.get(generations.size() - 1 - age).copyNew(progress);
            }
        } catch (IOException e) {
            progress.check();
            throw new KeyheatException("Cannot follow " + file + ": " + FileFailure.cause(e) + ".", e);
        } finally {
            if (closed) {
                close();
            }
        }
        return wholeLineBytes() != before;
    }

    /** Every whole line seen so far. */
    public LogFiles seen() {
        List<LogInput> inputs = new ArrayList<>();
        for (Generation generation : generations) {
            boolean current = generation.equals(generations.get(generations.size() - 1));
            long length = generation.wholeLineBytes();
            if (length > 0 || (current && inputs.isEmpty())) {
                String name = current ? file.toString() : file + " (before rotation)";
                inputs.add(LogInput.of(name, length, () -> generation.open(length)));
            }
        }
        return new LogFiles(
                LogPaths.name(List.of(file)), List.of(), () -> new LogFiles.Inputs(inputs, List.of()), options);
    }

    /** Removes the copies. */
    @Override
    public void close() {
        closed = true;
        generations.forEach(Generation::close);
    }

    private void findCurrent() throws IOException {
        FileChannel now;
        try {
            now = FileChannel.open(file);
        } catch (NoSuchFileException e) {
            if (generations.isEmpty()) {
                throw e;
            }
            // It has been renamed, and its successor is not there yet.
            return;
        }
        try {
            if (generations.isEmpty()
                    || !generations.get(generations.size() - 1).adopts(now)) {
                generations.add(new Generation(now));
            }
        } catch (IOException e) {
            now.close();
            throw e;
        }
        if (generations.size() > 2) {
            generations.get(generations.size() - 3).releaseSource();
        }
    }

    private long wholeLineBytes() {
        return generations.stream().mapToLong(Generation::wholeLineBytes).sum();
    }
}
