package dev.keyheat.heatmap;

import dev.keyheat.access.Clock;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.heatmap.Surface.Anchor;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.time.Instant;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** A heatmap and its surroundings placed in a box: it paints them, and says what lies under a point. */
public final class Layout {
    /** How much surrounds the cells. */
    public enum Trim {
        /** Prefix tree, time axis, margins of load, and legend. */
        FULL,
        /** All but the legend, for maps that share one. */
        AXES,
        /** The prefix tree and the time axis, with no margins of load. */
        KEYS_AND_TIME,
        /** The time axis alone, for small maps and the back row. */
        TIME,
        /** Cells only. */
        BARE
    }

    private static final double MOST_FOR_KEYS = 0.27;
    private static final double MOST_FOR_KEYS_IF_NARROW = 0.42;

    /** Room for a dozen characters of a key, and for the date below them. */
    private static final double USUAL_EMS_FOR_KEYS = 9.2;

    // The least room, in multiples of the text size, in which each part still leaves the cells legible.
    private static final double WIDTH_FOR_MARGINS = 24;
    private static final double HEIGHT_FOR_MARGINS = 15;
    private static final double WIDTH_FOR_KEYS = 11;
    private static final double HEIGHT_FOR_TIME = 5;

    /** A hot band may be a pixel or two tall, so the pointer finds it from this many pixels away. */
    private static final double REACH = 3;

    /** How many times hotter than the band under the pointer a band must be to draw the pointer to itself. */
    private static final double PULL = 4;

    private final Heatmap map;
    private final Look look;
    private final Trim trim;
    private final Box bounds;
    private final Box cells;
    private final Optional<KeyAxis> keyAxis;
    private final Box bandMargin;
    private final Box windowMargin;
    private final Box timeAxis;

    public Layout(Heatmap map, Box bounds, Trim trim) {
        this.map = map;
        this.bounds = bounds;
        this.trim = trim;
        look = map.look();
        boolean margins = trim == Trim.FULL || trim == Trim.AXES;
        boolean axes = margins || trim == Trim.KEYS_AND_TIME;
        double gap = margins ? look.em(0.3) : 0;
        double top = Math.round(bounds.y()) + (margins ? look.em(1.6) : 0);
        double axisBottom = Math.round(bounds.bottom()) - (trim == Trim.FULL ? Legend.height(look) + gap : 0);
        double axisTop = axisBottom - (trim == Trim.BARE ? 0 : look.em(1.9));
        double bottom = axisTop - (margins ? look.em(bounds.height() > look.em(40) ? 3.2 : 2.2) + gap : 0);
        double right =
                Math.round(bounds.right()) - (margins ? look.em(bounds.width() > look.em(55) ? 4.5 : 3) + gap : 0);
        double usual = look.em(USUAL_EMS_FOR_KEYS);
        double least = margins ? usual : Math.min(usual, MOST_FOR_KEYS_IF_NARROW * bounds.width());
        double forKeys = Math.min(look.em(28), Math.max(least, MOST_FOR_KEYS * bounds.width()));
        Box keyRoom = Box.between(bounds.x(), top, bounds.x() + forKeys, bottom);
        keyAxis = axes
                ? Optional.of(new KeyAxis(map.grid(), look, margins, keyRoom, margins ? usual : usual / 2))
                : Optional.empty();
        cells = Box.between(Math.rint(keyAxis.map(axis -> axis.box().right()).orElse(bounds.x())), top, right, bottom);
        bandMargin = Box.between(right + gap, top, bounds.right(), bottom);
        windowMargin = Box.between(cells.x(), bottom + gap, right, axisTop);
        timeAxis = Box.between(cells.x(), axisTop, right, axisBottom);
    }

    /** With as much around the cells as the room allows, but no legend. The keys' names are the last to go. */
    public static Layout fitting(Heatmap map, Box bounds) {
        Look look = map.look();
        boolean roomy = bounds.width() >= look.em(WIDTH_FOR_MARGINS) && bounds.height() >= look.em(HEIGHT_FOR_MARGINS);
        return roomy ? new Layout(map, bounds, Trim.AXES) : withoutMargins(map, bounds);
    }

    /** With the keys and the time, as far as the room allows. */
    public static Layout withoutMargins(Heatmap map, Box bounds) {
        Look look = map.look();
        if (bounds.height() < look.em(HEIGHT_FOR_TIME)) {
            return new Layout(map, bounds, Trim.BARE);
        }
        return new Layout(map, bounds, bounds.width() < look.em(WIDTH_FOR_KEYS) ? Trim.TIME : Trim.KEYS_AND_TIME);
    }

    public Heatmap map() {
        return map;
    }

    /** Where the cells are. */
    public Box cells() {
        return cells;
    }

    /** Paints everything but the background and the {@link Annotations}. */
    public void paint(Surface surface) {
        surface.cells(cells, map.cells());
        if (trim != Trim.BARE) {
            TimeAxis.paint(surface, timeAxis, map.grid(), look);
        }
        keyAxis.ifPresent(axis -> axis.paint(surface));
        keyAxis.filter(axis -> trim != Trim.KEYS_AND_TIME).ifPresent(axis -> {
            Margins.paintBands(surface, bandMargin, map.grid(), look.palette());
            Margins.paintWindows(surface, windowMargin, map.grid(), look.palette());
            paintCaptions(surface, axis);
        });
        if (trim == Trim.FULL) {
            Legend.paint(
                    surface,
                    Box.between(bounds.x(), bounds.bottom() - Legend.height(look), cells.right(), bounds.bottom()),
                    map);
        }
    }

    private void paintCaptions(Surface surface, KeyAxis axis) {
        int muted = look.palette().muted();
        double above = cells.y() - look.em(0.85);
        surface.text("Row key", bounds.x(), above, Anchor.START, look.regular(), muted);
        double after = bounds.x() + surface.width("Row key", look.regular()) + look.em(0.8);
        String caption = surface.shortened(axis.caption(), cells.right() - after - look.em(0.5), look.mono());
        surface.text(
                caption, after, above, Anchor.START, look.mono(), look.palette().text());
        surface.text("Load", bandMargin.x(), above, Anchor.START, look.regular(), muted);
        double beside = cells.x() - look.em(0.7);
        String peak = "Peak " + map.grid().loadMetric().brief(Margins.busiestWindow(map.grid()));
        TimeText times = look.times(map.grid());
        String basis = times.basis();
        if (times.clock() == Clock.WALL) {
            Instant start = Instant.ofEpochMilli(map.grid().windows().start());
            String dated = start.atZone(times.zone()).toLocalDate() + " " + basis;
            basis = surface.width(dated, look.regular()) <= beside - bounds.x() ? dated : basis;
        }
        double room = beside - bounds.x();
        surface.text(
                surface.shortened(peak, room, look.regular()),
                beside,
                windowMargin.centreY(),
                Anchor.END,
                look.regular(),
                muted);
        surface.text(
                surface.shortened(basis, room, look.regular()),
                beside,
                timeAxis.y() + look.em(1.15),
                Anchor.END,
                look.regular(),
                muted);
    }

    /** Where a region lies among the cells, cut to them. */
    public Box boxOf(Region region) {
        Bands bands = map.grid().bands();
        return Box.between(
                x(region.time().start()),
                cells.y() + bands.position(region.keys().from()) * cells.height(),
                x(region.time().end()),
                cells.y() + bands.position(region.keys().to()) * cells.height());
    }

    /** Where a time lies, kept within the cells. */
    public double x(long time) {
        return cells.x() + map.grid().windows().position(time) * cells.width();
    }

    /** The cell under a point, or the nearest one. */
    public Region cellNear(double x, double y) {
        Grid grid = map.grid();

        int window = (int) ((x - cells.x()) / cells.width() * grid.windows().count());
        return grid.cell(bandAt(y), Math.max(0, Math.min(grid.windows().count() - 1, window)));
    }

    /** What a point stands for: a cell, a prefix of the tree, or in the margins a whole band or window. */
    public Optional<Region> regionAt(double x, double y) {
        Region shown = map.grid().region();
        Region near = cellNear(x, y);
        if (cells.contains(x, y)) {
            int window = map.grid().windows().windowOf(near.time().start());
            return Optional.of(new Region(bandMeantAt(y, band -> map.grid().value(band, window)), near.time()));
        } else if (bandMargin.contains(x, y)) {
            return Optional.of(new Region(bandMeantAt(y, map.grid()::bandLoad), shown.time()));
        } else if (windowMargin.contains(x, y) || timeAxis.contains(x, y)) {
            return Optional.of(new Region(shown.keys(), near.time()));
        }
        TimeRange allTime = shown.time();
        Optional<KeyRange> prefix = keyAxis.flatMap(axis -> axis.nodeAt(x, y))
                .map(node -> node.label().keys());
        return prefix.map(keys -> new Region(keys, allTime));
    }

    /** The box of the prefix tree under a point. */
    public Optional<Box> prefixBoxAt(double x, double y) {
        return keyAxis.flatMap(axis -> axis.nodeAt(x, y)).map(KeyAxis.Node::box);
    }

    private int bandAt(double y) {
        Bands bands = map.grid().bands();
        return bands.bandOf(bands.rankAt((y - cells.y()) / cells.height()));
    }

    /** The band under the pointer, unless bands are too thin to aim at and a far hotter one is within reach. */
    private KeyRange bandMeantAt(double y, IntToDoubleFunction heat) {
        Bands bands = map.grid().bands();
        int meant = bandAt(y);
        if (cells.height() / bands.count() < 2 * REACH) {
            double best = PULL * Math.max(heat.applyAsDouble(meant), map.grid().mean());
            for (int band = bandAt(y - REACH); band <= bandAt(y + REACH); band++) {
                if (heat.applyAsDouble(band) > best) {
                    best = heat.applyAsDouble(band);
                    meant = band;
                }
            }
        }
        return bands.get(meant);
    }

    /** Whether the keys are named beside the cells. */
    public boolean hasAxes() {
        return keyAxis.isPresent();
    }

    /** The cells and the load per window below them: all that runs with time. */
    Box plot() {
        return windowMargin.height() > 0
                ? Box.between(cells.x(), cells.y(), cells.right(), windowMargin.bottom())
                : cells;
    }
}
