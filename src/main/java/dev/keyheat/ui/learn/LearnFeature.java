package dev.keyheat.ui.learn;

import dev.keyheat.lessons.Pack;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.shell.Command;
import dev.keyheat.ui.shell.Commands;
import dev.keyheat.ui.shell.Feature;
import dev.keyheat.ui.shell.Shell;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.kordamp.ikonli.feather.Feather;

/** The ways into lessons and practice. A pack is read only when it is asked for. */
public final class LearnFeature implements Feature {
    @Override
    public void install(Shell shell) {
        Job reading = new Job(shell.dialogs()::failure);
        Consumer<Supplier<Pack>> open =
                pack -> reading.start(progress -> pack.get(), read -> HomeView.open(shell, read));
        Command learn = Command.of("Lessons and practice", () -> open.accept(Pack::builtIn))
                .shortcut("F2");
        shell.commands().add(Commands.Group.LEARN, learn);
        shell.commands()
                .add(
                        Commands.Group.LEARN,
                        Command.of(
                                "Open a lesson pack…",
                                () -> shell.dialogs()
                                        .chooseFile("Open a lesson pack", "json")
                                        .ifPresent(file -> open.accept(() -> Pack.read(file)))));
        shell.addWelcomeAction(() -> learn.button("Learn", Feather.BOOK_OPEN));
    }
}
