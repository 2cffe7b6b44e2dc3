package dev.keyheat.advice.internal.evidence;

import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Tally;

/**
 * The accesses of some area beside those that they are compared with.
 *
 * @param usual those of the same keys at other times, if there are enough, and else the rest of the log
 * @param overTime whether {@code usual} is of the same keys
 * @param share its part of all accesses while it lasts
 * @param rise its rate as a multiple of the usual one, beyond any rise of the table's other keys; 1 if it never pauses
 */
public record Measurement(Tally inside, Tally usual, boolean overTime, double share, double rise) {
    /** Fewer records at other times are no baseline. */
    private static final int LEAST_RECORDS = 50;

    static Measurement of(Area area, Tally.Split split, Tally whole, RunningLoad load) {
        boolean overTime = split.otherTimes().records() >= LEAST_RECORDS;
        double meanwhile = area.times().stream().mapToDouble(load::during).sum();
        double inside = split.inside().accesses();
        Tally usual = overTime ? split.otherTimes() : whole.without(split.inside());
        double millis = TimeRanges.length(area.times());
        double longer = ((double) load.length() - millis) / millis;
        double othersElsewhen =
                whole.accesses() - meanwhile - split.otherTimes().accesses();
        // Where the area is most of the load, the few other keys tell nothing of the time of day.
        double ofOthers = 2 * inside < meanwhile ? longer * (meanwhile - inside) / Math.max(1, othersElsewhen) : 1;
        return new Measurement(
                split.inside(),
                usual,
                overTime,
                Math.min(1, inside / Math.max(1, meanwhile)),
                longer > 0 ? longer * inside / usual.accesses() / Math.max(1, ofOthers) : 1);
    }
}
