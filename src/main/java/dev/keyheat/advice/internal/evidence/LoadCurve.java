package dev.keyheat.advice.internal.evidence;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.sample.Batching;
import dev.keyheat.advice.internal.sample.SampledRecord;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** The load of a log, or of some of its keys, over time, in equal steps. It has none where line order is the clock. */
public final class LoadCurve {
    private static final int MOST_STEPS = 2_000;
    private static final int LEAST_RECORDS_A_STEP = 10;

    /** The keys are cut into so many slices of equal load, to see which of them a rise is in. */
    private static final int SLICES = 32;

    /** A slice may have so many more sampled records than expected with no rise in it. */
    private static final int DRAWS_BY_CHANCE = 2;

    /** Bursts leave at least this part of the steps alone, and have over that many times the load of any of those. */
    private static final double BELOW_ANY_BURST = 0.85;

    private static final double OVER_THE_PEAKS = 2;

    /** Three in four squares of a standard normal value lie under this one. */
    private static final double UPPER_QUARTILE = 0.75;

    private static final double SQUARE_AT_THE_QUARTILE = 1.32;

    private final long start;
    private final long step;
    private final double[] loads;

    private LoadCurve(long start, long step, double[] loads) {
        this.start = start;
        this.step = step;
        this.loads = loads;
    }

    static LoadCurve of(AccessIndex index, int records, RunningLoad load) {
        return of(index, index.bulk().time(), records / LEAST_RECORDS_A_STEP, load);
    }

    static LoadCurve of(AccessIndex index, TimeRange time, long mostSteps, RunningLoad load) {
        long unit = Math.max(1_000, index.clockStep());
        long most = Math.max(1, Math.min(MOST_STEPS, mostSteps));
        long step = unit * (1 + time.length() / unit / most);
        // The last step is cut short by the log's end, so it is left out.
        double[] loads = new double[index.info().clock().hasRates() ? (int) (time.length() / step) : 0];
        Arrays.setAll(
                loads, at -> load.during(new TimeRange(time.start() + at * step, time.start() + (at + 1) * step)));
        return new LoadCurve(time.start(), step, loads);
    }

    public int steps() {
        return loads.length;
    }

    public double load(int at) {
        return loads[at];
    }

    public double mean(int from, int to) {
        return Arrays.stream(loads, from, to).average().orElse(0);
    }

    public double median(int from, int to) {
        return Sampling.median(Arrays.stream(loads, from, to));
    }

    /** The variance of the load in so many milliseconds over its mean: what weights and batches explain, or what the curve shows if that is more. */
    public double dispersion(AccessIndex index, long millis) {
        return Math.max(roughness(), (double) index.accesses() / index.records() * Batching.weightOf(index, millis));
    }

    public TimeRange time(int from, int to) {
        return new TimeRange(start + from * step, start + to * step);
    }

    /**
     * The variance of a step's load over its mean, going by neighbouring steps and leaving out the edges of shapes. Requests may
     * come together without sharing an entity, as those of one page do.
     */
    public double roughness() {
        return Sampling.quantile(
                        IntStream.range(1, loads.length)
                                .mapToDouble(at -> Math.pow(loads[at] - loads[at - 1], 2)
                                        / Math.max(1, loads[at] + loads[at - 1])),
                        UPPER_QUARTILE)
                / SQUARE_AT_THE_QUARTILE;
    }

    /** A step's load as accesses a second. */
    public double rate(double load) {
        return load * 1_000 / step;
    }

    /** The accesses a second in a time that starts and ends with a step. */
    public double rate(TimeRange time) {
        return rate(mean(stepAt(time.start()), stepAt(time.end())));
    }

    public int stepAt(long time) {
        return (int) Math.min(loads.length, (time - start) / step);
    }

    /** The same curve, cut off at its ordinary peaks if some steps are far above those. One high burst outweighs any rhythm. */
    public LoadCurve withoutBursts() {
        double peak = Sampling.quantile(Arrays.stream(loads), BELOW_ANY_BURST);
        return Arrays.stream(loads).noneMatch(load -> load > OVER_THE_PEAKS * peak)
                ? this
                : new LoadCurve(
                        start,
                        step,
                        Arrays.stream(loads).map(load -> Math.min(load, peak)).toArray());
    }

    /** The same curve with a straight line across each of some times, as if what came then had not. */
    public LoadCurve bridged(List<TimeRange> times) {
        double[] bridged = loads.clone();
        for (TimeRange time : times) {
            int before = Math.max(-1, stepAt(time.start()) - 1);
            int after = Math.max(0, Math.min(loads.length, stepAt(time.end() - 1) + 1));
            if (before >= 0 || after < loads.length) {
                double from = bridged[before >= 0 ? before : after];
                double to = bridged[after < loads.length ? after : before];
                for (int at = before + 1; at < after; at++) {
                    bridged[at] = from + (to - from) * (at - before) / (after - before);
                }
            }
        }
        return new LoadCurve(start, step, bridged);
    }

    /** The steps that start at certain times, one after another. Their own times mean nothing then. */
    LoadCurve only(LongPredicate kept) {
        return new LoadCurve(
                start,
                step,
                IntStream.range(0, loads.length)
                        .filter(at -> kept.test(start + at * step))
                        .mapToDouble(at -> loads[at])
                        .toArray());
    }

    /** The same curve in no more than so many steps. */
    public LoadCurve coarser(int most) {
        int joined = Math.max(1, (loads.length + most - 1) / most);
        double[] sums = IntStream.range(0, loads.length / joined)
                .mapToDouble(at -> joined * mean(at * joined, (at + 1) * joined))
                .toArray();
        return new LoadCurve(start, step * joined, sums);
    }

    /** The keys that take most of the extra load of some busy times: all of them, unless it is plainly narrow. */
    public static KeyRange keysBehind(List<TimeRange> busy, double risenBy, Evidence evidence) {
        List<SampledRecord> draws = evidence.draws();
        double[] inside = new double[SLICES];
        double[] outside = new double[SLICES];
        for (int i = 0; i < draws.size(); i++) {
            long time = draws.get(i).time();
            (busy.stream().anyMatch(range -> range.contains(time)) ? inside : outside)[i * SLICES / draws.size()]++;
        }
        double in = Arrays.stream(inside).sum();
        double usual = in / risenBy / Math.max(1, Arrays.stream(outside).sum());
        int[] risen = IntStream.range(0, SLICES)
                .filter(slice -> inside[slice] > (1 + risenBy) / 2 * usual * outside[slice] + DRAWS_BY_CHANCE)
                .toArray();
        if (risen.length == 0 || 2 * (risen[risen.length - 1] - risen[0]) > SLICES) {
            return evidence.index().whole().keys();
        }
        int last = (risen[risen.length - 1] + 1) * draws.size() / SLICES - 1;
        return new KeyRange(
                draws.get(risen[0] * draws.size() / SLICES).rank(),
                draws.get(last).rank() + 1);
    }
}
