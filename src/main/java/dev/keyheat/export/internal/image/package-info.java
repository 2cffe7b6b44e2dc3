/** The Java2D side of painting, which needs no display. */
@NullMarked
package dev.keyheat.export.internal.image;

import org.jspecify.annotations.NullMarked;
