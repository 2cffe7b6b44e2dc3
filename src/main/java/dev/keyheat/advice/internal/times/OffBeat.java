package dev.keyheat.advice.internal.times;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.LoadCurve;
import dev.keyheat.advice.internal.evidence.Rhythm;
import dev.keyheat.advice.internal.evidence.Week;
import dev.keyheat.advice.internal.shapes.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the bursts and dips of a load that has a rhythm. Each cycle of that rises and falls, so a moment is compared with the
 * same moment of the cycles around it.
 */
final class OffBeat {
    /** The cycles of one rhythm differ by less than this factor. */
    private static final double DEPARTS = 2;

    /** The cycles around a moment are those within this part of the log on either side, so that a burst is in few of them. */
    private static final double REACH = 0.25;

    /** A peak may come early or late by one part in this many of its cycle. */
    private static final int SLACK = 8;

    /** Fewer cycles than this may be uneven, unless they are days, so a peak may come anywhere in them. */
    private static final int CYCLES_OF_A_BEAT = 6;

    /** A load under this part of the mean is dark in the picture, so nothing that happens beneath it shows. */
    private static final double VISIBLE = 0.5;

    /** A usual load counts as this part of the mean more than it is, so that a few accesses where none are usual are no burst. */
    private static final double FLOOR = 0.1;

    /** A job on each Sunday is on half of a weekend's days, and must not pass for their median. */
    private static final double UNDER_HALF = 0.49;

    private static final int ABOVE = 1;
    private static final int UNDER = -1;

    /** A stretch that departs from the rhythm, and the rate that was to be expected in it. */
    private record Departure(TimeRange time, double expected) {}

    private final Evidence evidence;
    private final LoadCurve curve;
    private final double meanLoad;

    /** The steps that the load is averaged over. */
    private final int width;

    /** The steps of as many whole cycles as keep one average clear of the next. */
    private final double stride;

    /** The steps by which a peak may be early or late. */
    private final int slack;

    /** For each step, the mean load from it on. */
    private final double[] means;

    /** For each step, the factor of the day of the week that it starts on.  */
    private final double[] dayFactors;

    OffBeat(Evidence evidence) {
        this.evidence = evidence;
        curve = evidence.curve();
        meanLoad = curve.mean(0, curve.steps());
        width = (curve.steps() + Burst.STEPS - 1) / Burst.STEPS;
        long millis = evidence.rhythm().map(Rhythm::length).orElse(Week.DAY);
        double cycle = (double) millis / (double) curve.time(0, 1).length();
        stride = cycle * Math.ceil(2 * width / cycle);
        boolean punctual = millis == Week.DAY || curve.steps() >= CYCLES_OF_A_BEAT * cycle;
        slack = (int) Math.ceil(stride / (punctual ? SLACK : 2));
        means = IntStream.rangeClosed(0, curve.steps() - width)
                .mapToDouble(at -> curve.mean(at, at + width))
                .toArray();
        dayFactors = IntStream.rangeClosed(0, curve.steps())
                .mapToDouble(at -> evidence.week()
                        .map(week -> week.factorAt(curve.time(at, at + 1).start()))
                        .orElse(1.0))
                .toArray();
    }

    List<Rise> rises() {
        return departures(ABOVE, DEPARTS).stream()
                .map(high -> new Rise(
                        high.time,
                        high.expected,
                        curve.rate(high.time),
                        Burst.stall(curve, curve.stepAt(high.time.start()), high.expected / curve.rate(1))))
                .toList();
    }

    /** One that lasts to either end of the log is a trend, or a dark block. */
    List<Block> dips() {
        TimeRange inner = curve.time(width, curve.steps() - width);
        return departures(UNDER, 1 / DEPARTS).stream()
                .filter(low -> inner.covers(low.time))
                .map(low -> new Block(
                        evidence.index().whole().keys(),
                        List.of(low.time),
                        curve.rate(curve.median(curve.stepAt(low.time.start()), curve.stepAt(low.time.end())))
                                / low.expected))
                .toList();
    }

    /** The times of both. */
    List<TimeRange> times() {
        return Stream.concat(dips().stream().map(Block::time), rises().stream().map(Rise::time))
                .toList();
    }

    private List<Departure> departures(int side, double factor) {
        double[] explained = expected(means, side, slack);
        double[] usual = expected(
                IntStream.range(0, means.length).mapToDouble(curve::load).toArray(), side, 0);
        double dispersion =
                curve.dispersion(evidence.index(), curve.time(0, width).length());
        IntPredicate departs = at -> {
            double higher = Math.max(means[at], explained[at]);
            return side * (means[at] - factor * explained[at]) >= 0
                    && higher >= VISIBLE * meanLoad
                    && Math.abs(means[at] - explained[at]) >= Burst.DEVIATIONS * Math.sqrt(higher * dispersion / width);
        };
        List<Departure> found = new ArrayList<>();
        for (int at = 0; at < means.length; at++) {
            if (departs.test(at)) {
                int end = IntStream.range(at, means.length)
                        .filter(departs.negate())
                        .findFirst()
                        .orElse(means.length);
                Departure departure = around(at, end - 1 + width, side, usual);
                found.add(departure);
                at = Math.max(end, curve.stepAt(departure.time.end())) + width;
            }
        }
        return found;
    }

    /**
     * The whole of a departure, from some steps in which it is plain. Averages blur its edges, so those come from single steps:
     * it goes on while they depart half as far as its height does, or less where less is usual.
     */
    private Departure around(int from, int to, int side, double[] usual) {
        IntToDoubleFunction usualAt = at -> usual[Math.min(at, usual.length - 1)];
        IntToDoubleFunction excess = at -> side * (curve.load(at) - usualAt.applyAsDouble(at));
        int furthest = IntStream.range(from, to)
                .boxed()
                .max(Comparator.comparingDouble(excess::applyAsDouble))
                .orElseThrow();
        IntToDoubleFunction scale = at -> usualAt.applyAsDouble(at) + FLOOR * meanLoad;
        IntToDoubleFunction gain = at -> excess.applyAsDouble(at)
                - excess.applyAsDouble(furthest)
                        / 2
                        * Math.min(1, scale.applyAsDouble(at) / scale.applyAsDouble(furthest));
        int first = bestEnd(furthest, -1, gain);
        int last = bestEnd(furthest, 1, gain);
        return new Departure(
                curve.time(first, last + 1),
                curve.rate(IntStream.rangeClosed(first, last)
                        .mapToDouble(usualAt)
                        .average()
                        .orElseThrow()));
    }

    /** The step up to which the gains from one step on, in one direction, add up to most. */
    private int bestEnd(int start, int direction, IntToDoubleFunction gain) {
        int best = start;
        double sum = 0;
        for (int at = start + direction;
                at >= 0 && at < curve.steps() && Math.abs(at - best) < stride / 2;
                at += direction) {
            sum += gain.applyAsDouble(at);
            if (sum > 0) {
                best = at;
                sum = 0;
            }
        }
        return best;
    }

    /**
     * For each step, the most or the least that other cycles have within some steps of it. Of those before and those after, the
     * ones that explain more count, since a load that changes and stays so is a trend.
     */
    private double[] expected(double[] loads, int side, int reach) {
        double[] extremes = IntStream.range(0, loads.length)
                .mapToDouble(at -> Arrays.stream(loads, Math.max(0, at - reach), Math.min(loads.length, at + reach + 1))
                        .map(load -> side * load)
                        .max()
                        .orElseThrow())
                .toArray();
        return IntStream.range(0, loads.length)
                .mapToDouble(at -> side
                        * DoubleStream.of(-stride, stride)
                                .flatMap(step -> medianOfCycles(extremes, at, step).stream())
                                .max()
                                .orElse(extremes[at]))
                .toArray();
    }

    /** Only those cycles count that are on the same sort of day. */
    private OptionalDouble medianOfCycles(double[] values, int at, double step) {
        int[] alike = DoubleStream.iterate(
                        at + step, other -> other >= 0 && other < values.length, other -> other + step)
                .mapToInt(other -> (int) other)
                .filter(other -> areOnLikeDays(at, other))
                .toArray();
        long near = Arrays.stream(alike)
                .filter(other -> Math.abs(other - at) <= REACH * values.length)
                .count();
        double part = dayFactors[at] != 1 && dayFactors[at + width] != 1 ? UNDER_HALF : 0.5;
        return alike.length == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of(Sampling.quantile(
                        Arrays.stream(alike).limit(Math.max(2, near)).mapToDouble(other -> values[other]), part));
    }

    /** An average may start on one day and end on the next. */
    private boolean areOnLikeDays(int one, int other) {
        return Week.areAlike(dayFactors[one], dayFactors[other])
                && Week.areAlike(dayFactors[one + width], dayFactors[other + width]);
    }
}
