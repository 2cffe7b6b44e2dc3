package dev.keyheat.heatmap;

import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * What a grid should show, and how finely.
 *
 * @param bands how many bands to cut, or {@link #AUTOMATIC}
 * @param depth the prefix depth to group keys by, or {@link #AUTOMATIC} for bands of equally many keys
 * @param window the window length in milliseconds, or {@link #AUTOMATIC}
 * @param zone whose hours and days the windows start on
 * @param mostBands the most bands that automatic resolution may choose
 * @param mostWindows the most windows that it may choose
 */
public record GridSpec(
        Region viewport,
        Metric metric,
        int bands,
        int depth,
        long window,
        ZoneId zone,
        int mostBands,
        int mostWindows) {
    public static final int AUTOMATIC = 0;
    public static final int MOST_BANDS = 1_000;
    private static final int MOST_WINDOWS = 400;

    /** Pixels that a band and a window get at least, so that one hot cell can be seen. */
    private static final int BAND_PIXELS = 2;

    private static final int WINDOW_PIXELS = 3;

    /** The operations of a whole log, at automatic resolution. */
    public static GridSpec of(AccessIndex index) {
        return new GridSpec(
                index.bulk(),
                Metric.OPERATIONS,
                AUTOMATIC,
                AUTOMATIC,
                AUTOMATIC,
                ZoneOffset.UTC,
                MOST_BANDS,
                MOST_WINDOWS);
    }

    public GridSpec withViewport(Region viewport) {
        return new GridSpec(viewport, metric, bands, depth, window, zone, mostBands, mostWindows);
    }

    public GridSpec withMetric(Metric metric) {
        return new GridSpec(viewport, metric, bands, depth, window, zone, mostBands, mostWindows);
    }

    public GridSpec withBuckets(int bands, int depth, long window) {
        return new GridSpec(viewport, metric, bands, depth, window, zone, mostBands, mostWindows);
    }

    public GridSpec withZone(ZoneId zone) {
        return new GridSpec(viewport, metric, bands, depth, window, zone, mostBands, mostWindows);
    }

    /** So coarse that one hot band is a thick line on a projector. */
    public GridSpec forTheBackRow() {
        return new GridSpec(viewport, metric, bands, depth, window, zone, 48, 48);
    }

    /** No finer than suits a map of that many pixels. */
    public GridSpec fitting(double width, double height) {
        int bandsThatFit = (int) Math.max(8, Math.min(MOST_BANDS, height / BAND_PIXELS));
        int windowsThatFit = (int) Math.max(8, Math.min(MOST_WINDOWS, width / WINDOW_PIXELS));
        return new GridSpec(viewport, metric, bands, depth, window, zone, bandsThatFit, windowsThatFit);
    }
}
