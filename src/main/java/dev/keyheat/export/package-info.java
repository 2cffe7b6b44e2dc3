/** Writes logs, grids, pictures and reports as files. */
@NullMarked
package dev.keyheat.export;

import org.jspecify.annotations.NullMarked;
