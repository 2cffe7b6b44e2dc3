package dev.keyheat.ui.designer;

import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.internal.ExampleRow;
import dev.keyheat.rekey.internal.design.PartValues;
import dev.keyheat.rekey.internal.design.Target;
import dev.keyheat.template.Part;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.state.Display;
import dev.keyheat.ui.state.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;

/** The key as a row of chips, and the chips that can be added to it. A chip is dragged, or moved with Alt and an arrow. */
final class Pieces {
    private static final List<Integer> BUCKETS = List.of(2, 4, 8, 10, 16, 20, 32, 40, 64, 100);
    /** A decoded time, with its milliseconds, just fits. */
    private static final int LONGEST_EXAMPLE = 24;

    private final DesignerModel model;
    private final Workspace workspace;
    private final Pane row;
    private final Pane spare;
    private final List<Button> chips = new ArrayList<>();

    Pieces(DesignerModel model, Workspace workspace, Pane row, Pane spare) {
        this.model = model;
        this.workspace = workspace;
        this.row = row;
        this.spare = spare;
    }

    void refresh() {
        chips.clear();
        row.getChildren().clear();
        spare.getChildren().clear();
        workspace
                .index()
                .ifPresent(index ->
                        model.editing.get().ifPresent(offers -> show(offers, valuesIn(index, offers.target()))));
    }

    /** Of the row whose new key is given as the example. */
    private PartValues valuesIn(AccessIndex index, Target target) {
        RowKey example = model.design
                .get()
                .flatMap(design -> design.only(target).template())
                .map(template -> ExampleRow.of(index, template).before())
                .orElse(target.example());
        int rank = Math.min(index.keys() - 1, index.rankOf(example));
        return new PartValues(target.schema(), index.delimiter(), index.reader().read(rank, index.firstRecord(rank)));
    }

    private void show(Offers offers, PartValues values) {
        for (Part part : offers.draft().rule().parts()) {
            row.getChildren()
                    .add(
                            part instanceof Part.Text text
                                    ? Controls.label(
                                            workspace.display().keys().get().show(text.bytes()), "mono", "joint")
                                    : inKey(offers, values, part));
        }
        // In a table of several row types, most columns belong to just one of them.
        boolean several =
                model.design.get().filter(design -> design.table().hasSeveral()).isPresent();
        for (Draft.Piece piece : offers.spare()) {
            if (!several || bytes(offers, values, piece.part()).isPresent()) {
                spare.getChildren()
                        .add(toAdd(
                                offers, values, piece, offers.draft().pieces().size()));
            }
        }
        if (!offers.hasSalt()) {
            Part hashed = offers.hashedSalt(Math.max(2, workspace.nodes().get()));
            Button salt = toAdd(offers, values, new Draft.Piece(hashed), offers.front());
            salt.setId("add-salt");
            spare.getChildren().add(salt);
        }
    }

    private Button inKey(Offers offers, PartValues values, Part piece) {
        int place = chips.size();
        Button chip = chip(piece + ". Drag it, or press Alt and an arrow, to move it. Click to change or remove it");
        chip.setGraphic(new VBox(
                Controls.label(offers.nameOf(piece), "caption"),
                Controls.label(example(offers, values, piece), "mono")));
        chip.setAccessibleText(offers.nameOf(piece));
        chip.getStyleClass().add("in-key");
        chip.setOnAction(event ->
                new ContextMenu(choices(offers, place, piece).toArray(MenuItem[]::new)).show(chip, Side.BOTTOM, 0, 2));
        chip.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.isAltDown() && (event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.RIGHT)) {
                move(place, place + (event.getCode() == KeyCode.LEFT ? -1 : 1));
                event.consume();
            } else if (event.getCode() == KeyCode.DELETE || event.getCode() == KeyCode.BACK_SPACE) {
                edit(place, draft -> draft.removed(place));
                event.consume();
            }
        });
        ChipDrag.install(chip, point -> {
            if (isOver(spare, point)) {
                edit(place, draft -> draft.removed(place));
            } else {
                move(place, placeAt(point, chip));
            }
        });
        chips.add(chip);
        return chip;
    }

    private Button toAdd(Offers offers, PartValues values, Draft.Piece piece, int usualPlace) {
        Part part = piece.part();
        Button chip =
                chip(part + ", such as " + example(offers, values, part) + ". Click to add it, or drag it into place");
        chip.setText("+ " + offers.nameOf(part));
        chip.setAccessibleText("Add " + offers.nameOf(part));
        chip.setOnAction(event -> edit(usualPlace, draft -> draft.inserted(usualPlace, piece)));
        ChipDrag.install(chip, point -> {
            if (!isOver(spare, point)) {
                int place = placeAt(point, chip);
                edit(place, draft -> draft.inserted(place, piece));
            }
        });
        return chip;
    }

    private static Button chip(String help) {
        Button chip = Controls.button("", help, () -> {});
        chip.getStyleClass().add("chip");
        return chip;
    }

    /** One part of the draft as a rule that needs no schema beside it. */
    private static Rule alone(Offers offers, Part piece) {
        return offers.target().withFields(offers.draft().rule().withParts(List.of(piece)));
    }

    private static Optional<RowKey> bytes(Offers offers, PartValues values, Part piece) {
        Rule rule = alone(offers, piece);
        return values.bytes(rule, rule.parts().get(0));
    }

    /** A piece's value in the row type's example key. */
    private String example(Offers offers, PartValues values, Part piece) {
        Rule rule = alone(offers, piece);
        Display display = workspace.display();
        String value = values.show(
                        rule,
                        rule.parts().get(0),
                        display.keys().get(),
                        display.zone().get())
                .orElse("–");
        return value.length() <= LONGEST_EXAMPLE ? value : value.substring(0, LONGEST_EXAMPLE - 1) + "…";
    }

    /** Whether a change gives the example key another value. Reversing a domain does nothing to a number. */
    private boolean suits(Offers offers, Part before, Part after) {
        PartValues values = valuesIn(workspace.index().orElseThrow(), offers.target());
        Optional<RowKey> old = bytes(offers, values, before);
        return old.isEmpty()
                || bytes(offers, values, after)
                        .filter(changed -> !changed.equals(old.get()))
                        .isPresent();
    }

    private List<MenuItem> choices(Offers offers, int place, Part piece) {
        List<MenuItem> items = new ArrayList<>();
        int buckets = piece.saltBuckets();
        if (buckets > 0) {
            Menu sizes = new Menu("Buckets");
            BUCKETS.forEach(size -> sizes.getItems()
                    .add(item(
                            size.toString(), place, draft -> draft.replaced(place, Offers.withBuckets(piece, size)))));
            items.add(sizes);
            items.add(
                    piece instanceof Part.RandomSalt
                            ? item(
                                    "Hash the key instead",
                                    place,
                                    draft -> draft.replaced(place, offers.hashedSalt(buckets)))
                            : item(
                                    "Draw at random instead",
                                    place,
                                    draft -> draft.replaced(place, new Part.RandomSalt(buckets))));
        } else if (piece instanceof Part.Field field) {
            BiConsumer<String, Part> offer =
                    (text, changed) -> items.add(item(text, place, draft -> draft.replaced(place, changed)));
            offers.changes(field).stream()
                    .filter(change -> suits(offers, field, change.part()))
                    .forEach(change -> offer.accept(change.title(), change.part()));
            if (!field.filters().isEmpty()) {
                offer.accept("Take it as it is", new Part.Field(field.sources(), List.of()));
            }
        }
        if (chips.size() > 1) {
            items.add(new SeparatorMenuItem());
            int front = Math.min(place, offers.front());
            items.add(item("Move to the front", front, draft -> draft.moved(place, front)));
            items.add(item("Remove", place, draft -> draft.removed(place)));
        }
        return items;
    }

    private MenuItem item(String text, int focusPlace, UnaryOperator<Draft> change) {
        MenuItem item = new MenuItem(text);
        item.setOnAction(event -> edit(focusPlace, change));
        return item;
    }

    private void move(int from, int to) {
        edit(to, draft -> draft.moved(from, to));
    }

    /** The chips are made anew, so the focus is handed to the one at a place. */
    private void edit(int focusPlace, UnaryOperator<Draft> change) {
        model.edit(change);
        chips.get(Math.max(0, Math.min(chips.size() - 1, focusPlace))).requestFocus();
    }

    /** How many of the key's other chips come before a point of the scene. They may wrap onto several lines. */
    private int placeAt(Point2D point, Node dragged) {
        Bounds whole = row.localToScene(row.getLayoutBounds());
        return (int) chips.stream()
                .filter(chip -> !chip.equals(dragged))
                .map(chip -> chip.localToScene(chip.getLayoutBounds()))
                .filter(box -> {
                    boolean lineAbove =
                            point.getY() > box.getMaxY() && box.getMaxY() + box.getHeight() / 2 < whole.getMaxY();
                    boolean lineBelow =
                            point.getY() < box.getMinY() && box.getMinY() - box.getHeight() / 2 > whole.getMinY();
                    return lineAbove || (!lineBelow && point.getX() > box.getCenterX());
                })
                .count();
    }

    private static boolean isOver(Node node, Point2D point) {
        return node.getLayoutBounds().contains(node.sceneToLocal(point));
    }
}
