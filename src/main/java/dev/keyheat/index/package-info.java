/**
 * Accesses sorted by key in primitive columns, with exact answers for any key range and time range. {@link Log} reads
 * a source once, and gives an {@link AccessIndex} for each of its tables.
 *
 * <p>A {@link Region} is a {@link KeyRange} over some time. {@link Batch} walks one quickly, {@link Summary} adds it
 * up, and {@link Breakdown} splits it along the {@link PrefixTree}.
 *
 * <p>The work is done under {@code internal}, where an access passes through {@code input}, {@code rows}, {@code sort}
 * and {@code columns} in that order. {@code storage} holds their bytes, and {@code summary} counts.
 */
@NullMarked
package dev.keyheat.index;

import org.jspecify.annotations.NullMarked;
