package dev.keyheat.ui.schema.internal;

import dev.keyheat.ui.shell.Command;
import dev.keyheat.ui.shell.Commands;
import dev.keyheat.ui.shell.Feature;
import dev.keyheat.ui.shell.Shell;

/** The command that opens the key schema's page. */
public final class SchemaFeature implements Feature {
    @Override
    public void install(Shell shell) {
        shell.commands()
                .add(
                        Commands.Group.DISPLAY,
                        Command.of("Key schema…", () -> SchemaPage.open(shell))
                                .shortcut("Shortcut+Shift+K")
                                .when(shell.mapShown()));
    }
}
