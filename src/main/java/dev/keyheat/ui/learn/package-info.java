/** The Learn pages: a pack's home, its lessons and its practice rounds. All of them work from a keyboard or a clicker. */
@NullMarked
package dev.keyheat.ui.learn;

import org.jspecify.annotations.NullMarked;
