/** Turns one table's sorted rows into packed columns, and reads records back from them. Start at {@link Columns}. */
@NullMarked
package dev.keyheat.index.internal.columns;

import org.jspecify.annotations.NullMarked;
