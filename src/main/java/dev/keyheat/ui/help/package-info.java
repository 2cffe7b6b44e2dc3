/** The list of keys, and what this app is. */
@NullMarked
package dev.keyheat.ui.help;

import org.jspecify.annotations.NullMarked;
