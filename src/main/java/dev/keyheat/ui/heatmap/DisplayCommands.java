package dev.keyheat.ui.heatmap;

import dev.keyheat.access.Delimiter;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.ModalWindow;
import dev.keyheat.ui.kit.Theme;
import dev.keyheat.ui.shell.Command;
import dev.keyheat.ui.shell.Commands;
import dev.keyheat.ui.shell.Commands.Group;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.state.Display;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.TextInputDialog;

/** The commands that change how a log is shown: theme, key style, time zone and delimiter. */
final class DisplayCommands {
    private DisplayCommands() {}

    static void install(Shell shell) {
        Display display = shell.workspace().display();
        Commands commands = shell.commands();
        BooleanProperty dark = mirror(display.theme(), theme -> theme != Theme.LIGHT, on -> {
            display.theme().set(on ? Theme.DARK : Theme.LIGHT);
            shell.settings().put("theme", display.theme().get());
        });
        BooleanProperty hex = mirror(
                display.keys(), KeyStyle.HEX::equals, on -> display.keys().set(on ? KeyStyle.HEX : KeyStyle.TEXT));
        commands.add(Group.DISPLAY, Command.toggle("Dark theme", dark).shortcut("Shortcut+D"));
        commands.add(Group.DISPLAY, Command.toggle("Keys as hex", hex).shortcut("Shortcut+Shift+H"));
        commands.add(Group.DISPLAY, Command.of("Time zone…", () -> ZoneDialog.show(shell.stage(), display.zone())));
        commands.add(
                Group.DISPLAY,
                Command.of("Key delimiter…", () -> askDelimiter(shell)).when(shell.mapShown()));
    }

    /** A tick that follows a value, and changes it only when the user has toggled the tick. */
    private static <T> BooleanProperty mirror(ObservableValue<T> value, Predicate<T> isOn, Consumer<Boolean> onToggle) {
        BooleanProperty tick = new SimpleBooleanProperty();
        value.subscribe(now -> tick.set(isOn.test(now)));
        tick.addListener((toggled, before, now) -> {
            if (now != isOn.test(value.getValue())) {
                onToggle.accept(now);
            }
        });
        return tick;
    }

    private static void askDelimiter(Shell shell) {
        TextInputDialog dialog = new TextInputDialog(shell.workspace()
                .index()
                .map(AccessIndex::delimiter)
                .orElse(Delimiter.NONE)
                .toString());

        dialog.setTitle("Key delimiter");
        dialog.setHeaderText(null);
        dialog.setGraphic(null);
        dialog.getDialogPane().getStyleClass().add("plain-dialog");
        dialog.setContentText("Split keys into segments at");
        Controls.describe(dialog.getEditor(), "Any text, with \\xHH for a byte; nothing for keys without segments");
        dialog.resultProperty()
                .addListener((result, before, now) -> shell.workspace().chooseDelimiter(Delimiter.of(now)));
        ModalWindow.show(dialog, shell.stage());
    }
}
