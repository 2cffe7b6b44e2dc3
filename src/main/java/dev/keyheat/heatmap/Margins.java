package dev.keyheat.heatmap;

import java.util.stream.IntStream;

/** The bars beside and below the cells: the load of each band, and of each window. */
final class Margins {
    /** Without this overlap, two bars that meet at half a pixel can be rounded apart and leave a seam. */
    private static final double OVERLAP = 1e-6;

    private Margins() {}

    static void paintBands(Surface surface, Box box, Grid grid, Palette palette) {
        int count = grid.bands().count();
        double most =
                IntStream.range(0, count).mapToDouble(grid::bandLoad).max().orElse(0);
        double mean =
                IntStream.range(0, count).mapToDouble(grid::bandLoad).average().orElse(0);
        // Even load fills a third, and so does not look like a wall of trouble.
        double full = Math.max(most, 3 * mean);
        surface.fill(box, palette.panel());
        for (int band = 0; band < count; band++) {
            double load = grid.bandLoad(band);
            if (load > 0) {
                double height = box.height() / count;
                Box bar = new Box(box.x(), box.y() + band * height, box.width() * load / full, height + OVERLAP);
                surface.fill(bar, colour(load, mean, palette));
            }
        }
    }

    static void paintWindows(Surface surface, Box box, Grid grid, Palette palette) {
        int count = grid.windows().count();
        double full = 1.15 * busiestWindow(grid);
        double mean = IntStream.range(0, count)
                .mapToDouble(grid::windowLoad)
                .filter(load -> load > 0)
                .average()
                .orElse(0);
        surface.fill(box, palette.panel());
        for (int window = 0; window < count; window++) {
            double load = grid.windowLoad(window);
            if (load > 0) {
                double width = box.width() / count;
                double height = Math.max(1, box.height() * load / full);
                Box bar = new Box(
                        box.x() + window * width,
                        box.bottom() - height,
                        width >= 12 ? width - 1 : width + OVERLAP,
                        height);
                surface.fill(bar, colour(load, mean, palette));
            }
        }
    }

    static double busiestWindow(Grid grid) {
        return IntStream.range(0, grid.windows().count())
                .mapToDouble(grid::windowLoad)
                .max()
                .orElse(0);
    }

    private static int colour(double load, double mean, Palette palette) {
        return load > 3 * mean ? palette.alarm() : Palette.mix(palette.panel(), palette.accent(), 0.55);
    }
}
