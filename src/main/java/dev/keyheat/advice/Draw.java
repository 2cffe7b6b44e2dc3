package dev.keyheat.advice;

import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import java.util.List;
import java.util.Map;

/** One record of a {@link Sample}, decoded. */
record Draw(
        int rank,
        int record,
        long time,
        Operation operation,
        RowKey key,
        List<RowKey> segments,
        Map<String, RowKey> columns) {}
