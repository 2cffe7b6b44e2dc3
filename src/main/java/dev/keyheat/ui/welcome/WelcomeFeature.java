package dev.keyheat.ui.welcome;

import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.open.OpenFeature;
import dev.keyheat.ui.shell.Feature;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.shell.Slot;

/** The welcome view. It is installed last, once the other features have offered their buttons. */
public final class WelcomeFeature implements Feature {
    private final OpenFeature opening;

    public WelcomeFeature(OpenFeature opening) {
        this.opening = opening;
    }

    @Override
    public void install(Shell shell) {
        shell.add(Slot.WELCOME, () -> Fxml.load(new WelcomeView(shell, opening)));
    }
}
