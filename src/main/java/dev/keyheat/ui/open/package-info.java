/** Opening files, and showing a load while it lasts. */
@NullMarked
package dev.keyheat.ui.open;

import org.jspecify.annotations.NullMarked;
