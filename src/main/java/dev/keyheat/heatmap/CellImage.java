package dev.keyheat.heatmap;

import dev.keyheat.heatmap.internal.colour.Colouring;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A grid's cells as colours, to be drawn at any size. Where cells share a pixel the hottest shows, so none vanishes. */
public final class CellImage {
    private final int columns;
    private final int rows;
    private final byte[] levels;

    private final int[] colours = new int[Colouring.LEVELS];

    CellImage(Grid grid, Colouring colouring) {
        Arrays.setAll(colours, colouring::colourOf);
        columns = grid.windows().count();
        rows = grid.bands().count();
        levels = new byte[rows * columns];
        for (int band = 0; band < rows; band++) {
            for (int window = 0; window < columns; window++) {
                levels[band * columns + window] = (byte) colouring.level(band, window);
            }
        }
    }

    /** Writes {@code width} by {@code height} ARGB pixels, with rows {@code stride} apart, from {@code offset} on. */
    public void paint(int[] pixels, int offset, int stride, int width, int height) {
        int[] hottest = new int[columns];
        int[] lefts =
                IntStream.range(0, width).map(x -> first(x, width, columns)).toArray();
        for (int y = 0; y < height; y++) {
            int start = offset + y * stride;
            int top = first(y, height, rows);
            int bottom = end(y, height, rows);
            if (y > 0 && top == first(y - 1, height, rows) && bottom == end(y - 1, height, rows)) {
                System.arraycopy(pixels, start - stride, pixels, start, width);
                continue;
            }
            findHottest(top, bottom, hottest);
            paintLine(hottest, lefts, pixels, start);
        }
    }

    /** The highest level in each column of some rows. */
    private void findHottest(int top, int bottom, int[] hottest) {
        Arrays.fill(hottest, 0);
        for (int row = top; row < bottom; row++) {
            for (int column = 0; column < columns; column++) {
                hottest[column] = Math.max(hottest[column], levels[row * columns + column] & 0xFF);
            }
        }
    }

    /** A pixel shows its own column, and any more before the next pixel's. */
    private void paintLine(int[] hottest, int[] lefts, int[] pixels, int start) {
        for (int x = 0; x < lefts.length; x++) {
            int level = hottest[lefts[x]];
            if (columns > lefts.length) {
                for (int column = lefts[x] + 1; column < (x + 1 < lefts.length ? lefts[x + 1] : columns); column++) {
                    level = Math.max(level, hottest[column]);
                }
            }
            pixels[start + x] = colours[level];
        }
    }

    /** The first cell under a pixel: the one under its centre, unless cells are smaller than pixels. */
    private static int first(int pixel, int pixels, int cells) {
        return (int) (cells > pixels ? (long) pixel * cells / pixels : (2L * pixel + 1) * cells / (2L * pixels));
    }

    private static int end(int pixel, int pixels, int cells) {
        return cells > pixels ? first(pixel + 1, pixels, cells) : first(pixel, pixels, cells) + 1;
    }
}
