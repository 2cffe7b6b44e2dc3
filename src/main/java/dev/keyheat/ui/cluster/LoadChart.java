package dev.keyheat.ui.cluster;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.ColourScale;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Surface;
import dev.keyheat.heatmap.Surface.Anchor;
import java.util.List;

/** Node load over time: a row for each node, in the heatmap's colours. */
record LoadChart(ClusterFigures figures, Box box, Look look) {
    /** The node under a point, or the nearest. */
    int nodeAt(double y) {
        int nodes = figures.nodes().size();
        return (int) Math.max(0, Math.min(nodes - 1, (y - plot().y()) / plot().height() * nodes));
    }

    void paint(Surface surface, int chosen) {
        Box plot = plot();
        List<List<Double>> rows = figures.overTime();
        double height = plot.height() / rows.size();
        for (int row = 0; row < rows.size(); row++) {
            List<Double> cells = rows.get(row);
            double width = plot.width() / cells.size();
            double top = Math.rint(plot.y() + row * height);
            double bottom = Math.rint(plot.y() + (row + 1) * height) - (height >= 6 ? 1 : 0);
            for (int column = 0; column < cells.size(); column++) {
                surface.fill(
                        Box.between(
                                Math.rint(plot.x() + column * width),
                                top,
                                Math.rint(plot.x() + (column + 1) * width),
                                bottom),
                        cells.get(column) == 0 ? ColourScale.EMPTY : ColourScale.colourAt(cells.get(column)));
            }
        }
        int nodes = figures.nodes().size();
        if (chosen != ClusterModel.NO_NODE) {
            int row = chosen * rows.size() / nodes;
            surface.frame(
                    new Box(plot.x(), plot.y() + row * height, plot.width(), height - 1).inset(-2),
                    2,
                    look.palette().text());
        }
        double beside = plot.x() - look.em(0.4);
        double inset = Math.max(height / 2, look.em(0.5));
        caption(surface, "Node 1", beside, plot.y() + inset, Anchor.END);
        if (nodes > 1) {
            caption(surface, Figures.whole(nodes), beside, plot.bottom() - inset, Anchor.END);
        }
        TimeText times = new TimeText(figures.index().info().clock(), look.zone());
        TimeRange time = figures.time();
        long end = figures.hasRates() ? time.end() + Math.floorMod(-time.end(), 1_000L) : time.end();
        boolean oneDay = time.length() < 86_400_000;
        double below = plot.bottom() + look.em(0.9);
        caption(
                surface,
                oneDay ? times.timeOfDay(time.start()) : times.moment(time.start()),
                plot.x(),
                below,
                Anchor.START);
        caption(surface, oneDay ? times.timeOfDay(end) : times.moment(end), plot.right(), below, Anchor.END);
    }

    private void caption(Surface surface, String text, double x, double y, Anchor anchor) {
        surface.text(text, x, y, anchor, look.regular(), look.palette().muted());
    }

    private Box plot() {
        return Box.between(box.x() + look.em(5), box.y() + 2, box.right() - 2, box.bottom() - look.em(1.6));
    }
}
