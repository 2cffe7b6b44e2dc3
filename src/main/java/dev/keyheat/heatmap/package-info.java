/**
 * Turns a viewport and a metric into a grid of cells, colours it, and lays out and paints it with its axes and legend.
 * Painting goes through {@link dev.keyheat.heatmap.Surface}, so the window and a PNG show the same picture.
 */
@NullMarked
package dev.keyheat.heatmap;

import org.jspecify.annotations.NullMarked;
