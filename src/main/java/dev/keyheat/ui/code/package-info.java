/** The dialog that gives a key template as source code. */
@NullMarked
package dev.keyheat.ui.code;

import org.jspecify.annotations.NullMarked;
