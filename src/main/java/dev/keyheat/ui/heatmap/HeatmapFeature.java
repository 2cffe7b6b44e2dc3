package dev.keyheat.ui.heatmap;

import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.shell.Command;
import dev.keyheat.ui.shell.Commands;
import dev.keyheat.ui.shell.Commands.Group;
import dev.keyheat.ui.shell.Feature;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.shell.Slot;
import dev.keyheat.ui.state.Navigation;
import dev.keyheat.ui.state.Place;
import dev.keyheat.ui.state.Workspace;
import java.util.List;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** The main heatmap, with every way of moving about in it. */
public final class HeatmapFeature implements Feature {
    private record Direction(String key, int across, int down) {}

    private static final List<Direction> DIRECTIONS = List.of(
            new Direction("Left", -1, 0),
            new Direction("Right", 1, 0),
            new Direction("Up", 0, -1),
            new Direction("Down", 0, 1));
    private static final double PAN_STEP = 0.25;

    @Override
    public void install(Shell shell) {
        Workspace workspace = shell.workspace();
        Navigation navigation = workspace.navigation();
        Commands commands = shell.commands();
        CellCursor cursor = new CellCursor(workspace);
        HeatmapView view = new HeatmapView(workspace, commands);
        ViewToolbar toolbar = new ViewToolbar(shell, view::focus);

        List<Command> moves = List.of(
                Command.of("Find a key…", toolbar::focusFind)
                        .shortcut("Shortcut+F")
                        .typed("/"),
                Command.of(
                                "Zoom to selection",
                                () -> navigation
                                        .selection()
                                        .getValue()
                                        .map(Place::region)
                                        .ifPresent(navigation::zoomTo))
                        .shortcut("Enter"),
                Command.of("Zoom in", () -> cursor.zoom(0.5))
                        .shortcut("Shortcut+Equals")
                        .typed("+="),
                Command.of("Zoom out", () -> cursor.zoom(2))
                        .shortcut("Shortcut+Minus")
                        .typed("-"),
                Command.of("Go to the heatmap", view::focus).shortcut("Shortcut+0"));
        moves.forEach(command -> commands.add(Group.NAVIGATE, command.when(shell.mapShown())));
        Command back = commands.add(
                Group.NAVIGATE,
                Command.of("Back", navigation::back)
                        .shortcut("Backspace")
                        .when(shell.mapShown().flatMap(shown -> shown ? navigation.canGoBack() : shell.mapShown())));
        Command reset = commands.add(
                Group.NAVIGATE,
                Command.of("Show everything", navigation::reset).shortcut("R").when(shell.mapShown()));
        addMapKeys(commands, cursor, navigation);
        PrefixAnalysis analysis = new PrefixAnalysis(shell);
        analysis.install();
        DisplayCommands.install(shell);

        shell.add(Slot.MAP, () -> {
            Node map = view.build();
            analysis.offerOn(map, view::layout);
            return map;
        });
        shell.add(Slot.TOOLBAR_MIDDLE, () -> Fxml.load(toolbar));
        shell.add(Slot.STATUS_START, () -> back.button("", Feather.ARROW_LEFT));
        shell.add(Slot.STATUS_START, () -> reset.button("", Feather.MAXIMIZE));
        shell.add(Slot.STATUS_START, () -> new Breadcrumb(workspace).node());
    }

    private static void addMapKeys(Commands commands, CellCursor cursor, Navigation navigation) {
        for (Direction to : DIRECTIONS) {
            onMap(commands, "Move the selection", to.key(), () -> cursor.move(to.across(), to.down()));
        }
        for (Direction to : DIRECTIONS) {
            onMap(commands, "Stretch the selection", "Shift+" + to.key(), () -> cursor.stretch(to.across(), to.down()));
        }
        for (Direction to : DIRECTIONS) {
            onMap(
                    commands,
                    "Pan",
                    "Shortcut+" + to.key(),
                    () -> navigation
                            .viewport()
                            .getValue()
                            .ifPresent(from -> navigation.pan(from, PAN_STEP * to.across(), PAN_STEP * to.down())));
        }
        onMap(commands, "Select the hottest cell", "H", cursor::selectHottest);
        onMap(commands, "Select the whole band", "B", cursor::selectBand);
        onMap(commands, "Select the whole window", "W", cursor::selectWindow);
        onMap(
                commands,
                "Explain the selection",
                "Space",
                () -> navigation.selection().getValue().map(Place::region).ifPresent(navigation::pick));
        onMap(commands, "Copy the selection's first key", "Shortcut+C", cursor::copyKey);
        onMap(commands, "Clear the selection", "Esc", navigation::clearSelection);
    }

    private static void onMap(Commands commands, String text, String keys, Runnable action) {
        commands.add(Group.ON_THE_MAP, Command.of(text, action).shortcut(keys));
    }
}
