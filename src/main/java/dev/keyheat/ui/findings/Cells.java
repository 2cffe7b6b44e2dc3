package dev.keyheat.ui.findings;

import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.index.Region;

/** How a region of the log falls on the heatmap's cells. */
final class Cells {
    /** From here up the colour scale, a cell looks hot enough for a user to ask why. */
    private static final double BRIGHT = 0.3;

    private Cells() {}

    /** A step of a diagonal may be finer than a cell, and would leave part of that cell in the dark. */
    static Region around(Grid grid, Region region) {
        Region view = grid.region();
        if (!region.overlaps(view)) {
            return region;
        }
        Region first = grid.cell(
                grid.bands().bandOf(Math.max(region.keys().from(), view.keys().from())),
                grid.windows()
                        .windowOf(Math.max(region.time().start(), view.time().start())));
        Region last = grid.cell(
                grid.bands().bandOf(Math.min(region.keys().to(), view.keys().to()) - 1),
                grid.windows()
                        .windowOf(Math.min(region.time().end(), view.time().end()) - 1));
        return region.span(first).span(last);
    }

    static boolean isInOneBand(Grid grid, Region region) {
        return region.overlaps(grid.region())
                && grid.bands().bandOf(region.keys().from())
                        == grid.bands().bandOf(region.keys().to() - 1);
    }

    static boolean isBright(Heatmap map, Region region) {
        Grid grid = map.grid();
        Region cell = grid.hottestCell(region);
        double value = grid.value(
                grid.bands().bandOf(cell.keys().from()),
                grid.windows().windowOf(cell.time().start()));
        return map.scale().position(value) >= BRIGHT;
    }
}
