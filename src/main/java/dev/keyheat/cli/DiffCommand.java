package dev.keyheat.cli;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.TimeText;
import dev.keyheat.access.internal.time.TypedTimes;
import dev.keyheat.contrast.internal.change.Changes;
import dev.keyheat.contrast.internal.change.Sides;
import dev.keyheat.export.OutputFile;
import dev.keyheat.export.internal.change.ChangeJson;
import dev.keyheat.export.internal.change.ChangeMaps;
import dev.keyheat.export.internal.change.ChangeText;
import dev.keyheat.export.internal.change.ChangeWords;
import dev.keyheat.export.internal.change.SharedFrame;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.heatmap.internal.page.Note;
import dev.keyheat.index.AccessIndex;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "diff",
        customSynopsis = {"keyheat diff [OPTIONS] BEFORE AFTER", "       keyheat diff [OPTIONS] LOG --at TIME"},
        description = "Say what changed between two logs, or two stretches of one.")
final class DiffCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Spec
    private CommandSpec command;

    @Option(names = "--json", description = "Write JSON, not text.")
    private boolean json;

    @Option(
            names = "--at",
            paramLabel = "TIME",
            description = "Compare one log before and after this time, such as 10:01:20.")
    private @Nullable String at;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT.png",
            description = "Also draw both maps and their difference.")
    private @Nullable Path output;

    @Option(
            names = "--metric",
            paramLabel = "NAME",
            converter = ViewOptions.MetricName.class,
            description =
                    "What the maps show: ops, reads, writes, bytes-read, bytes-written, mean-latency or failures. The default is that of the largest change.")
    private @Nullable Metric chosen;

    @Mixin
    private PictureOptions picture;

    @Mixin
    private InputOptions input;

    DiffCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        List<Path> files = input.arguments();
        if (at == null && files.size() != 2) {
            throw new ParameterException(
                    command.commandLine(),
                    "Give two logs, BEFORE and AFTER, each a file or a folder; or one log and --at TIME.");
        } else if (chosen != null && !ChangeMaps.METRICS.contains(chosen)) {
            throw new ParameterException(
                    command.commandLine(),
                    "--metric takes "
                            + Figures.listed(
                                    ChangeMaps.METRICS.stream().map(Metric::id).toList(), "or") + " here.");
        }
        List<List<Path>> logs = at == null ? files.stream().map(List::of).toList() : List.of(files);
        List<Path> inputs =
                logs.stream().flatMap(log -> input.files(log).stream()).toList();
        Optional<OutputFile> file = Optional.ofNullable(output).map(path -> OutputFile.at(path, inputs));
        List<Path> last = logs.get(logs.size() - 1);
        Look look = picture.look(input.zone(last));
        List<Note> notes = input.view(last).map(view -> view.map().notes()).orElse(List.of());
        try (AccessIndex index = input.index(terminal, last, Optional.empty());
                Sides sides = at == null
                        ? Sides.of(input.index(terminal, logs.get(0), Optional.of(index.table())), index)
                        : Sides.around(index, moment(at, index, look), look.zone(), terminal.progress())) {
            report(Changes.between(sides.before(), sides.after(), terminal.progress()), file, look, notes);
        }
        return ExitStatus.DONE;
    }

    private long moment(String typed, AccessIndex index, Look look) {
        try {
            return new TypedTimes(
                            new TimeText(index.info().clock(), look.zone()),
                            index.frame().bulk().time())
                    .moment(typed);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), "Invalid value for option '--at': " + e.getMessage());
        }
    }

    private void report(Changes changes, Optional<OutputFile> file, Look look, List<Note> notes) {
        Metric metric = chosen != null ? chosen : ChangeMaps.metricOf(changes);
        file.ifPresent(png -> {
            ChangeMaps.lackFor(metric, changes).ifPresent(lack -> {
                throw new KeyheatException(
                        "Cannot show " + metric.id() + ": a log has no " + lack + ". Choose another --metric.");
            });
            try (SharedFrame frame = SharedFrame.of(changes, terminal.progress())) {
                picture.write(
                        new ChangeMaps(changes, frame.index(), metric, look.zone(), terminal.progress())
                                .poster(look, notes),
                        png);
            }
        });
        ChangeWords words = new ChangeWords(changes, look.keys(), look.zone());
        terminal.write(
                json
                        ? out -> ChangeJson.write(words, out)
                        : out -> out.write(ChangeText.of(words).getBytes(StandardCharsets.UTF_8)));
    }
}
