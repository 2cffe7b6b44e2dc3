/** The import view, in which a user corrects how a log is read, and the memory of those corrections. */
@NullMarked
package dev.keyheat.ui.importing;

import org.jspecify.annotations.NullMarked;
