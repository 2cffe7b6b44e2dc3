package dev.keyheat.cli;

import dev.keyheat.export.OutputFile;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code -o} of a command that writes to standard output without it. */
final class OutputOption {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "Write to this file, not to standard output.")
    private @Nullable Path file;

    /** Where the result goes. A path that cannot be written is refused here, so ask before slow work. */
    Consumer<OutputFile.Content> destination(Terminal terminal, List<Path> inputs) {
        return file == null || file.toString().equals("-") ? terminal::write : OutputFile.at(file, inputs)::write;
    }
}
