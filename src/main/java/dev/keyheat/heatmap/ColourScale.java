package dev.keyheat.heatmap;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Maps a cell's value to a colour, from purple through red to yellow. It is logarithmic around the mean cell, and its
 * top is well above that mean, so an evenly loaded table looks purple however busy it is.
 *
 * @param mean the mean cell
 * @param top the value that is painted full yellow
 */
public record ColourScale(double mean, double top) {
    /** The colour of a cell with nothing in it. */
    public static final int EMPTY = 0xFF1E0B40;

    /** Stops taken from "inferno" by Nathaniel Smith and Stéfan van der Walt (CC0), whose lightness rises all the way. */
    private static final int[] STOPS = {
        0x360961, 0x5F136E, 0x87216B, 0xB0315B, 0xD34743, 0xED6925, 0xFB9606, 0xFAC62D, 0xF2F482
    };

    /** Level 0 is an empty cell; the others run from the quietest colour to the hottest. */
    private static final int[] LEVELS = IntStream.range(0, 256)
            .map(level -> level == 0 ? EMPTY : colourAt((level - 1) / 254.0))
            .toArray();

    private static final int LATENCY_HEADROOM = 8;

    /**
     * One scale for grids that are seen together.
     *
     * @param brightness each step up halves the value that counts as hottest; 0 is the norm
     */
    public static ColourScale of(List<Grid> grids, double brightness) {
        double mean = grids.stream().mapToDouble(Grid::mean).average().orElse(0);
        if (mean == 0) {
            return new ColourScale(1, 16);
        }
        double top = grids.stream()
                .mapToDouble(grid -> Math.max(grid.hottest(), mean * headroom(grid)))
                .max()
                .orElseThrow();
        double bright = top / Math.pow(2, brightness);
        return new ColourScale(mean, grids.get(0).metric().isLatency() ? bright : Math.ceil(bright));
    }

    private static double headroom(Grid grid) {
        return grid.metric().isLatency()
                ? LATENCY_HEADROOM
                : Math.max(16, Math.min(64, grid.bands().count() / 2.0));
    }

    /** Where a value lies on the scale, from 0 to 1. */
    public double position(double value) {
        return Math.min(1, Math.log1p(value / mean) / Math.log1p(top / mean));
    }

    /** The colour at a position, as opaque ARGB. */
    public static int colourAt(double position) {
        double scaled = Math.max(0, Math.min(1, position)) * (STOPS.length - 1);
        int stop = Math.min(STOPS.length - 2, (int) scaled);
        return Palette.mix(0xFF000000 | STOPS[stop], 0xFF000000 | STOPS[stop + 1], scaled - stop);
    }

    int level(double value) {
        return value > 0 ? 1 + (int) Math.round(254 * position(value)) : 0;
    }

    static int colourOfLevel(int level) {
        return LEVELS[level];
    }
}
