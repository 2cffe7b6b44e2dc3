package dev.keyheat.ui.importing;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.index.LogFilter;
import dev.keyheat.ingest.AmbiguousLogException;
import dev.keyheat.ingest.LogFiles;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.shell.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;

/** Opens files in the way that was chosen for their shape, and asks when it cannot tell. */
public final class Importer {
    private final Shell shell;
    private final RememberedOptions remembered;

    public Importer(Shell shell) {
        this.shell = shell;
        remembered = new RememberedOptions(shell.settings());
    }

    /** Opens files and folders as one log. */
    public void open(List<Path> paths) {
        recall(paths, log -> {
            if (!log.files().options().equals(ReadOptions.DEFAULTS)) {
                shell.tell("Reading it as you chose for files like this. File > Import settings changes that.");
            }
            load(log);
        });
    }

    /** Shows the import view before anything is loaded. */
    public void openWithOptions(List<Path> paths) {
        recall(paths, log -> ask(log, ""));
    }

    /** Shows the import view for the open log. */
    public void review() {
        ImportedLog.openIn(shell.workspace()).ifPresent(log -> ask(log, ""));
    }

    private void recall(List<Path> paths, Consumer<ImportedLog> next) {
        LogFiles files = LogFiles.of(paths, ReadOptions.DEFAULTS);
        shell.workspace()
                .loading()
                .start(
                        progress -> files.shape(progress).orElse(""),
                        shape -> next.accept(new ImportedLog(files.with(remembered.of(shape)), LogFilter.ALL, shape)));
    }

    private void load(ImportedLog log) {
        boolean chosen = !log.files().options().equals(ReadOptions.DEFAULTS)
                || !log.filter().equals(LogFilter.ALL);
        shell.workspace().open(log, log.files().paths(), log.filter(), failure -> {
            if (failure instanceof AmbiguousLogException || (chosen && failure instanceof KeyheatException)) {
                ask(log, String.valueOf(failure.getMessage()));
            } else {
                shell.dialogs().failure(failure);
            }
        });
    }

    private void ask(ImportedLog log, String failure) {
        ImportModel model = new ImportModel(log, failure, new Job(shell.dialogs()::failure));
        CheckBox remember = Controls.describe(
                new CheckBox("Remember for files like this"),
                "Read files of this format, with these columns, in the same way from now on");
        remember.setId("remember");
        remember.setSelected(true);
        Controls.show(remember, !log.shape().isEmpty());
        Button open = Controls.button("Open", "Read the whole log in this way (Enter)", () -> {
            ImportedLog chosen = model.chosen();
            remembered.put(
                    chosen.shape(), remember.isSelected() ? chosen.files().options() : ReadOptions.DEFAULTS);
            shell.pages().closeAll();
            load(chosen);
        });
        open.setId("import-open");
        open.setDefaultButton(true);
        open.disableProperty().bind(model.state().map(state -> !state.isReady()));
        shell.pages()
                .open("Import " + log.files().name(), Fxml.load(new ImportView(model)), model::close, remember, open);
    }
}
