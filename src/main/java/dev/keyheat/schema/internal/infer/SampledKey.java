package dev.keyheat.schema.internal.infer;

import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.Span;
import org.jspecify.annotations.Nullable;

/**
 * One key of a {@link KeySample}.
 *
 * @param text a character for each byte
 * @param born when the log first has it
 * @param last when the log last has it
 * @param written whether its first access is a write, which is then likely what made the row
 */
public record SampledKey(int rank, RowKey key, String text, long born, long last, int records, boolean written) {
    /** A key that starts this many scans and nothing else is taken for a scan's bound, and no row. */
    private static final int RECORDS_SEARCHED = 64;

    /** Null for a key that only starts scans, unless such keys are wanted. */
    static @Nullable SampledKey at(AccessIndex index, AccessIndex.Reader reader, int rank, boolean takesScans) {
        int first = index.firstRecord(rank);
        int end = index.firstRecord(rank + 1);
        int point = first;
        while (!takesScans && index.operation(point) == Operation.SCAN) {
            if (++point == Math.min(end, first + RECORDS_SEARCHED)) {
                return null;
            }
        }
        RowKey key = reader.key(rank);
        return new SampledKey(
                rank,
                key,
                Span.characters(key),
                index.time(point),
                index.time(end - 1),
                end - first,
                index.operation(point) == Operation.WRITE);
    }
}
