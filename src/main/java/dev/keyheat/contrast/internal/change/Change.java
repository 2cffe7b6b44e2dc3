package dev.keyheat.contrast.internal.change;

import dev.keyheat.contrast.Standout;
import dev.keyheat.index.internal.Extent;
import dev.keyheat.schema.internal.model.RowType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way in which some keys behave differently.
 *
 * @param rowType null for the whole table
 * @param keys the first and the last of the logged keys, on the side where the figure is higher
 * @param steadyKeys the same with an asterisk for each field that moves on; null if none does
 * @param before a rate a second, a mean latency in milliseconds, a mean size in bytes, or the share of accesses that fail
 * @param beforeRate the accesses a second to those keys
 * @param size the part of the traffic that it affects, by which changes of any measure are ranked
 */
public record Change(
        Measure measure,
        Reach reach,
        @Nullable RowType rowType,
        Extent.Keys keys,
        Extent.@Nullable Keys steadyKeys,
        double before,
        double after,
        double beforeRate,
        double afterRate,
        double size,
        List<Standout> standsOut) {
    /** What changed. */
    public enum Measure {
        RATE,
        /** The rate of reads and scans alone. */
        READS,
        /** The rate of writes and deletes alone. */
        WRITES,
        LATENCY,
        /** The mean bytes of a point read. */
        READ_SIZE,
        WRITE_SIZE,
        FAILURES;

        boolean namesItsOperation() {
            return isOfOneSide() || this == READ_SIZE || this == WRITE_SIZE;
        }

        boolean isOfOneSide() {
            return this == READS || this == WRITES;
        }
    }

    /** Which keys it holds for. */
    public enum Reach {
        RANGE,
        ALL,
        /** The row type or the table, but for ranges that have changes of their own. */
        THE_REST
    }

    public boolean rose() {
        return after > before;
    }
}
