package dev.keyheat.ui.help;

import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.shell.Command;
import dev.keyheat.ui.shell.Commands;
import dev.keyheat.ui.shell.Commands.Group;
import java.util.LinkedHashMap;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** Every key, from the table of commands, and every mouse gesture. */
final class KeyList {
    private static final String MOUSE = "Mouse";
    private static final String WHILE_PRESENTING = "Presenting";

    private KeyList() {}

    static Node of(Commands commands) {
        Map<String, Map<String, String>> sections = new LinkedHashMap<>();
        sections.put(MOUSE, gestures());
        sections.put("On the heatmap", new LinkedHashMap<>());
        for (Group group : Group.values()) {
            String title = switch (group) {
                case ON_THE_MAP -> "On the heatmap";
                case PRESENT, PRESENTING -> WHILE_PRESENTING;
                case NAVIGATE, DISPLAY, PANES -> "View";
                default -> "Elsewhere";
            };
            for (Command command : commands.in(group)) {
                if (!command.keysText().isEmpty()) {
                    sections.computeIfAbsent(title, key -> new LinkedHashMap<>())
                            .merge(command.text().replace("…", ""), command.keysText(), KeyList::alsoBy);
                }
            }
        }
        FlowPane page = new FlowPane();
        page.setId("key-list");
        page.getStyleClass().add("key-list");
        // The two short sections share a column, so that everything fits on a small screen.
        VBox first = new VBox();
        first.getStyleClass().add("key-column");
        page.getChildren().add(first);
        sections.forEach((title, rows) -> (title.equals(MOUSE) || title.equals(WHILE_PRESENTING) ? first : page)
                .getChildren()
                .add(section(title, rows)));
        ScrollPane scroll = new ScrollPane(page);
        scroll.setFitToWidth(true);
        return scroll;
    }

    /** {@code Shift+← → ↑ ↓}: a modifier that keys share is named once. */
    private static String alsoBy(String keys, String another) {
        return keys + " " + another.substring(another.length() - 1);
    }

    private static Map<String, String> gestures() {
        Map<String, String> rows = new LinkedHashMap<>();
        rows.put("Pin a cell or a prefix", "Click");
        rows.put("Pin a band or a window", "Click a margin");
        rows.put("Select a rectangle", "Drag");
        rows.put("Zoom to it", "Double click");
        rows.put("Zoom at the pointer", "Wheel");
        rows.put("Zoom keys or time alone", "Wheel on an axis");
        rows.put("Pan", "Shift+drag");
        return rows;
    }

    private static Node section(String title, Map<String, String> rows) {
        GridPane table = new GridPane();
        table.getStyleClass().add("key-table");
        rows.forEach((action, keys) ->
                table.addRow(table.getRowCount(), Controls.label(action), Controls.label(keys, "keycap")));
        VBox section = new VBox(Controls.label(title, "heading"), table);
        section.getStyleClass().add("stack");
        return section;
    }
}
