package dev.keyheat.ingest;

import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Role;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.SkippedLines;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The start of a log as it stands and as it would be read, for a user to check and correct.
 *
 * @param format the name of the format; empty if none was recognised
 * @param columns those that a user can choose among; none if the format fixes them
 * @param rows the first records under those columns, or else the first lines, each as one cell
 * @param result the first accesses; none if there is a problem
 * @param problem why the log cannot be read with these options, perhaps an {@link AmbiguousLogException}
 */
public record LogPreview(
        String format,
        List<Column> columns,
        List<List<String>> rows,
        Set<ReadOption> applicable,
        Result result,
        Optional<KeyheatException> problem) {

    /**
     * A column, and what it was taken to be.
     *
     * @param optionValue what an option such as {@link ReadOption#KEY_COLUMN} calls it
     */
    public record Column(String name, String optionValue, List<Role> roles) {}

    /** What came of reading the first records. */
    public record Result(Clock clock, List<Row> accesses, SkippedLines skipped, List<String> warnings) {}

    /**
     * An {@link Access} that can be kept.
     *
     * @param status its value in the status column, or empty
     */
    public record Row(
            long time,
            RowKey key,
            Operation operation,
            long count,
            long bytes,
            long latencyMicros,
            String table,
            String status,
            boolean failed) {
        /** One with no status. */
        public Row(
                long time, RowKey key, Operation operation, long count, long bytes, long latencyMicros, String table) {
            this(time, key, operation, count, bytes, latencyMicros, table, "", false);
        }
    }
}
