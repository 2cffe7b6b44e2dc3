package dev.keyheat.index;

import org.jspecify.annotations.Nullable;

/**
 * All that an index stores.
 *
 * @param firstRecord by rank, and one more for the end; null where each key has one record
 * @param marks by record: the code of its operation, and {@link #STARTS_KEY}
 * @param extras by record; null where no record has a scan or a further column
 * @param crossed by record: how many logged keys it crosses
 */
record Columns(
        Storage storage,
        ByteStrings keys,
        @Nullable Column firstRecord,
        Column time,
        Column marks,
        Column count,
        Column bytes,
        Column latency,
        @Nullable ByteStrings extras,
        Column crossed) {
    static final int STARTS_KEY = 4;
    static final int OPERATION_MASK = STARTS_KEY - 1;
}
