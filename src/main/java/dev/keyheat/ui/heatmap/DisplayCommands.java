package dev.keyheat.ui.heatmap;

import dev.keyheat.access.Delimiter;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Theme;
import dev.keyheat.ui.shell.Command;
import dev.keyheat.ui.shell.Commands;
import dev.keyheat.ui.shell.Commands.Group;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.state.Display;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputDialog;
import javafx.scene.layout.VBox;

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
        commands.add(Group.DISPLAY, Command.of("Time zone…", () -> askZone(shell)));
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

    private static void askZone(Shell shell) {
        List<String> zones = Stream.concat(
                        Stream.of("UTC", ZoneId.systemDefault().getId()),
                        ZoneId.getAvailableZoneIds().stream()
                                .filter(id -> id.contains("/") && !id.startsWith("SystemV"))
                                .sorted())
                .distinct()
                .toList();
        TextField search = Controls.describe(new TextField(), "Part of a zone's name");
        search.setPromptText("Type a city, such as Paris");
        ListView<String> list = Controls.describe(new ListView<>(), "Time zones");
        list.setPrefSize(340, 280);
        search.textProperty().subscribe(text -> {
            String part = text.strip().replace(' ', '_').toLowerCase(Locale.ROOT);
            list.getItems()
                    .setAll(zones.stream()
                            .filter(id -> id.toLowerCase(Locale.ROOT).contains(part))
                            .toList());
            list.getSelectionModel().selectFirst();
        });
        Dialog<ButtonType> dialog = new Dialog<>();
        dialog.initOwner(shell.stage());
        dialog.setTitle("Show times in");
        dialog.getDialogPane().setContent(new VBox(8, search, list));
        dialog.getDialogPane().getButtonTypes().addAll(ButtonType.OK, ButtonType.CANCEL);
        dialog.setOnShown(event -> search.requestFocus());
        dialog.resultProperty().addListener((result, before, now) -> {
            String zone = list.getSelectionModel().getSelectedItem();
            if (ButtonType.OK.equals(now) && zone != null) {
                shell.workspace().display().zone().set(ZoneId.of(zone));
            }
        });
        dialog.show();
    }

    private static void askDelimiter(Shell shell) {
        TextInputDialog dialog = new TextInputDialog(shell.workspace()
                .index()
                .map(AccessIndex::delimiter)
                .orElse(Delimiter.NONE)
                .toString());
        dialog.initOwner(shell.stage());
        dialog.setTitle("Key delimiter");
        dialog.setHeaderText(null);
        dialog.setGraphic(null);
        dialog.setContentText("Split keys into segments at");
        Controls.describe(dialog.getEditor(), "Any text, with \\xHH for a byte; nothing for keys without segments");
        dialog.resultProperty()
                .addListener((result, before, now) -> shell.workspace().chooseDelimiter(Delimiter.of(now)));
        dialog.show();
    }
}
