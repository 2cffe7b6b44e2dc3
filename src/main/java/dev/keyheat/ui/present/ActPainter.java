package dev.keyheat.ui.present;

import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Tablet;
import dev.keyheat.heatmap.Annotations;
import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.ColourScale;
import dev.keyheat.heatmap.Layout;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.NodeBars;
import dev.keyheat.heatmap.Overlay;
import dev.keyheat.heatmap.Palette;
import dev.keyheat.heatmap.Surface;
import dev.keyheat.heatmap.Surface.Anchor;
import dev.keyheat.ui.present.Act.Example;
import java.util.List;

/**
 * One design's column, from top to bottom: its heading, its heatmap, keys in mid-air, the tablets in key order, and
 * the nodes. What stands still is painted apart from what moves, so playing repaints little.
 */
final class ActPainter {
    private static final double CHIP_EMS = 1.55;
    private static final double WIDTH_FOR_LOAD = 0.08;

    /** An idle tablet is just bright enough to tell from the next. */
    private static final double IDLE = 0.1;

    private final Act act;
    private final Look look;
    private final Palette palette;
    private final Box column;
    private final Layout layout;
    private final int keysInAir;
    private final Box air;
    private final Box tablets;
    private final Box nodes;

    ActPainter(Act act, Look look, Box column) {
        this.act = act;
        this.look = look;
        this.column = column;
        palette = look.palette();
        double ems = column.height() / look.textSize();
        boolean placed =
                act.periodAt(1).filter(period -> !period.tablets().isEmpty()).isPresent();
        keysInAir = !placed || ems < 21 ? 0 : ems < 26 ? 1 : ems < 34 ? 2 : 3;
        double barsTop = column.bottom() - (act.periodAt(1).isEmpty() ? 0 : look.em(Math.max(4.6, 0.2 * ems)));
        double stripBottom = barsTop - (placed ? look.em(0.9) : 0);
        double stripTop = stripBottom - (placed ? look.em(0.9) : 0);
        double airTop = stripTop - look.em(CHIP_EMS * keysInAir + (keysInAir > 0 ? 0.9 : 0.2));
        Box room = Box.between(column.x(), column.y() + look.em(3), column.right(), airTop);
        layout = Layout.withoutMargins(act.map().withLook(look), room);
        double left = Math.max(layout.cells().x(), column.x() + look.em(4.2));
        air = Box.between(left, airTop, column.right(), stripTop);
        tablets = Box.between(left, stripTop, column.right(), stripBottom);
        nodes = Box.between(left, barsTop, column.right(), column.bottom());
    }

    void paintScenery(Surface surface) {
        String heading = surface.shortened(act.design().heading(), column.width(), look.bold());
        surface.text(heading, column.x(), column.y() + look.em(0.7), Anchor.START, look.bold(), palette.text());
        layout.paint(surface);
        caption(surface, "Tablets", tablets, tablets.centreY());
        caption(surface, "Nodes", nodes, nodes.centreY() - look.em(0.7));
    }

    /** With the share of all load that fills a node's bar. */
    void paintAction(Surface surface, double position, double tallest) {
        long until = position < 1 ? act.timeAt(position) : Long.MAX_VALUE;
        new Overlay(layout, Annotations.NONE.withUntil(until)).paint(surface);
        // The outcome is the end of the story, and waits for it.
        String note = position < 1
                ? act.clockAt(position, look.times(act.map().grid()))
                : act.design().outcome();
        surface.text(
                surface.shortened(note, column.width(), look.regular()),
                column.x(),
                column.y() + look.em(2.05),
                Anchor.START,
                look.regular(),
                position < 1 ? palette.muted() : palette.text());
        if (nodes.height() > 0) {
            NodeBars.paint(surface, nodes, act.sharesAt(position), tallest, look);
        }
        if (tablets.height() > 0) {
            surface.fill(tablets, palette.panel());
            act.periodAt(position).ifPresent(period -> paintTablets(surface, period));
            paintExamples(surface, position);
        }
    }

    private void caption(Surface surface, String text, Box row, double y) {
        if (row.height() > 0) {
            surface.text(text, row.x() - look.em(0.5), y, Anchor.END, look.regular(), palette.muted());
        }
    }

    /** Tablets are coloured by their load like cells, and a busy one is wider, so that the room can see it. */
    private void paintTablets(Surface surface, Period period) {
        List<Tablet> all = period.tablets();
        double mean = period.work() / all.size();
        ColourScale scale = new ColourScale(mean, 24 * mean);
        double[] edges = edges(period);
        double gap = Math.min(1, tablets.width() / all.size() / 8);
        surface.fill(tablets, ColourScale.EMPTY);
        for (int i = 0; i < all.size(); i++) {
            Box box = Box.between(edges[i] + gap, tablets.y() + 2, edges[i + 1] - gap, tablets.bottom() - 2);
            surface.fill(
                    box,
                    ColourScale.colourAt(
                            Math.max(IDLE, scale.position(all.get(i).work()))));
        }
    }

    private double[] edges(Period period) {
        List<Tablet> all = period.tablets();
        double[] edges = new double[all.size() + 1];
        edges[0] = tablets.x() + 2;
        for (int i = 0; i < all.size(); i++) {
            double part = (1 - WIDTH_FOR_LOAD) / all.size()
                    + WIDTH_FOR_LOAD * all.get(i).work() / period.work();
            edges[i + 1] = edges[i] + part * (tablets.width() - 4);
        }
        return edges;
    }

    private void paintExamples(Surface surface, double position) {
        double clock = position * Act.EXAMPLES;
        int landed = (int) Math.floor(clock + 1e-9);
        if (landed > 0) {
            paintRoute(surface, act.example(landed - 1));
        }
        // At the end the last few stay in view, so that the still picture shows keys too.
        double shownClock = Math.min(clock, Act.EXAMPLES - keysInAir + 0.999);
        for (int number = (int) shownClock;
                number < Math.min(Act.EXAMPLES, (int) shownClock + keysInAir) && position > 0;
                number++) {
            paintFalling(surface, act.example(number), 1 - (number + 1 - shownClock) / keysInAir);
        }
    }

    /** A key on its way down, {@code fallen} of the way, over a point that aims at its tablet. */
    private void paintFalling(Surface surface, Example example, double fallen) {
        example.period().ifPresent(period -> {
            double x = tabletX(example, period);
            double bottom = air.y() + look.em(0.2) + fallen * (air.height() - look.em(0.6));
            String text = surface.shortened(
                    look.words(act.map().grid()).name(example.rank()), column.width() - look.em(0.8), look.mono());
            double width = surface.width(text, look.mono()) + look.em(0.8);
            double height = look.em(CHIP_EMS - 0.2);
            if (bottom - height >= air.y() - look.em(0.2)) {
                Box chip = new Box(x - width / 2, bottom - height, width, height).keptIn(column);
                surface.fill(new Box(x - look.em(0.08), bottom - 1, look.em(0.16), look.em(0.4)), palette.accent());
                surface.fillRounded(chip, look.em(0.25), palette.accent());
                surface.text(text, chip.centreX(), chip.centreY(), Anchor.MIDDLE, look.mono(), palette.background());
            }
        });
    }

    /** The way from the tablet that a key last landed on to the node that serves it. */
    private void paintRoute(Surface surface, Example example) {
        example.period().ifPresent(period -> {
            List<Tablet> all = period.tablets();
            double from = tabletX(example, period);
            int node = all.get(Act.tabletOf(example.rank(), all)).node();
            double to = nodes.x()
                    + (node + 0.5) * nodes.width() / act.design().replay().nodes();
            double half = Math.max(1, look.textSize() / 14);
            double middle = (tablets.bottom() + nodes.y()) / 2;
            surface.fill(Box.between(from - half, tablets.bottom(), from + half, middle), palette.accent());
            surface.fill(
                    Box.between(Math.min(from, to) - half, middle - half, Math.max(from, to) + half, middle + half),
                    palette.accent());
            surface.fill(Box.between(to - half, middle, to + half, nodes.y()), palette.accent());
        });
    }

    private double tabletX(Example example, Period period) {
        double[] edges = edges(period);
        int tablet = Act.tabletOf(example.rank(), period.tablets());
        return (edges[tablet] + edges[tablet + 1]) / 2;
    }
}
