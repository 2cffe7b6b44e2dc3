package dev.keyheat.ui.selection;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import javafx.scene.Node;
import javafx.scene.layout.Pane;

/** Shows a list in a pane, a row for each item. Rows are kept and refilled: making and styling them takes frames. */
final class Rows<T> {
    /** A node, and how to make it show an item. */
    record Row<T>(Node node, Consumer<T> filler) {}

    private final IntFunction<Row<T>> rowAt;
    private final List<Row<T>> made = new ArrayList<>();

    Rows(IntFunction<Row<T>> rowAt) {
        this.rowAt = rowAt;
    }

    /** The pane is always the same one, and holds nothing else. */
    void show(Pane pane, List<T> items) {
        List<Node> children = pane.getChildren();
        if (children.size() > items.size()) {
            pane.getChildren().remove(items.size(), children.size());
        }
        for (int place = 0; place < items.size(); place++) {
            if (place == made.size()) {
                made.add(rowAt.apply(place));
            }
            made.get(place).filler().accept(items.get(place));
            if (place == children.size()) {
                children.add(made.get(place).node());
            }
        }
    }
}
