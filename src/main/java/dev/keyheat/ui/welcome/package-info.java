/** The first view: open a log, a recent file or a sample. */
@NullMarked
package dev.keyheat.ui.welcome;

import org.jspecify.annotations.NullMarked;
