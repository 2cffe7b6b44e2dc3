package dev.keyheat.ui.simulate;

import dev.keyheat.access.Progress;
import dev.keyheat.export.AccessCsv;
import dev.keyheat.export.JsonOutput;
import dev.keyheat.export.OutputFile;
import dev.keyheat.index.LogFilter;
import dev.keyheat.simulate.Scenario;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.shell.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Opens and saves scenarios, and saves their logs. */
final class ScenarioFiles {
    private final Shell shell;

    ScenarioFiles(Shell shell) {
        this.shell = shell;
    }

    void open() {
        shell.dialogs()
                .chooseFile("Open a scenario", "json")
                .ifPresent(file -> job().start(progress -> Scenario.read(file), scenario -> {
                    shell.pages().closeAll();
                    shell.workspace().open(scenario, List.of(file), LogFilter.ALL, shell.dialogs()::failure);
                }));
    }

    /** A scenario is a document, so unlike a log it may be saved over the file that it came from. */
    void saveScenario(Scenario scenario) {
        shell.dialogs()
                .chooseDestination("Save the scenario", fileName(scenario) + ".json")
                .ifPresent(file ->
                        save(job(), file, List.of(), progress -> out -> JsonOutput.write(scenario.toJson(), out)));
    }

    /** This can take as long as loading did, so it has that job's progress bar and Cancel. */
    void saveLog(Scenario scenario) {
        shell.dialogs()
                .chooseDestination("Save the log", fileName(scenario) + ".csv")
                .ifPresent(file -> save(
                        shell.workspace().loading(),
                        file,
                        shell.workspace().inputs(),
                        progress -> out -> AccessCsv.write(scenario, out, progress)));
    }

    private void save(Job job, Path file, List<Path> inputs, Function<Progress, OutputFile.Content> content) {
        job.start(
                progress -> {
                    OutputFile.at(file, inputs).write(content.apply(progress));
                    return file;
                },
                saved -> shell.tell("Saved " + saved));
    }

    private Job job() {
        return new Job(shell.dialogs()::failure);
    }

    private static String fileName(Scenario scenario) {
        return scenario.title().toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "-");
    }
}
