package dev.keyheat.ui.cluster;

import dev.keyheat.access.Figures;
import dev.keyheat.cluster.Replay;
import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Palette;
import dev.keyheat.heatmap.Surface;
import dev.keyheat.heatmap.Surface.Anchor;
import dev.keyheat.ui.cluster.ClusterFigures.NodeLoad;

/** A bar for each node, mean within peak, under the line of its capacity. */
record CapacityChart(ClusterFigures figures, Box box, Look look) {
    /** A capacity further above the bars than this would flatten them, so the axis is broken instead. */
    private static final double FARTHEST_LINE = 2.5;

    private static final int MOST_BARS = 200;
    private static final int OPAQUE = 0xFF000000;
    private static final int FAINT = 0x55000000;

    /** The node under a point, or the nearest. */
    int nodeAt(double x) {
        int bar = (int) Math.max(0, Math.min(bars() - 1, (x - plot().x()) / plot().width() * bars()));
        return nodeOf(bar);
    }

    void paint(Surface surface, int chosen) {
        Palette palette = look.palette();
        Box plot = plot();
        double tallest =
                figures.nodes().stream().mapToDouble(this::peakOf).max().orElseThrow();
        double capacity = figures.fullWorkRate().orElse(Double.NaN);
        boolean broken = capacity > FARTHEST_LINE * tallest;
        double top = broken ? 1.3 * tallest : capacity > tallest ? capacity : tallest;
        double slot = plot.width() / bars();
        for (int bar = 0; bar < bars(); bar++) {
            int node = nodeOf(bar);
            NodeLoad load = figures.nodes().get(node);
            Box track = new Box(plot.x() + (bar + 0.08) * slot, plot.y(), 0.84 * slot, plot.height());
            boolean strained = load.peakRate() > capacity
                    || load.share() * Replay.slowBelow(figures.nodes().size()) > 1;
            int colour = strained && figures.nodes().size() > 1 ? palette.alarm() : palette.accent();
            surface.fill(track, palette.panel());
            rise(surface, track, peakOf(load) / top, (colour & ~OPAQUE) | FAINT);
            rise(surface, track, (figures.hasRates() ? load.meanRate() : load.share()) / top, colour);
            if (node == chosen) {
                surface.frame(track.inset(-2), 2, palette.text());
            }
            if (node == chosen
                    || slot >= surface.width(Integer.toString(figures.nodes().size()), look.regular()) + 3) {
                surface.text(
                        Integer.toString(node + 1),
                        track.centreX(),
                        plot.bottom() + look.em(0.9),
                        Anchor.MIDDLE,
                        node == chosen ? look.bold() : look.regular(),
                        node == chosen ? palette.text() : palette.muted());
            }
        }
        axisLabel(surface, plot.bottom() - look.em(0.4), "0");
        double tallestY = plot.bottom() - plot.height() * tallest / top;
        if (tallestY < plot.bottom() - look.em(1.6)) {
            axisLabel(surface, tallestY, figures.hasRates() ? Figures.rate(tallest) : Figures.percent(tallest));
        }
        if (!Double.isNaN(capacity)) {
            paintCapacity(
                    surface, capacity, broken ? plot.y() : plot.bottom() - plot.height() * capacity / top, broken);
        }
    }

    private void paintCapacity(Surface surface, double capacity, double y, boolean broken) {
        Box plot = plot();
        for (double x = plot.x(); x < plot.right(); x += 9) {
            surface.fill(
                    new Box(x, y - 1, Math.min(5, plot.right() - x), 2),
                    look.palette().text());
        }
        if (broken) {
            surface.fill(
                    new Box(plot.x(), y + 0.09 * plot.height(), plot.width(), 5),
                    look.palette().background());
        }
        String text = "Capacity " + Figures.rate(capacity) + (broken ? ", far above the bars" : "");
        surface.text(
                text,
                plot.right(),
                plot.y() - look.em(0.9),
                Anchor.END,
                look.regular(),
                look.palette().text());
    }

    private void axisLabel(Surface surface, double y, String text) {
        surface.text(
                text,
                plot().x() - look.em(0.4),
                y,
                Anchor.END,
                look.regular(),
                look.palette().muted());
    }

    private static void rise(Surface surface, Box track, double part, int colour) {
        if (part > 0) {
            double height = Math.max(1, track.height() * Math.min(1, part));
            surface.fill(new Box(track.x(), track.bottom() - height, track.width(), height), colour);
        }
    }

    private double peakOf(NodeLoad load) {
        return figures.hasRates() ? load.peakRate() : load.share();
    }

    private int bars() {
        return Math.min(MOST_BARS, figures.nodes().size());
    }

    /** Of nodes that share a bar the first is shown: the heaviest tablets go to the first nodes. */
    private int nodeOf(int bar) {
        return bar * figures.nodes().size() / bars();
    }

    private Box plot() {
        return Box.between(box.x() + look.em(5), box.y() + look.em(1.6), box.right() - 2, box.bottom() - look.em(1.6));
    }
}
