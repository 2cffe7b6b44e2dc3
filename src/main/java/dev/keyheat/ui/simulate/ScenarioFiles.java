package dev.keyheat.ui.simulate;

import dev.keyheat.access.JsonField;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.export.AccessCsv;
import dev.keyheat.export.JsonOutput;
import dev.keyheat.export.OutputFile;
import dev.keyheat.index.LogFilter;
import dev.keyheat.simulate.Scenario;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.shell.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Opens and saves scenarios, and saves their logs. */
public final class ScenarioFiles {
    /** Far more than any scenario takes, and little enough to parse on the chance that a file is one. */
    private static final long LARGEST_GUESSED = 1 << 20;

    private final Shell shell;

    public ScenarioFiles(Shell shell) {
        this.shell = shell;
    }

    /** Opens a file as a scenario if it is one, and otherwise leaves it to the caller. */
    public void openOr(Path file, Runnable otherwise) {
        shell.workspace()
                .loading()
                .start(
                        progress -> scenarioIn(file),
                        found -> found.ifPresentOrElse(scenario -> show(scenario, file), otherwise));
    }

    void open() {
        shell.dialogs()
                .chooseFile("Open a scenario", "json")
                .ifPresent(file -> job().start(progress -> Scenario.read(file), scenario -> show(scenario, file)));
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

    /** None if the file does not set out to be a scenario. One that does, and has a mistake, is refused. */
    static Optional<Scenario> scenarioIn(Path file) {
        JsonField json;
        try {
            if (!Files.isRegularFile(file) || Files.size(file) > LARGEST_GUESSED) {
                return Optional.empty();
            }
            json = JsonField.read(file);
        } catch (IOException | KeyheatException noDocument) {
            // The log readers have their own words for whatever is wrong with it.
            return Optional.empty();
        }
        boolean meant = json.node().has("version")
                && (json.node().has("traffic") || json.node().has("extends"));
        return meant ? Optional.of(Scenario.of(json)) : Optional.empty();
    }

    private void show(Scenario scenario, Path file) {
        shell.pages().closeAll();
        shell.workspace().open(scenario, List.of(file), LogFilter.ALL, shell.dialogs()::failure);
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
