package dev.keyheat.ui.shell;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.scene.Scene;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** The one table of commands, from which the menus, the shortcuts and the list of keys are made. */
public final class Commands {
    /** A section of a menu. Sections stand in this order, with a line between them. */
    public enum Group {
        OPEN("File"),
        RECORD("File"),
        READING("File"),
        EXPORT("File"),
        QUIT("File"),
        NAVIGATE("View"),
        INQUIRE("View"),
        DISPLAY("View"),
        PANES("View"),
        SIMULATE("Simulate"),
        DESIGN("Simulate"),
        LEARN("Learn"),
        PRESENT("Learn"),
        HELP("Help"),
        /** In no menu: keys that work while presenting. */
        PRESENTING(""),
        /** In no menu: keys that work while the heatmap has the focus. */
        ON_THE_MAP("");

        private final String menu;

        Group(String menu) {
            this.menu = menu;
        }
    }

    private final Map<Group, List<Command>> table = new EnumMap<>(Group.class);
    private final Map<Group, List<MenuItem>> items = new EnumMap<>(Group.class);

    private final Map<String, Menu> menus = new LinkedHashMap<>();

    Commands() {}

    public Command add(Group group, Command command) {
        table.computeIfAbsent(group, key -> new ArrayList<>()).add(command);
        if (!group.menu.isEmpty()) {
            addItem(group, command.menuItem());
        }
        return command;
    }

    /** For a submenu whose items change, such as the recent files. */
    public void addItem(Group group, MenuItem item) {
        items.computeIfAbsent(group, key -> new ArrayList<>()).add(item);
    }

    public List<Command> in(Group group) {
        return List.copyOf(table.getOrDefault(group, List.of()));
    }

    /** Runs the heatmap's command for a key, if it has one. */
    public void pressOnTheMap(KeyEvent event) {
        for (Command command : in(Group.ON_THE_MAP)) {
            if (command.combination().filter(keys -> keys.match(event)).isPresent()) {
                command.run();
                event.consume();
            }
        }
    }

    /** A bar whose menus are still empty. */
    MenuBar menuBar() {
        for (Group group : Group.values()) {
            if (!group.menu.isEmpty()) {
                menus.computeIfAbsent(group.menu, title -> new Menu(title));
            }
        }
        return new MenuBar(menus.values().toArray(new Menu[0]));
    }

    /** Puts the commands in the bar's menus, and makes their keys work. */
    void fillMenus(Scene scene) {
        items.forEach((group, section) -> {
            List<MenuItem> menu =
                    Objects.requireNonNull(menus.get(group.menu), group.name()).getItems();
            if (!menu.isEmpty()) {
                menu.add(new SeparatorMenuItem());
            }
            menu.addAll(section);
        });
        menus.values().forEach(menu -> menu.setVisible(!menu.getItems().isEmpty()));
        scene.addEventHandler(KeyEvent.KEY_TYPED, event -> {
            if (!(scene.getFocusOwner() instanceof TextInputControl) && !event.isShortcutDown()) {
                table.values().stream()
                        .flatMap(List::stream)
                        .filter(command -> command.isTypedAs(event.getCharacter()))
                        .forEach(Command::run);
            }
        });
        // A text field passes Enter on, but it was meant for the field and not for a menu.
        scene.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER && scene.getFocusOwner() instanceof TextInputControl) {
                event.consume();
            }
        });
    }
}
