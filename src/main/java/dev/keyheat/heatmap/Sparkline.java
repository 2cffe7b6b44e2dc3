package dev.keyheat.heatmap;

import dev.keyheat.access.TimeText;
import dev.keyheat.heatmap.Surface.Anchor;

/** A grid's load over time as a small bar chart that stands alone, with its peak and a time axis. */
public final class Sparkline {
    private Sparkline() {}

    public static void paint(Surface surface, Box box, Grid grid, Look look) {
        TimeText times = look.times(grid);
        String peak = "Up to " + grid.loadMetric().describe(Margins.busiestWindow(grid)) + " per "
                + times.each(grid.windows().length());
        surface.text(
                peak,
                box.x(),
                box.y() + look.em(0.6),
                Anchor.START,
                look.regular(),
                look.palette().muted());
        double axisTop = box.bottom() - look.em(1.9);
        Margins.paintWindows(
                surface, Box.between(box.x(), box.y() + look.em(1.5), box.right(), axisTop), grid, look.palette());
        TimeAxis.paint(surface, Box.between(box.x(), axisTop, box.right(), box.bottom()), grid, look);
    }
}
