/**
 * Encodes each access as a row of bytes that sorts in the index's order, and counts each table's totals on the way.
 * Start at {@link RowCollector}.
 */
@NullMarked
package dev.keyheat.index.internal.rows;

import org.jspecify.annotations.NullMarked;
