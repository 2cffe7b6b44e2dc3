package dev.keyheat.export.internal.exhibit;

import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Surface;
import dev.keyheat.heatmap.Surface.Anchor;
import dev.keyheat.heatmap.Type;
import dev.keyheat.lessons.Outcome;
import java.util.List;

/** The labels of designs side by side. A long one wraps and does not shrink, so that its key can still be read. */
public final class Headings {
    /** In multiples of the text size. */
    private static final double LINE_HEIGHT = 1.55;

    /** In multiples of the text size. A narrower column has no room for larger type. */
    private static final double WIDTH_FOR_LARGE_TYPE = 20;

    private final Surface surface;
    private final Look look;
    private final Type type;
    private final List<List<String>> lines;

    public Headings(Surface surface, List<Outcome> outcomes, double width, Look look) {
        this.surface = surface;
        this.look = look;
        type = new Type(Type.Face.BOLD, (width < look.em(WIDTH_FOR_LARGE_TYPE) ? 1 : 1.2) * look.textSize());
        lines = outcomes.stream()
                .map(outcome -> wrapped(outcome.design().label(), width))
                .toList();
    }

    /** The height of the tallest label, so that what stands below them lines up. */
    double height() {
        return LINE_HEIGHT
                * type.size()
                * lines.stream().mapToInt(List::size).max().orElse(0);
    }

    void paint(int design, double x, double top) {
        double y = top + LINE_HEIGHT * type.size() / 2;
        for (String line : lines.get(design)) {
            surface.text(line, x, y, Anchor.START, type, look.palette().text());
            y += LINE_HEIGHT * type.size();
        }
    }

    private List<String> wrapped(String label, double width) {
        if (surface.width(label, type) <= width) {
            return label.isEmpty() ? List.of() : List.of(label);
        }
        for (int cut = label.length() - 1; cut > 0; cut--) {
            if ("# ".indexOf(label.charAt(cut - 1)) >= 0 && surface.width(label.substring(0, cut), type) <= width) {
                return List.of(label.substring(0, cut), surface.shortened(label.substring(cut), width, type));
            }
        }
        return List.of(surface.shortened(label, width, type));
    }
}
