package dev.keyheat.heatmap;

import dev.keyheat.access.Figures;
import dev.keyheat.access.LogInfo;
import dev.keyheat.cluster.Tick;
import dev.keyheat.heatmap.internal.colour.Colouring;
import java.util.ArrayList;
import java.util.List;

/** The usual colouring, from purple to yellow. */
final class Heat implements Colouring {

    /** Most cells are counts below this, whose levels are remembered, since a level takes two logarithms. */
    private static final int COUNTS_REMEMBERED = 1 << 12;

    private final Grid grid;
    private final ColourScale scale;

    /** By count; 0 until it is known. Threads that race write the same. */
    private final int[] levels = new int[COUNTS_REMEMBERED];

    Heat(Grid grid, ColourScale scale) {
        this.grid = grid;
        this.scale = scale;
    }

    @Override
    public int level(int band, int window) {
        double value = grid.value(band, window);
        int count = (int) value;
        if (count != value || count >= COUNTS_REMEMBERED) {
            return scale.level(value);
        }
        if (levels[count] == 0) {
            levels[count] = scale.level(value);
        }
        return levels[count];
    }

    @Override
    public int colourOf(int level) {
        return ColourScale.colourOfLevel(level);
    }

    @Override
    public int colourAt(double position) {
        return ColourScale.colourAt(position);
    }

    /** Both ends, and then round values between them: powers of ten first. */
    @Override
    public List<Tick> ticks() {
        Metric metric = grid.metric();
        List<Tick> ticks = new ArrayList<>(List.of(
                new Tick(0, metric.brief(0)),
                new Tick(1, metric.brief(scale.top()) + (grid.hottest() > scale.top() ? "+" : ""))));
        for (int multiple : new int[] {1, 3}) {
            double smallest = metric.isLatency() ? 0.001 : 1;
            for (double value = multiple * smallest; value < scale.top(); value *= 10) {
                ticks.add(new Tick(scale.position(value), metric.brief(value)));
            }
        }
        return ticks;
    }

    @Override
    public String caption(Look look) {
        LogInfo info = grid.counted().info();
        return grid.metric().label()
                + (grid.metric().isLatency() ? " in each " : " per band per ")
                + look.times(grid).each(grid.windows().length())
                + (info.isSample() ? ", from a 1 in " + Figures.whole(info.sampleEvery()) + " sample" : "");
    }
}
