package dev.keyheat.advice;

import dev.keyheat.contrast.Standout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How much of a log a finding is about, and what is different there.
 *
 * @param share its part of all accesses while it lasts
 * @param ongoing whether it lasts to the log's end, or keeps coming back up to then
 * @param latency the mean in milliseconds; null if the log has none
 * @param failures the part of the accesses that fail; null if the log has no status
 * @param standsOut who first, and then what happened
 */
public record Impact(
        double share,
        boolean ongoing,
        @Nullable Change latency,
        @Nullable Change failures,
        List<Standout> standsOut) {
    /**
     * A figure inside a finding, and what it is compared with.
     *
     * @param overTime whether {@code usual} is that of the same keys at other times, and not of the rest of the log
     */
    public record Change(double inside, double usual, boolean overTime) {}

    public Impact {
        standsOut = List.copyOf(standsOut);
    }
}
