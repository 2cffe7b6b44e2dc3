package dev.keyheat.heatmap;

import dev.keyheat.heatmap.KeyLabels.Label;
import dev.keyheat.heatmap.Surface.Anchor;
import dev.keyheat.heatmap.internal.Abbreviations;
import dev.keyheat.index.KeyRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The prefix tree beside a heatmap: a column for each level, with every box lined up with its bands. */
final class KeyAxis {
    /** A label in its place, with as much of its text as fits. */
    record Node(Label label, String text, Box box) {}

    static final double LINE_EMS = 1.45;

    private static final double PADDING_EMS = 1.1;

    // Lengths in characters.
    private static final int LONGEST_PARENT = 24;
    private static final int LONGEST_WHOLE_GUIDE = 23;
    private static final int SHORTEST_GUIDE = 12;
    private static final int GUIDE_TAIL = 5;
    private static final int SHORTEST_USEFUL = 8;

    private final Look look;
    private final Bands bands;
    private final String caption;
    private final List<Node> nodes = new ArrayList<>();
    private final Box box;

    /**
     * Takes as much of the room's width as its labels need, and at least so much. What all keys start with is left to
     * a caption, if there is one.
     */
    KeyAxis(Grid grid, Look look, boolean captioned, Box room, double narrowest) {
        this.look = look;
        bands = grid.bands();
        KeyLabels labels =
                new KeyLabels(grid, look.words(grid), LINE_EMS * look.textSize() / Math.max(1, room.height()));
        caption = labels.caption();
        List<Label> roots = labels.roots();
        if (!captioned) {
            roots = withStem(labels.stem(), roots, room.width());
        }
        double width = Math.min(room.width(), Math.max(narrowest, neededWidth(roots, room.width())));
        box = new Box(room.x(), room.y(), Math.ceil(width), room.height());
        place(roots, box.x(), room.width());
    }

    Box box() {
        return box;
    }

    /** What the keys in view look like, with all that the labels leave out. */
    String caption() {
        return caption;
    }

    List<Node> nodes() {
        return nodes;
    }

    Optional<Node> nodeAt(double x, double y) {
        return nodes.stream().filter(node -> node.box().contains(x, y)).findFirst();
    }

    void paint(Surface surface) {
        Palette palette = look.palette();
        List<Box> flags = new ArrayList<>();
        nodes.forEach(node -> surface.fillRounded(face(node.box()), look.em(0.25), palette.panel()));
        for (Node node : nodes) {
            if (isFlagged(node)) {
                paintFlag(surface, node, flags);
            }
        }
        for (Node node : nodes) {
            Box face = face(node.box());
            if (!isFlagged(node)) {
                DoubleStream.of(face.centreY(), face.y() + face.height() / 4, face.bottom() - face.height() / 4)
                        .mapToObj(y -> line(face, y).keptIn(face))
                        .filter(line -> flags.stream().noneMatch(line::overlaps))
                        .findFirst()
                        .ifPresent(line -> paintText(surface, node, line));
            }
        }
    }

    /** A row type that is too thin for its name has it on a flag, which reaches over its neighbours. */
    private boolean isFlagged(Node node) {
        return !node.text().isEmpty() && node.box().height() < Math.floor(LINE_EMS * look.textSize()) - 1;
    }

    private void paintFlag(Surface surface, Node node, List<Box> flags) {
        Box face = face(node.box());
        Box line = line(face, face.centreY());
        Box flag = new Box(
                        line.x(),
                        line.y(),
                        Math.min(line.width(), widthOf(node.text().length())),
                        line.height())
                .keptIn(box);
        if (flag.height() <= box.height() && flags.stream().noneMatch(flag::overlaps)) {
            flags.add(flag);
            surface.fill(
                    new Box(face.x(), node.box().centreY(), face.width(), 0),
                    look.palette().muted());
            surface.fillRounded(flag, look.em(0.25), look.palette().muted());
            surface.fillRounded(
                    flag.inset(look.hairline()), look.em(0.2), look.palette().background());
            paintText(surface, node, flag);
        }
    }

    private void paintText(Surface surface, Node node, Box line) {
        // Letters of other scripts are wider than the count of characters allows for.
        String text = surface.shortened(node.text(), line.width() - look.em(0.6), look.mono());
        int colour =
                node.label().exact() ? look.palette().text() : look.palette().muted();
        surface.text(text, line.x() + look.em(0.4), line.centreY(), Anchor.START, look.mono(), colour);
    }

    private Box face(Box whole) {
        return Box.between(whole.x(), whole.y() + 0.5, whole.right() - look.em(0.2), whole.bottom() - 0.5);
    }

    private Box line(Box face, double centre) {
        double height = 1.25 * look.textSize();
        return new Box(face.x(), centre - height / 2, face.width(), height);
    }

    /** A stem gets a column if there is room. If not, it starts each label, unless it would crowd out what differs. */
    private List<Label> withStem(String stem, List<Label> roots, double room) {
        if (stem.isEmpty()) {
            return roots;
        } else if (widthOf(stem.length()) + neededWidth(roots, room) <= room) {
            return List.of(new Label(stem, bands.keys(), true, roots));
        }
        List<Label> named = named(roots);
        Abbreviations texts = abbreviations(named);
        int telling = IntStream.range(0, named.size())
                .map(texts::lengthToDiffer)
                .max()
                .orElse(0);
        if (stem.length() + telling >= charactersIn(room) || roots.stream().anyMatch(KeyAxis::opens)) {
            return roots;
        }
        return roots.stream()
                .map(root -> root.text().isEmpty()
                        ? root
                        : new Label(stem + root.text(), root.keys(), root.exact(), List.of()))
                .toList();
    }

    /** The width of the column of those labels that have children, or 0 if the children would have no room. */
    private double parentWidth(List<Label> labels, double room) {
        List<Label> parents = labels.stream().filter(KeyAxis::opens).toList();
        int longest = longest(parents.stream());
        double forChildren = widthOf(
                Math.min(SHORTEST_USEFUL, longest(parents.stream().flatMap(parent -> parent.children().stream()))));
        int length = Math.min(Math.min(longest, LONGEST_PARENT), charactersIn(room - forChildren));
        return parents.isEmpty() || length < Math.min(longest, SHORTEST_GUIDE) ? 0 : widthOf(length);
    }

    private double neededWidth(List<Label> labels, double room) {
        double column = parentWidth(labels, room);
        List<Label> named = named(labels);
        Abbreviations texts = abbreviations(named);
        return IntStream.range(0, named.size())
                .mapToDouble(at -> column > 0 && opens(named.get(at))
                        ? column + neededWidth(named.get(at).children(), room - column)
                        : widthOf(wantedLength(named.get(at), texts, at)))
                .max()
                .orElse(0);
    }

    /** The end of a long first value, such as a UUID, says nothing about the keys after it. */
    private static int wantedLength(Label label, Abbreviations texts, int at) {
        return label.exact() || texts.length(at) <= LONGEST_WHOLE_GUIDE
                ? texts.length(at)
                : Math.min(texts.length(at), Math.max(SHORTEST_GUIDE, texts.lengthToDiffer(at) + GUIDE_TAIL));
    }

    private void place(List<Label> labels, double left, double room) {
        double column = parentWidth(labels, room);
        Abbreviations texts = abbreviations(named(labels));
        int at = 0;
        for (Label label : labels) {
            boolean parent = column > 0 && opens(label);
            double right = parent ? left + column : box.right();
            String text = label.text().isEmpty() ? "" : texts.within(at++, charactersIn(right - left));
            KeyRange keys = label.keys();
            nodes.add(new Node(label, text, Box.between(left, y(keys.from()), right, y(keys.to()))));
            if (parent) {
                place(label.children(), right, room - column);
            }
        }
    }

    private static List<Label> named(List<Label> labels) {
        return labels.stream().filter(label -> !label.text().isEmpty()).toList();
    }

    private static Abbreviations abbreviations(List<Label> named) {
        return new Abbreviations(named.stream().map(Label::text).toList());
    }

    private static boolean opens(Label label) {
        return label.children().stream().anyMatch(child -> !child.text().isEmpty());
    }

    private double y(int rank) {
        return Math.round(box.y() + bands.position(rank) * box.height());
    }

    private static int longest(Stream<Label> labels) {
        return labels.mapToInt(label -> label.text().length()).max().orElse(0);
    }

    private double widthOf(int characters) {
        return Math.ceil(characters * Type.MONO_ADVANCE * look.textSize()) + look.em(PADDING_EMS);
    }

    private int charactersIn(double width) {
        return (int) ((width - look.em(PADDING_EMS) + 0.01) / (Type.MONO_ADVANCE * look.textSize()));
    }
}
