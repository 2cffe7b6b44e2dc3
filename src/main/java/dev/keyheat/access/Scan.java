package dev.keyheat.access;

import org.jspecify.annotations.Nullable;

/**
 * What a log says about a scan beyond its start key. The scan runs until its end key or its limit, whichever comes
 * first, and with neither to the end of the table.
 *
 * @param endKey the first key past the range, or null if it is open-ended
 * @param limit the most rows asked for, or {@link Access#UNKNOWN}
 * @param rowsReturned the rows that came back, or {@link Access#UNKNOWN}
 * @param filter the filter as logged, or empty
 */
public record Scan(@Nullable RowKey endKey, long limit, long rowsReturned, String filter) {}
