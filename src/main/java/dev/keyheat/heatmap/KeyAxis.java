package dev.keyheat.heatmap;

import dev.keyheat.access.RowKey;
import dev.keyheat.heatmap.PrefixLabels.Label;
import dev.keyheat.heatmap.Surface.Anchor;
import dev.keyheat.index.KeyRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The prefix tree beside a heatmap: a column for each level, with every box lined up with its bands. */
final class KeyAxis {
    /** A label in its place. */
    record Node(Label label, Box box) {}

    private static final double LINE_EMS = 1.45;
    private static final int LONGEST_INNER_LABEL = 24;

    private final Look look;
    private final Bands bands;
    private final String stem;
    private final List<Double> columnWidths = new ArrayList<>();
    private final List<Node> nodes = new ArrayList<>();
    private final Box box;

    /** Takes as much of the room's width as its labels need. With a caption above it, labels can leave out a stem. */
    KeyAxis(Grid grid, Look look, boolean captioned, Box room) {
        this.look = look;
        bands = grid.bands();
        PrefixLabels labels =
                new PrefixLabels(grid, look.keys(), LINE_EMS * look.textSize() / Math.max(1, room.height()));
        RowKey leftOut = captioned ? labels.stem() : RowKey.EMPTY;
        stem = look.keys().show(leftOut);
        List<Label> roots = labels.after(leftOut);
        chooseColumns(roots, room.width());
        double needed = Math.max(neededWidth(roots, 0), look.em(9.2));
        box = new Box(room.x(), room.y(), Math.ceil(Math.min(room.width(), needed)), room.height());
        place(roots, 0, box.x());
    }

    Box box() {
        return box;
    }

    /** What every key in view starts with, which the labels leave out. */
    String stem() {
        return stem;
    }

    Optional<Node> nodeAt(double x, double y) {
        return nodes.stream().filter(node -> node.box().contains(x, y)).findFirst();
    }

    void paint(Surface surface) {
        Palette palette = look.palette();
        for (Node node : nodes) {
            Box whole = node.box();
            Box face = Box.between(whole.x(), whole.y() + 0.5, whole.right() - look.em(0.2), whole.bottom() - 0.5);
            surface.fillRounded(face, look.em(0.25), palette.panel());
            String text = surface.shortened(node.label().text(), face.width() - look.em(0.6), look.mono());
            int colour = node.label().exact() ? palette.text() : palette.muted();
            surface.text(text, face.x() + look.em(0.4), face.centreY(), Anchor.START, look.mono(), colour);
        }
    }

    /** Adds a column for each further level that says something and has room. */
    private void chooseColumns(List<Label> roots, double room) {
        double left = room;
        List<Label> level = roots;
        while (true) {
            List<Label> parents = level.stream().filter(KeyAxis::opens).toList();
            List<Label> children = parents.stream()
                    .flatMap(parent -> parent.children().stream())
                    .toList();
            boolean adds = children.stream().anyMatch(Label::exact) || level.size() <= 6;
            double width = widthOf(Math.min(LONGEST_INNER_LABEL, longest(parents)));
            if (children.isEmpty() || !adds || left - width < widthOf(Math.min(12, longest(children)))) {
                return;
            }
            columnWidths.add(width);
            left -= width;
            level = children;
        }
    }

    private double neededWidth(List<Label> labels, int column) {
        return labels.stream()
                .mapToDouble(label -> isParent(label, column)
                        ? columnWidths.get(column) + neededWidth(label.children(), column + 1)
                        : widthOf(label.text().length()))
                .max()
                .orElse(0);
    }

    private void place(List<Label> labels, int column, double left) {
        for (Label label : labels) {
            boolean parent = isParent(label, column);
            double right = parent ? left + columnWidths.get(column) : box.right();
            KeyRange keys = label.keys();
            nodes.add(new Node(label, Box.between(left, y(keys.from()), right, y(keys.to()))));
            if (parent) {
                place(label.children(), column + 1, right);
            }
        }
    }

    private boolean isParent(Label label, int column) {
        return column < columnWidths.size() && opens(label);
    }

    private static boolean opens(Label label) {
        return label.children().stream().anyMatch(child -> !child.text().isEmpty());
    }

    private double y(int rank) {
        return Math.round(box.y() + bands.position(rank) * box.height());
    }

    private static int longest(List<Label> labels) {
        return labels.stream().mapToInt(label -> label.text().length()).max().orElse(0);
    }

    private double widthOf(int characters) {
        return Math.ceil(characters * Type.MONO_ADVANCE * look.textSize()) + look.em(1.1);
    }
}
