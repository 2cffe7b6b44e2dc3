/** Choosing and changing a scenario, and the table that it would fill. */
@NullMarked
package dev.keyheat.ui.simulate;

import org.jspecify.annotations.NullMarked;
