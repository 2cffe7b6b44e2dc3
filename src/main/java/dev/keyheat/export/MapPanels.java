package dev.keyheat.export;

import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Layout;
import dev.keyheat.heatmap.Layout.Trim;
import dev.keyheat.heatmap.Legend;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.NodeBars;
import dev.keyheat.heatmap.Surface;
import java.util.List;

/** Paints designs as heatmaps over node bars. Where room is short, axes and legend give way before the cells do. */
final class MapPanels {
    private static final double WIDTH_FOR_AXES = 24;
    private static final double HEIGHT_FOR_AXES = 15;
    private static final double HEIGHT_FOR_TIME = 6;
    private static final double HEIGHT_FOR_LEGEND = 21;

    private MapPanels() {}

    /** Each comparison has its own scale. Unless judged, nothing says how the cluster fared. */
    static void paint(
            Surface surface,
            List<Box> columns,
            Headings headings,
            List<Comparison> comparisons,
            Look look,
            boolean judged) {
        List<Comparison.Design> designs =
                comparisons.stream().flatMap(group -> group.designs().stream()).toList();
        List<Heatmap> maps = comparisons.stream()
                .flatMap(group ->
                        Heatmap.onOneScale(
                                group.designs().stream()
                                        .map(Comparison.Design::grid)
                                        .toList(),
                                0,
                                look)
                                .stream())
                .toList();
        Box first = columns.get(0);
        double legend = first.height() >= look.em(HEIGHT_FOR_LEGEND) ? Legend.height(look) + look.em(0.3) : 0;
        double top = first.y() + headings.height() + (judged ? look.em(1.6) : 0);
        double bottom = first.bottom() - legend;
        double bars = judged ? Math.min(look.em(6), Math.max(look.em(3.2), (bottom - top) / 4)) : 0;
        double height = bottom - bars - top;
        Trim trim = height < look.em(HEIGHT_FOR_TIME)
                ? Trim.BARE
                : first.width() < look.em(WIDTH_FOR_AXES) || height < look.em(HEIGHT_FOR_AXES) ? Trim.TIME : Trim.AXES;
        double tallest = NodeBars.tallest(
                designs.stream().map(Comparison.Design::nodeShares).toList());
        for (int at = 0; at < columns.size(); at++) {
            Box column = columns.get(at);
            headings.paint(at, column.x(), column.y());
            Layout layout = new Layout(maps.get(at), Box.between(column.x(), top, column.right(), top + height), trim);
            layout.paint(surface);
            if (judged) {
                ReadStrips.line(
                        surface,
                        designs.get(at).outcome(),
                        column,
                        top - look.em(0.95),
                        look.regular(),
                        look.palette().text());
                Box nodes = Box.between(
                        layout.cells().x(),
                        top + height + look.em(0.3),
                        layout.cells().right(),
                        bottom);
                NodeBars.paint(surface, nodes, designs.get(at).nodeShares(), tallest, look);
                if (trim == Trim.AXES) {
                    NodeBars.paintName(surface, nodes, look);
                }
            }
            if (legend > 0 && (comparisons.size() > 1 || at == columns.size() - 1)) {
                paintLegend(
                        surface,
                        Box.between(
                                comparisons.size() > 1 ? column.x() : first.x(),
                                bottom + look.em(0.3),
                                column.right(),
                                first.bottom()),
                        maps.get(at));
            }
        }
    }

    private static void paintLegend(Surface surface, Box box, Heatmap map) {
        if (box.width() < map.look().em(30)) {
            Legend.paintBar(surface, box, map);
        } else {
            Legend.paint(surface, box, map);
        }
    }
}
