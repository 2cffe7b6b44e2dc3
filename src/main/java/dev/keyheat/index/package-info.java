/** Accesses sorted by key in primitive columns, with exact answers for any key range and time range. */
@NullMarked
package dev.keyheat.index;

import org.jspecify.annotations.NullMarked;
