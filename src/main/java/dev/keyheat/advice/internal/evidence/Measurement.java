package dev.keyheat.advice.internal.evidence;

import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Tally;

/**
 * The accesses of some area beside those that they are compared with.
 *
 * @param usual those of the same keys at other times, if there are enough, and else the rest of the log
 * @param overTime whether {@code usual} is of the same keys
 * @param share its part of all accesses while it lasts
 */
public record Measurement(Tally inside, Tally usual, boolean overTime, double share) {
    /** Fewer records at other times are no baseline. */
    private static final int LEAST_RECORDS = 50;

    static Measurement of(Area area, Tally.Split split, Tally whole, RunningLoad load) {
        boolean overTime = split.otherTimes().records() >= LEAST_RECORDS;
        double meanwhile = area.times().stream().mapToDouble(load::during).sum();
        return new Measurement(
                split.inside(),
                overTime ? split.otherTimes() : whole.without(split.inside()),
                overTime,
                Math.min(1, split.inside().accesses() / Math.max(1, meanwhile)));
    }
}
