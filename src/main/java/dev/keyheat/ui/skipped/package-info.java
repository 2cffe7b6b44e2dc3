/** The lines of the open log that could not be read. */
@NullMarked
package dev.keyheat.ui.skipped;

import org.jspecify.annotations.NullMarked;
