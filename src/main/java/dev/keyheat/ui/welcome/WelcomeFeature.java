package dev.keyheat.ui.welcome;

import dev.keyheat.ui.open.OpenFeature;
import dev.keyheat.ui.shell.Feature;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.shell.Slot;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The welcome view. It is installed once the other features have offered their buttons. */
public final class WelcomeFeature implements Feature {
    private final OpenFeature opening;

    /** Their pictures are decoded on another core while the window is built. */
    private final CompletableFuture<List<Sample>> samples = CompletableFuture.supplyAsync(Sample::all);

    public WelcomeFeature(OpenFeature opening) {
        this.opening = opening;
    }

    @Override
    public void install(Shell shell) {
        shell.add(Slot.WELCOME, () -> new WelcomeView(shell, opening).build(samples::join));
    }
}
