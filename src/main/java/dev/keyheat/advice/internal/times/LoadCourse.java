package dev.keyheat.advice.internal.times;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.LoadCurve;
import dev.keyheat.advice.internal.evidence.Week;
import dev.keyheat.advice.internal.shapes.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Cuts a load's course into its rises and falls. Brief peaks and gaps in the log are no part of it. */
final class LoadCourse {
    /** Each step of the curve has ten records or more, so a part of this many is good to about a tenth. */
    private static final int STEPS_A_PART = 10;

    private static final int PARTS = 16;
    /** A change by less than this factor hardly shows in the picture. A load that doubles is safely over it. */
    static final double CHANGE = 1.8;
    /** The most and the least of some parts differ by fewer standard deviations than this by chance. */
    private static final double DEVIATIONS = 6;
    /** A load is still at its old level, or already at its new one, within this part of the whole change. */
    private static final double AT_A_LEVEL = 0.1;
    /** A change is sudden if this part of it comes within so many steps on either side of one moment. */
    private static final double AT_ONCE = 0.7;

    private static final int STEPS_AROUND = 3;

    /** A stretch of the log, and its load as accesses a second. */
    record Level(TimeRange time, double rate) {}

    /**
     * A rise or a fall, from the last stretch near one turn of the course to the first near the next, with the rates at those turns unless it is sudden.
     *
     * @param busy the time around its high end in which the load is nearer to that than to the low one
     */
    record Leg(Level from, Level to, boolean sudden, TimeRange busy) {
        boolean rises() {
            return to.rate > from.rate;
        }

        Level low() {
            return rises() ? from : to;
        }

        Level high() {
            return rises() ? to : from;
        }

        TimeRange time() {
            return from.time.span(to.time);
        }
    }

    private final LoadCurve curve;
    private final List<Level> parts;
    /** The variance of a part's rate, over that rate. */
    private final double dispersion;

    private LoadCourse(Evidence evidence, LoadCurve curve, List<Level> parts, long millis) {
        this.curve = curve;
        this.parts = parts;
        dispersion = curve.dispersion(evidence.index(), millis) * 1_000 / (double) millis;
    }

    /** Of the whole load, in time order. */
    static List<Leg> of(Evidence evidence) {
        return of(
                evidence,
                evidence.curve(),
                Dips.of(evidence).stream()
                        .filter(dip -> dip.time().length() * PARTS
                                < 2 * evidence.index().bulk().time().length())
                        .toList());
    }

    /** Of any curve of the log, without some dips. */
    static List<Leg> of(Evidence evidence, LoadCurve fine, List<Block> dips) {
        if (isTooShort(fine)) {
            return List.of();
        }
        LoadCurve curve = fine.coarser(PARTS * STEPS_A_PART);
        List<Level> parts = IntStream.range(0, PARTS)
                .mapToObj(part -> level(curve, curve.steps() * part / PARTS, curve.steps() * (part + 1) / PARTS, dips))
                .flatMap(Optional::stream)
                .toList();
        return new LoadCourse(
                        evidence, curve, parts, curve.time(0, curve.steps()).length() / PARTS)
                .legs(true);
    }

    /** For a load with a rhythm of so many milliseconds, whose peaks would each be a rise and a fall. Each part is whole cycles, and has no burst or dip. */
    static List<Leg> beneathARhythm(Evidence evidence, LoadCurve curve, long cycle) {
        List<TimeRange> departures = new OffBeat(evidence).times();
        double ofACycle = (double) cycle / (double) curve.time(0, 1).length();
        double ofAPart = ofACycle * Math.ceil(curve.steps() / ofACycle / PARTS);
        IntUnaryOperator edge = part -> (int) Math.min(curve.steps(), Math.round(part * ofAPart));
        List<Level> parts = IntStream.range(0, isTooShort(curve) ? 0 : (int) (curve.steps() / ofAPart + AT_A_LEVEL))
                .mapToObj(part -> new Level(
                        curve.time(edge.applyAsInt(part), edge.applyAsInt(part + 1)),
                        curve.rate(curve.mean(edge.applyAsInt(part), edge.applyAsInt(part + 1)))))
                .filter(level -> level.rate > 0 && departures.stream().noneMatch(level.time::overlaps))
                .toList();
        return new LoadCourse(
                        evidence,
                        curve,
                        parts,
                        curve.time(0, edge.applyAsInt(1)).length())
                .legs(false);
    }

    /** The course of the ordinary days alone, without those that have a burst or a dip. */
    static List<Leg> beneathAWeek(Evidence evidence, Week week) {
        List<TimeRange> departures = new OffBeat(evidence).times();
        List<Week.Day> ordinary = week.days().stream()
                .filter(day -> !week.isUnusual(day)
                        && day.load() > 0
                        && departures.stream().noneMatch(day.time()::overlaps))
                .toList();
        int joined = Math.max(1, (ordinary.size() + PARTS - 1) / PARTS);
        List<Level> parts = IntStream.range(0, ordinary.size() / joined)
                .mapToObj(part -> ordinary.subList(part * joined, (part + 1) * joined))
                .map(days -> new Level(
                        days.get(0).time().span(days.get(joined - 1).time()),
                        Sampling.median(days.stream().mapToDouble(Week.Day::load)) * 1_000 / Week.DAY))
                .toList();
        return new LoadCourse(evidence, evidence.curve(), parts, joined * Week.DAY).legs(false);
    }

    /** When the load is high. Where a rise and a fall share a peak, the one knows its start and the other its end. */
    static List<TimeRange> busyTimes(List<Leg> legs) {
        List<TimeRange> times = new ArrayList<>();
        for (Leg leg : legs) {
            int last = times.size() - 1;
            if (last >= 0 && times.get(last).overlaps(leg.busy)) {
                times.set(last, new TimeRange(times.get(last).start(), leg.busy.end()));
            } else {
                times.add(leg.busy);
            }
        }
        return times;
    }

    private static boolean isTooShort(LoadCurve curve) {
        return curve.steps() < PARTS * STEPS_A_PART;
    }

    /** None where half of the steps are in a dip or a gap, or cut short by one. */
    private static Optional<Level> level(LoadCurve curve, int from, int to, List<Block> dips) {
        double[] loads = IntStream.range(from, to)
                .filter(at -> IntStream.rangeClosed(Math.max(0, at - 1), Math.min(curve.steps() - 1, at + 1))
                        .allMatch(near -> curve.load(near) > 0))
                .filter(at -> dips.stream().noneMatch(dip -> dip.time().overlaps(curve.time(at, at + 1))))
                .mapToDouble(curve::load)
                .sorted()
                .toArray();
        if (2 * loads.length <= to - from) {
            return Optional.empty();
        }
        // The middle half leaves brief peaks and dips out.
        double load = Arrays.stream(loads, loads.length / 4, loads.length - loads.length / 4)
                .average()
                .orElseThrow();
        return Optional.of(new Level(curve.time(from, to), curve.rate(load)));
    }

    /** @param mayBeSudden false beneath a rhythm, whose own edges would pass for the moment of a change */
    private List<Leg> legs(boolean mayBeSudden) {
        List<Integer> turns = new ArrayList<>();
        int least = 0;
        int most = 0;
        for (int at = 1; at < parts.size(); at++) {
            if (turns.isEmpty()) {
                least = rate(at) < rate(least) ? at : least;
                most = rate(at) > rate(most) ? at : most;
                if (differ(least, most)) {
                    turns.addAll(List.of(Math.min(least, most), at));
                }
                continue;
            }
            int last = turns.get(turns.size() - 1);
            boolean rising = rate(last) > rate(turns.get(turns.size() - 2));
            if ((rate(at) > rate(last)) == rising) {
                turns.set(turns.size() - 1, at);
            } else if (differ(at, last)) {
                turns.add(at);
            }
        }
        return IntStream.range(1, turns.size())
                .mapToObj(at -> leg(turns.get(at - 1), turns.get(at), mayBeSudden))
                .toList();
    }

    private boolean differ(int one, int other) {
        double high = Math.max(rate(one), rate(other));
        double low = Math.min(rate(one), rate(other));
        return high >= CHANGE * low && high - low > DEVIATIONS * Math.sqrt(dispersion * (high + low));
    }

    /** Between two turns, without the parts that stay at the level of either. */
    private Leg leg(int first, int last, boolean mayBeSudden) {
        IntToDoubleFunction done = at -> (rate(at) - rate(first)) / (rate(last) - rate(first));
        int end = IntStream.rangeClosed(first, last)
                .filter(at -> done.applyAsDouble(at) >= 1 - AT_A_LEVEL)
                .min()
                .orElseThrow();
        int start = IntStream.range(first, end)
                .filter(at -> done.applyAsDouble(at) <= AT_A_LEVEL)
                .max()
                .orElseThrow();
        OptionalLong moment = mayBeSudden ? moment(parts.get(start), parts.get(end)) : OptionalLong.empty();
        boolean rises = rate(last) > rate(first);
        TimeRange busy = above((rate(first) + rate(last)) / 2, rises ? last : first);
        return new Leg(
                new Level(parts.get(start).time, rate(moment.isPresent() ? start : first)),
                new Level(parts.get(end).time, rate(moment.isPresent() ? end : last)),
                moment.isPresent(),
                rises
                        ? new TimeRange(Math.min(moment.orElse(busy.start()), busy.end() - 1), busy.end())
                        : new TimeRange(busy.start(), Math.max(moment.orElse(busy.end()), busy.start() + 1)));
    }

    /** The parts on either side of one that are all above some rate. */
    private TimeRange above(double rate, int around) {
        int from = around;
        while (from > 0 && rate(from - 1) > rate) {
            from--;
        }
        int to = around;
        while (to + 1 < parts.size() && rate(to + 1) > rate) {
            to++;
        }
        return parts.get(from).time.span(parts.get(to).time);
    }

    /** Where the load changes most, if that is most of the change from one level to the other. */
    private OptionalLong moment(Level from, Level to) {
        TimeRange time = from.time.span(to.time);
        IntToDoubleFunction done =
                at -> curve.rate(curve.mean(at, at + STEPS_AROUND) - curve.mean(at - STEPS_AROUND, at))
                        / (to.rate - from.rate);
        return IntStream.rangeClosed(STEPS_AROUND, curve.steps() - STEPS_AROUND)
                .filter(at -> time.contains(curve.time(at, at + 1).start()))
                .boxed()
                .max(Comparator.comparingDouble(done::applyAsDouble))
                .filter(at -> done.applyAsDouble(at) >= AT_ONCE)
                .stream()
                .mapToLong(at -> curve.time(at, at + 1).start())
                .findFirst();
    }

    private double rate(int part) {
        return parts.get(part).rate;
    }
}
