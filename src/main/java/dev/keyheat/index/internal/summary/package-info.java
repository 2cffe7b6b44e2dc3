/**
 * Figures that are counted from the columns: a region's keys, operations and latencies, and a log's main time range.
 */
@NullMarked
package dev.keyheat.index.internal.summary;

import org.jspecify.annotations.NullMarked;
