package dev.keyheat.advice.internal.evidence;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.Region;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A figure of some area that keeps rising, or falling, for as long as the area lasts, as it is in the first and the last quarter. */
public record Trend(double first, double last) {

    public static final int PARTS = 4;

    /** Each quarter has this many times the one before, which no single step and no chance gives, and the last twice the first. */
    private static final double EACH_RISE = 1.1;

    private static final double WHOLE_RISE = 2;

    /** A mean of fewer records than this is too rough to compare. */
    private static final int LEAST_RECORDS = 100;

    /** Each of some rows is first used a little later than the other. */
    private static final double NEARLY_ALL = 0.95;

    /** None for an area that comes and goes. */
    public static Optional<Trend> of(Evidence evidence, Area area, Function<Tally, OptionalDouble> figure) {
        return isUnbroken(area) ? of(part -> figureOf(evidence, area, part, figure)) : Optional.empty();
    }

    /** The median of a figure over the quarters; 0 for an area that comes and goes. */
    public static double middling(Evidence evidence, Area area, Function<Tally, OptionalDouble> figure) {
        return Sampling.median(IntStream.range(0, isUnbroken(area) ? PARTS : 0)
                .mapToDouble(part -> figureOf(evidence, area, part, figure)));
    }

    private static boolean isUnbroken(Area area) {
        return area.times().size() == 1
                && area.strips().stream()
                        .allMatch(strip ->
                                TimeRanges.length(strip.times()) >= NEARLY_ALL * TimeRanges.length(area.times()));
    }

    /** From the figure of each quarter, counted from 0. */
    public static Optional<Trend> of(IntToDoubleFunction ofQuarter) {
        // A figure may take a pass over many records, so none is asked for once a quarter has failed to rise.
        double first = ofQuarter.applyAsDouble(0);
        double last = first;
        for (int part = 1; part < PARTS; part++) {
            double before = last;
            last = before > 0 ? ofQuarter.applyAsDouble(part) : 0;
            if (last <= EACH_RISE * before) {
                return Optional.empty();
            }
        }
        return last >= WHOLE_RISE * first ? Optional.of(new Trend(first, last)) : Optional.empty();
    }

    /** The same for a figure of some region that keeps falling. */
    public static Optional<Trend> falling(Region region, ToDoubleFunction<Area> figure) {
        return of(part -> figure.applyAsDouble(
                        Area.of(List.of(new Region(region.keys(), part(region.time(), PARTS - 1 - part))))))
                .map(backwards -> new Trend(/* first= */ backwards.last, /* last= */ backwards.first));
    }

    private static double figureOf(Evidence evidence, Area area, int part, Function<Tally, OptionalDouble> figure) {
        TimeRange time = part(area.times().get(0), part);
        Tally tally = evidence.measure(Area.of(area.strips().stream()
                        .map(strip -> new Region(strip.keys(), time))
                        .toList()))
                .inside();
        return tally.records() < LEAST_RECORDS ? 0 : figure.apply(tally).orElse(0);
    }

    /** One quarter of a time, counted from 0. */
    public static TimeRange part(TimeRange time, int part) {
        long length = Math.max(1, time.length() / PARTS);
        return new TimeRange(time.start() + part * length, time.start() + (part + 1) * length);
    }
}
