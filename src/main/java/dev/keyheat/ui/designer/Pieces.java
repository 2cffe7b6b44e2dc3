package dev.keyheat.ui.designer;

import dev.keyheat.access.Access;
import dev.keyheat.access.Figures;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.template.Filter;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.state.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
    private static final int LONGEST_EXAMPLE = 20;
    private static final int PADDED_WIDTH = 10;
    private static final int MOST_COLUMNS_OFFERED = 12;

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
        workspace.index().ifPresent(index -> model.draft.get().ifPresent(draft -> show(index, draft)));
    }

    private void show(AccessIndex index, Draft draft) {
        for (Part part : draft.parts()) {
            row.getChildren()
                    .add(
                            part instanceof Part.Text text
                                    ? Controls.label(text.bytes().toString(), "mono", "joint")
                                    : inKey(index, part));
        }
        List<Source> used = KeyTemplate.of(draft.parts().stream()
                        .filter(part -> part.saltBuckets() == 0)
                        .toList())
                .sources();
        Stream.of(
                        Draft.asLogged(index).pieces().stream(),
                        index.columnNames().stream()
                                .limit(MOST_COLUMNS_OFFERED)
                                .<Part>map(name -> Part.Field.of(new Source.Column(name))),
                        Stream.<Part>of(Part.Field.of(new Source.Time())))
                .flatMap(Function.identity())
                .filter(part -> !used.containsAll(((Part.Field) part).sources()))
                .forEach(part -> spare.getChildren()
                        .add(toAdd(index, part, draft.pieces().size())));
        if (draft.parts().stream().allMatch(part -> part.saltBuckets() == 0)) {
            Button salt =
                    toAdd(index, draft.hashedSalt(Math.max(2, workspace.nodes().get())), 0);
            salt.setId("add-salt");
            spare.getChildren().add(salt);
        }
    }

    private Button inKey(AccessIndex index, Part piece) {
        int place = chips.size();
        Button chip = chip(piece + ". Drag it, or press Alt and an arrow, to move it. Click to change or remove it");
        chip.setGraphic(
                new VBox(Controls.label(nameOf(piece), "caption"), Controls.label(example(index, piece), "mono")));
        chip.setAccessibleText(nameOf(piece));
        chip.getStyleClass().add("in-key");
        chip.setOnAction(
                event -> new ContextMenu(choices(place, piece).toArray(MenuItem[]::new)).show(chip, Side.BOTTOM, 0, 2));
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

    private Button toAdd(AccessIndex index, Part piece, int usualPlace) {
        Button chip = chip(piece + ", such as " + example(index, piece) + ". Click to add it, or drag it into place");
        chip.setText("+ " + nameOf(piece));
        chip.setAccessibleText("Add " + nameOf(piece));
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

    private static String nameOf(Part piece) {
        if (piece.saltBuckets() > 0) {
            return (piece instanceof Part.RandomSalt ? "random salt, " : "salt, ")
                    + Figures.counted(piece.saltBuckets(), "bucket");
        }
        Part.Field field = (Part.Field) piece;
        return Stream.concat(
                        field.sources().stream()
                                .map(source ->
                                        source instanceof Source.Segments ? "segment " + source : source.toString()),
                        field.filters().stream().map(filter -> filter.toString().split(":", -1)[0]))
                .collect(Collectors.joining(", "));
    }

    /** A piece's value for the log's middle key, which the preview names too. */
    private String example(AccessIndex index, Part piece) {
        int rank = index.keys() / 2;
        Access access = index.reader().read(rank, index.firstRecord(rank));
        KeyBuilder builder = KeyTemplate.of(List.of(piece)).builder(index.delimiter());
        String value = builder.build(access, access.time(), 0)
                ? workspace.display().keys().get().show(builder.key())
                : "–";
        return value.length() <= LONGEST_EXAMPLE ? value : value.substring(0, LONGEST_EXAMPLE - 1) + "…";
    }

    private List<MenuItem> choices(int place, Part piece) {
        List<MenuItem> items = new ArrayList<>();
        int buckets = piece.saltBuckets();
        if (buckets > 0) {
            Menu sizes = new Menu("Buckets");
            BUCKETS.forEach(size -> sizes.getItems()
                    .add(item(size.toString(), place, draft -> draft.replaced(place, withBuckets(piece, size)))));
            items.add(sizes);
            items.add(
                    piece instanceof Part.RandomSalt
                            ? item(
                                    "Hash the key instead",
                                    place,
                                    draft -> draft.replaced(place, draft.hashedSalt(buckets)))
                            : item(
                                    "Draw at random instead",
                                    place,
                                    draft -> draft.replaced(place, new Part.RandomSalt(buckets))));
        } else if (piece instanceof Part.Field field) {
            BiConsumer<String, Part> offer =
                    (text, changed) -> items.add(item(text, place, draft -> draft.replaced(place, changed)));
            offer.accept("Reverse the characters", field.then(new Filter.Reverse()));
            offer.accept("Reverse the domain", field.then(new Filter.ReverseDomain()));
            offer.accept("Reverse the time", field.then(new Filter.ReverseTime()));
            offer.accept("Pad the digits", field.then(new Filter.Pad(PADDED_WIDTH)));
            if (!field.filters().isEmpty()) {
                offer.accept("Take it as it is", new Part.Field(field.sources(), List.of()));
            }
        }
        if (chips.size() > 1) {
            items.add(new SeparatorMenuItem());
            items.add(item("Move to the front", 0, draft -> draft.moved(place, 0)));
            items.add(item("Remove", place, draft -> draft.removed(place)));
        }
        return items;
    }

    private static Part withBuckets(Part salt, int buckets) {
        return salt instanceof Part.Field field
                ? new Part.Field(
                                field.sources(),
                                field.filters().subList(0, field.filters().size() - 1))
                        .then(new Filter.Salt(buckets))
                : new Part.RandomSalt(buckets);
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
