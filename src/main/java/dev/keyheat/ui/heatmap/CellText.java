package dev.keyheat.ui.heatmap;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.heatmap.internal.KeyWords;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A part of the heatmap in words, for the tooltip and for screen readers. It reads the grid, never the log.
 *
 * @param value what the cells hold; empty for a region that is not made of whole cells
 * @param keys the first key, and the last if there are several
 * @param rowType that of the keys, or several
 */
record CellText(String value, List<String> keys, String rowType, List<KeyWords.FieldValues> fields, String extent) {
    static CellText of(Heatmap map, Region region) {
        Grid grid = map.grid();
        KeyRange range = region.keys();
        KeyStyle style = map.look().keys();
        List<String> ends = IntStream.of(range.from(), range.to() - 1)
                .distinct()
                .mapToObj(rank -> style.name(grid.index().key(rank)))
                .toList();
        String extent = Figures.counted(range.size(), "key") + "  ·  "
                + map.look().times(grid).range(region.time());
        KeyWords words = map.look().words(grid);
        return new CellText(value(grid, region), ends, words.rowType(range), words.fields(range), extent);
    }

    List<String> lines() {
        String named = fields.stream()
                .map(field -> field.name() + " " + field.first() + (field.isOneValue() ? "" : " to " + field.last()))
                .collect(Collectors.joining(", "));
        return Stream.of(value, String.join(" to ", keys), "Row type " + rowType, named, extent)
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static String failures(Grid grid, int band, int window) {
        long failures = grid.failures(band, window);
        if (failures == 0) {
            return "";
        }
        long accesses = grid.accesses(band, window);
        String share = Figures.percent((double) failures / accesses);
        return grid.metric() == Metric.FAILURES
                ? "  ·  " + share + " of " + Metric.OPERATIONS.describe((double) accesses)
                : "  ·  " + Figures.whole(failures) + " failed (" + share + ")";
    }

    private static String value(Grid grid, Region region) {
        int band = grid.bands().bandOf(region.keys().from());
        int window = grid.windows().windowOf(region.time().start());
        Region cell = grid.cell(band, window);
        if (region.equals(cell)) {
            double value = grid.value(band, window);
            String ratio = value >= 2 * grid.mean() && value > 0
                    ? ", " + Figures.ratio(value / grid.mean()) + "× the mean cell"
                    : "";
            return grid.metric().describe(value) + ratio + failures(grid, band, window);
        } else if (region.equals(new Region(cell.keys(), grid.windows().time()))) {
            return grid.loadMetric().describe(grid.bandLoad(band)) + " in this band";
        } else if (region.equals(new Region(grid.bands().keys(), cell.time()))) {
            return grid.loadMetric().describe(grid.windowLoad(window)) + " in this window";
        }
        return "";
    }
}
