package dev.keyheat.ui.export;

import dev.keyheat.heatmap.Annotations;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Picture;
import dev.keyheat.ui.shell.Command;
import dev.keyheat.ui.shell.Commands.Group;
import dev.keyheat.ui.shell.Feature;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.shell.Slot;
import dev.keyheat.ui.state.MapModel;
import java.util.Optional;
import java.util.function.Function;
import org.kordamp.ikonli.feather.Feather;

/** Exports the main heatmap as it is on screen, annotations and all. */
public final class ExportFeature implements Feature {
    @Override
    public void install(Shell shell) {
        Command export = Command.of(
                "Export picture…",
                () -> currentView(shell).ifPresent(picture -> ExportDialog.show(shell, "heatmap", picture)));
        Command copy = Command.of(
                "Copy picture",
                () -> currentView(shell).ifPresent(picture -> new PictureExport(shell, picture).copy(() -> {})));
        shell.commands().add(Group.EXPORT, export.shortcut("Shortcut+E").when(shell.mapShown()));
        shell.commands().add(Group.EXPORT, copy.shortcut("Shortcut+Shift+C").when(shell.mapShown()));
        shell.add(Slot.TOOLBAR_END, () -> export.button("Export", Feather.IMAGE));
    }

    private static Optional<Function<Look, Picture>> currentView(Shell shell) {
        MapModel model = shell.workspace().map();
        Annotations annotations = model.annotations().getValue();
        Optional<Heatmap> map = model.heatmap().getValue().filter(model::isOfOpenLog);
        return map.map(shown -> look -> Picture.of(shown.withLook(look), annotations));
    }
}
