package dev.keyheat.advice;

import dev.keyheat.access.Figures;
import org.jspecify.annotations.Nullable;

/** What one kind of read costs under the logged key and under a new one. Null is what the log cannot tell. */
public record ReadCost(
        Query query, @Nullable Cost before, @Nullable Cost after) {
    /**
     * The mean over the reads that were tried.
     *
     * @param requests one for each contiguous run of the wanted rows
     * @param rowsCrossed of the logged keys, so a lower bound
     */
    public record Cost(double requests, double rowsCrossed) {}

    public boolean isKnown() {
        return before != null || after != null;
    }

    /** {@code 1 request, 240 rows}, or {@code unknown}. */
    public static String describe(@Nullable Cost cost) {
        return cost == null
                ? "unknown"
                : Figures.counted(Math.round(cost.requests), "request") + ", "
                        + Figures.counted(Math.round(cost.rowsCrossed), "row");
    }
}
