package dev.keyheat.ui.importing;

import dev.keyheat.access.AccessSink;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Progress;
import dev.keyheat.index.LogFilter;
import dev.keyheat.ingest.LogFiles;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ui.state.OpenLog;
import dev.keyheat.ui.state.Workspace;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Files as the window opened them, kept so that they can be read again.
 *
 * @param shape what its options are remembered under; empty if it has none
 */
public record ImportedLog(LogFiles files, LogFilter filter, String shape) implements AccessSource {
    /** The log in the window, if it came from files. */
    public static Optional<ImportedLog> openIn(Workspace workspace) {
        return workspace
                .log()
                .getValue()
                .map(OpenLog::source)
                .filter(ImportedLog.class::isInstance)
                .map(ImportedLog.class::cast);
    }

    @Override
    public LogInfo feed(Supplier<AccessSink> sinks, Progress progress) {
        return files.feed(sinks, progress);
    }

    ImportedLog with(ReadOptions options, LogFilter part) {
        return new ImportedLog(files.with(options), part, shape);
    }
}
