/**
 * Accesses sorted by key in primitive columns, with exact answers for any key range and time range. {@link Log} reads
 * a source once, and gives an {@link AccessIndex} for each of its tables.
 *
 * <ol>
 *   <li><b>Take in.</b> {@link FilteredSource} applies a {@link LogFilter}, and {@link Preview} shows a sample
 *       meanwhile. {@link Intake} turns each access into a {@link Row}: bytes that sort as the index does, from a
 *       {@link SortableKey} to the {@link Extras}. {@link TableRows} keeps each table's {@link Totals} and
 *       {@link ColumnNames}.
 *   <li><b>Sort.</b> {@link RowSorter} gives each thread a {@link RowBuffer}. When that is full, {@link RowSort} orders
 *       it and it is stored as a {@link Run}. {@link RunMerge} reads many runs as one.
 *   <li><b>Build.</b> {@link ColumnsBuilder} merges the {@link KeyParts} of a table side by side into {@link Columns}:
 *       a {@link Column} for each kind of number, and {@link ByteStrings} for the keys and the extras. Runs and byte
 *       strings share {@link FrontCoding}.
 *   <li><b>Ask.</b> A {@link Region} is a {@link KeyRange} over some time. {@link Batch} walks one quickly,
 *       {@link Summary} adds it up, and {@link Breakdown} splits it along the {@link PrefixTree}. {@link TimeOrder}
 *       sorts a whole index again by time.
 * </ol>
 *
 * <p>Runs, columns and {@link Scratch} arrays lie in a {@link Storage}, which hands out {@link Slab}s from the heap
 * while the shared {@link Budget} lasts, and from a {@link SpillFile} after that.
 */
@NullMarked
package dev.keyheat.index;

import org.jspecify.annotations.NullMarked;
