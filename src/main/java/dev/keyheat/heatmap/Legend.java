package dev.keyheat.heatmap;

import dev.keyheat.access.Figures;
import dev.keyheat.access.LogInfo;
import dev.keyheat.heatmap.Surface.Anchor;
import java.util.ArrayList;
import java.util.List;

/** The colour scale in real units, with a line that says what one cell is. */
public final class Legend {
    private static final int STEPS = 128;

    private Legend() {}

    public static double height(Look look) {
        return look.em(2.5);
    }

    /** Paints the scale at the right of a box, and its caption before it. */
    public static void paint(Surface surface, Box box, Heatmap map) {
        Look look = map.look();
        double width = Math.min(look.em(24), 0.45 * box.width());
        paintBar(surface, new Box(box.right() - width, box.y(), width, box.height()), map);
        String caption = surface.shortened(caption(map.grid(), look), box.width() - width - look.em(1), look.regular());
        surface.text(
                caption,
                box.right() - width - look.em(0.8),
                box.y() + look.em(0.65),
                Anchor.END,
                look.regular(),
                look.palette().text());
    }

    /** Paints the scale alone, across a box. */
    public static void paintBar(Surface surface, Box box, Heatmap map) {
        Box bar = new Box(
                box.x(), box.y() + map.look().em(0.25), box.width(), map.look().em(0.8));
        List<Box> steps = bar.columns(STEPS, 0);
        for (int step = 0; step < STEPS; step++) {
            surface.fill(steps.get(step), ColourScale.colourAt((step + 0.5) / STEPS));
        }
        paintValues(surface, bar, map);
    }

    private static String caption(Grid grid, Look look) {
        LogInfo info = grid.index().info();
        return grid.metric().label()
                + (grid.metric().isLatency() ? " in each " : " per band per ")
                + look.times(grid).each(grid.windows().length())
                + (info.isSample() ? ", from a 1 in " + Figures.whole(info.sampleEvery()) + " sample" : "");
    }

    /** Labels both ends, then as many round values between them as have room: powers of ten first. */
    private static void paintValues(Surface surface, Box bar, Heatmap map) {
        ColourScale scale = map.scale();
        Metric metric = map.grid().metric();
        Look look = map.look();
        List<Double> values = new ArrayList<>(List.of(0.0, scale.top()));
        for (int multiple : new int[] {1, 3}) {
            double smallest = metric.isLatency() ? 0.001 : 1;
            for (double value = multiple * smallest; value < scale.top(); value *= 10) {
                values.add(value);
            }
        }
        List<Box> taken = new ArrayList<>();
        for (double value : values) {
            boolean clipped = value == scale.top() && map.grid().hottest() > value;
            String text = metric.brief(value) + (clipped ? "+" : "");
            double width = surface.width(text, look.regular());
            double x = bar.x() + scale.position(value) * bar.width();
            Box place = new Box(x - width / 2, bar.y(), width, bar.height()).keptIn(bar);
            if (taken.stream().noneMatch(place.inset(-look.em(0.9))::overlaps)) {
                taken.add(place);
                Box tick = new Box(x, bar.y(), look.hairline(), bar.height()).keptIn(bar);
                surface.fill(
                        new Box(tick.x(), bar.bottom(), tick.width(), look.em(0.25)),
                        look.palette().muted());
                surface.text(
                        text,
                        place.x(),
                        bar.bottom() + look.em(0.95),
                        Anchor.START,
                        look.regular(),
                        look.palette().muted());
            }
        }
    }
}
