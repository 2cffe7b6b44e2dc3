/** A table's template seen one row type at a time, as the key designer edits it and the findings list it. */
@NullMarked
package dev.keyheat.rekey.internal.design;

import org.jspecify.annotations.NullMarked;
