/** The pane that gives the figures of whatever is selected. */
@NullMarked
package dev.keyheat.ui.selection;

import org.jspecify.annotations.NullMarked;
