package dev.keyheat.advice.internal.evidence;

import dev.keyheat.access.TimeRange;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.Region;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** A figure of some area that keeps rising for as long as the area lasts, as it is in the first and the last quarter. */
public record Trend(double first, double last) {

    private static final int PARTS = 4;

    /** Each quarter has this many times the one before, which no single step and no chance gives, and the last twice the first. */
    private static final double EACH_RISE = 1.1;

    private static final double WHOLE_RISE = 2;

    /** A mean of fewer records than this is too rough to compare. */
    private static final int LEAST_RECORDS = 100;

    /** None for an area that comes and goes. */
    public static Optional<Trend> of(Evidence evidence, Area area, Function<Tally, OptionalDouble> figure) {
        if (area.times().size() > 1
                || area.strips().stream().anyMatch(strip -> !strip.times().equals(area.times()))) {
            return Optional.empty();
        }
        double[] figures = new double[PARTS];
        for (int part = 0; part < PARTS; part++) {
            TimeRange time = part(area.times().get(0), part);
            Tally tally = evidence.measure(Area.of(area.strips().stream()
                            .map(strip -> new Region(strip.keys(), time))
                            .toList()))
                    .inside();
            figures[part] = figure.apply(tally).orElse(0);
            if (tally.records() < LEAST_RECORDS || figures[part] <= (part == 0 ? 0 : EACH_RISE * figures[part - 1])) {
                return Optional.empty();
            }
        }
        return Optional.of(new Trend(figures[0], figures[PARTS - 1]))
                .filter(trend -> trend.last >= WHOLE_RISE * trend.first);
    }

    private static TimeRange part(TimeRange time, int part) {
        long length = Math.max(1, time.length() / PARTS);
        return new TimeRange(time.start() + part * length, time.start() + (part + 1) * length);
    }
}
