/** Saving or copying a picture. */
@NullMarked
package dev.keyheat.ui.export;

import org.jspecify.annotations.NullMarked;
