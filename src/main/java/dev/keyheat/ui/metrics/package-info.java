/** All metrics at once, as small linked maps. */
@NullMarked
package dev.keyheat.ui.metrics;

import org.jspecify.annotations.NullMarked;
