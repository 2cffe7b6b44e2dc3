/** Keyheat's entry point, which chooses between the window and the command line. */
@NullMarked
package dev.keyheat;

import org.jspecify.annotations.NullMarked;
