package dev.keyheat.ui.shell;

import dev.keyheat.ui.kit.Controls;
import java.util.Optional;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCombination;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Something the user can do. Its menu item, its shortcut, its button and its line in the list of keys all come from here. */
public final class Command {
    private final String text;
    private final Runnable action;
    private Optional<KeyCombination> shortcut = Optional.empty();
    private String typed = "";
    private ObservableValue<Boolean> enabled = new SimpleBooleanProperty(true);
    private Optional<Property<Boolean>> state = Optional.empty();

    private Command(String text, Runnable action) {
        this.text = text;
        this.action = action;
    }

    public static Command of(String text, Runnable action) {
        return new Command(text, action);
    }

    /** Turns something on and off, and shows which with a tick. */
    public static Command toggle(String text, Property<Boolean> state) {
        Command command = new Command(text, () -> state.setValue(!state.getValue()));
        command.state = Optional.of(state);
        return command;
    }

    /** Such as {@code Shortcut+O}, where Shortcut is Cmd on a Mac and Ctrl elsewhere. */
    public Command shortcut(String keys) {
        shortcut = Optional.of(KeyCombination.valueOf(keys));
        return this;
    }

    /** Runs when one of these characters is typed outside a text field, on whatever key it lies. */
    public Command typed(String characters) {
        typed = characters;
        return this;
    }

    public Command when(ObservableValue<Boolean> condition) {
        enabled = condition;
        return this;
    }

    public String text() {
        return text;
    }

    /** The keys as this system writes them, or nothing. */
    public String keysText() {
        String pressed = shortcut.map(Command::spell).orElse("");
        return typed.isEmpty()
                ? pressed
                : Character.toUpperCase(typed.charAt(0)) + (pressed.isEmpty() ? "" : " or " + pressed);
    }

    public void run() {
        if (enabled.getValue()) {
            action.run();
        }
    }

    /** A button for the toolbar or the welcome view. With an empty label it shows its icon alone. */
    public Button button(String label, Ikon icon) {
        String description = text.replace("…", "") + (keysText().isEmpty() ? "" : " (" + keysText() + ")");
        Button button = label.isEmpty()
                ? Controls.iconButton(icon, description, this::run)
                : Controls.button(label, description, this::run);
        button.setGraphic(new FontIcon(icon));
        button.setMinWidth(Button.USE_PREF_SIZE);
        button.disableProperty().bind(enabled.map(on -> !on));
        return button;
    }

    Optional<KeyCombination> combination() {
        return shortcut;
    }

    boolean isTypedAs(String character) {
        return !character.isEmpty() && typed.contains(character);
    }

    MenuItem menuItem() {
        MenuItem item = state.<MenuItem>map(ticked -> {
                    CheckMenuItem check = new CheckMenuItem(text);
                    check.selectedProperty().bindBidirectional(ticked);
                    return check;
                })
                .orElseGet(() -> {
                    MenuItem plain = new MenuItem(text);
                    plain.setOnAction(event -> run());
                    return plain;
                });
        item.setMnemonicParsing(false);
        shortcut.ifPresent(item::setAccelerator);
        item.disableProperty().bind(enabled.map(on -> !on));
        return item;
    }

    private static String spell(KeyCombination keys) {
        return keys.getDisplayText()
                .replace("↵", "Enter")
                .replace("Back Space", "Backspace")
                .replace(keys.getName().equals("Backspace") ? "←" : "\0", "Backspace");
    }
}
