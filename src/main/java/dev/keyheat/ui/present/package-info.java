/** Presentation mode, and the theatre that plays key designs through time for a room. */
@NullMarked
package dev.keyheat.ui.present;

import org.jspecify.annotations.NullMarked;
