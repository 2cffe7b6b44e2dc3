package dev.keyheat.ui.state;

import dev.keyheat.access.AccessSource;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Log;
import java.nio.file.Path;
import java.util.List;

/**
 * The log in the window.
 *
 * @param source what it was read from; a feature can tell its own kind of source, and read it again
 * @param files the files among that source, which no output may overwrite
 * @param index the chosen table
 */
public record OpenLog(AccessSource source, List<Path> files, Log log, AccessIndex index) implements AutoCloseable {
    /** Whether this is a later state of a followed log, so that what was worked out before can stay up meanwhile. */
    boolean grewFrom(OpenLog earlier) {
        return !files.isEmpty()
                && source.equals(earlier.source)
                && index.table().equals(earlier.index.table())
                && index.records() > earlier.index.records();
    }

    OpenLog withIndex(AccessIndex other) {
        return new OpenLog(source, files, log, other);
    }

    @Override
    public void close() {
        index.close();
        log.close();
    }
}
