package dev.keyheat.cli;

import dev.keyheat.export.AccessCsv;
import dev.keyheat.export.OutputFile;
import dev.keyheat.index.AccessIndex;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "convert", description = "Write the accesses as they were understood, as CSV in time order.")
final class ConvertCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private OutputOption output;

    @Mixin
    private InputOptions input;

    ConvertCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Consumer<OutputFile.Content> destination = output.destination(terminal, input.files());
        try (AccessIndex index = input.index(terminal)) {
            destination.accept(out -> AccessCsv.write(index, out, terminal.progress()));
        }
        return ExitStatus.DONE;
    }
}
