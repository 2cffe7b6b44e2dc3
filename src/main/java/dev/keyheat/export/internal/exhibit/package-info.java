/** Painters for the parts of a lesson's picture: keys, rows, reads and heatmaps. */
@NullMarked
package dev.keyheat.export.internal.exhibit;

import org.jspecify.annotations.NullMarked;
