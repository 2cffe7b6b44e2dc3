package dev.keyheat.heatmap;

import dev.keyheat.access.Figures;
import dev.keyheat.access.LogInfo;
import dev.keyheat.heatmap.Surface.Anchor;
import dev.keyheat.heatmap.Type.Face;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.internal.KeyScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A picture that stands alone: a title, its source, and one heatmap or several side by side over one legend.
 *
 * @param title may be empty, for a picture inside a page that has its own
 * @param panels their maps share one look and, through {@link Heatmap#onOneScale}, one scale
 */
public record Picture(String title, List<Panel> panels) {
    /**
     * One heatmap of a picture.
     *
     * @param heading above the map, or empty
     * @param note below the heading, or empty
     * @param example a key to show after the note if there is room, or empty
     * @param nodeShares each node's part of the load, for bars below the map; or empty
     */
    public record Panel(
            Heatmap map,
            Annotations annotations,
            String heading,
            String note,
            String example,
            List<Double> nodeShares) {
        public static Panel of(Heatmap map, Annotations annotations) {
            return new Panel(map, annotations, "", "", "", List.of());
        }
    }

    /** One heatmap, titled with its metric and its log. */
    public static Picture of(Heatmap map, Annotations annotations) {
        return new Picture(map.grid().metric().label() + " by row key and time", List.of(Panel.of(map, annotations)));
    }

    public Look look() {
        return panels.get(0).map().look();
    }

    public void paint(Surface surface, Box page) {
        Look look = look();
        surface.fill(page, look.palette().background());
        Box body = page.inset(look.em(title.isEmpty() ? 0.8 : 1.8));
        double top = body.y();
        if (!title.isEmpty()) {
            Type large = new Type(Face.BOLD, 1.6 * look.textSize());
            line(surface, title, body, top + look.em(0.8), large, look.palette().text());
            line(
                    surface,
                    source(),
                    body,
                    top + look.em(2.7),
                    look.regular(),
                    look.palette().muted());
            top += look.em(4.2);
        }
        Optional<KeyScope> scope = panels.get(0).map().grid().index().scope();
        if (scope.isPresent()) {
            line(
                    surface,
                    "Only " + scope.get().describe(look.keys()),
                    body,
                    top + look.em(0.4),
                    look.bold(),
                    look.palette().accent());
            top += look.em(1.6);
        }

        double bottom = body.bottom() - Legend.height(look) - look.em(0.4);
        List<Box> columns = Box.between(body.x(), top, body.right(), bottom).columns(panels.size(), look.em(2));
        for (int i = 0; i < panels.size(); i++) {
            paint(surface, panels.get(i), columns.get(i));
        }
        Box legend = Box.between(body.x(), body.bottom() - Legend.height(look), body.right(), body.bottom());
        Legend.paint(surface, legend, panels.get(0).map());
    }

    private void paint(Surface surface, Panel panel, Box box) {
        Look look = look();
        double top = box.y();
        if (!panel.heading().isEmpty()) {
            line(
                    surface,
                    panel.heading(),
                    box,
                    top + look.em(0.7),
                    new Type(Face.BOLD, 1.2 * look.textSize()),
                    look.palette().text());
            top += look.em(1.8);
        }
        if (!panel.note().isEmpty()) {
            paintNote(surface, panel, box, top + look.em(0.6));
            top += look.em(1.7);
        }
        double barsHeight = panel.nodeShares().isEmpty() ? 0 : Math.min(look.em(7), box.height() / 5);
        Box room = Box.between(box.x(), top, box.right(), box.bottom() - barsHeight);
        Layout layout = Layout.fitting(panel.map(), room);
        layout.paint(surface);
        new Overlay(layout, panel.annotations()).paint(surface);
        if (barsHeight > 0) {
            Box bars = Box.between(
                    layout.cells().x(),
                    room.bottom() + look.em(0.4),
                    layout.cells().right(),
                    box.bottom());
            NodeBars.paint(
                    surface,
                    bars,
                    panel.nodeShares(),
                    NodeBars.tallest(panels.stream().map(Panel::nodeShares).toList()),
                    look);
            if (layout.hasAxes()) {
                NodeBars.paintName(surface, bars, look);
            }
        }
    }

    private void paintNote(Surface surface, Panel panel, Box box, double y) {
        Look look = look();
        line(surface, panel.note(), box, y, look.regular(), look.palette().text());
        double left = box.x() + surface.width(panel.note(), look.regular()) + look.em(1.2);
        if (box.right() - left >= look.em(10)) {
            line(
                    surface,
                    panel.example(),
                    Box.between(left, box.y(), box.right(), box.bottom()),
                    y,
                    look.mono(),
                    look.palette().muted());
        }
    }

    /** The log, how much of it is in view, and when. */
    private String source() {
        Grid grid = panels.get(0).map().grid();
        AccessIndex index = grid.index();
        LogInfo info = index.info();
        long shown = grid.accesses();
        List<String> parts = new ArrayList<>();
        parts.add(index.table().isEmpty() ? info.name() : info.name() + ", table " + index.table());
        parts.add((shown < index.accesses() ? Figures.whole(shown) + " of " : "")
                + Figures.counted(index.accesses(), "access"));
        int keys = grid.bands().keys().size();
        parts.add((keys < index.keys() ? Figures.whole(keys) + " of " : "") + Figures.counted(index.keys(), "key"));
        parts.add(look().times(grid).range(grid.windows().time()) + " ("
                + look().times(grid).basis() + ")");
        if (info.skipped().count() > 0) {
            parts.add(Figures.counted(info.skipped().count(), "line") + " skipped");
        }
        return String.join("  ·  ", parts);
    }

    private static void line(Surface surface, String text, Box within, double y, Type type, int colour) {
        surface.text(surface.shortened(text, within.width(), type), within.x(), y, Anchor.START, type, colour);
    }
}
