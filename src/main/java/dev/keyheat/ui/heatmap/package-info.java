/** The interactive heatmap, its toolbar and its breadcrumb. */
@NullMarked
package dev.keyheat.ui.heatmap;

import org.jspecify.annotations.NullMarked;
