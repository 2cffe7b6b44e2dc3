package dev.keyheat.advice.internal.times;

import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.internal.evidence.LoadCurve;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;

/**
 * A time in which the whole load is far above its usual rate.
 *
 * @param stall the milliseconds just before it that have as good as no load
 */
record Rise(TimeRange time, double usualRate, double rate, long stall) {
    /** A rise fades if its first quarter adds this many times what its last does. */
    private static final double FADING = 2.5;

    private static final int QUARTERS = 4;

    /** A rise that is only just high enough may go unnoticed for so many steps. */
    private static final int STEPS_FOUND_LATE = 3;

    /**
     * The same with its edges moved to where a finer curve is nearer to its rate than to the usual.
     *
     * @param step the milliseconds of a step of the curve that it was found on
     */
    Rise sharpened(LoadCurve curve, long step) {
        double between = Math.sqrt(usualRate * rate);
        int first = Math.max(0, curve.stepAt(time.start() - STEPS_FOUND_LATE * step));
        int last = curve.stepAt(time.end() + step);
        int middle = curve.stepAt(time.start() + time.length() / 2);
        IntToDoubleFunction excess = at -> curve.rate(curve.load(at)) - between;
        int from = middle - bestReach(middle - first, steps -> excess.applyAsDouble(middle - 1 - steps));
        int to = middle + bestReach(last - middle, steps -> excess.applyAsDouble(middle + steps));
        return from < to ? new Rise(curve.time(from, to), usualRate, rate, stall) : this;
    }

    /** The accesses a second in its first quarter, if it is far lower by its last. */
    OptionalDouble rateBeforeFading(LoadCurve curve) {
        int from = curve.stepAt(time.start());
        int to = curve.stepAt(time.end());
        int quarter = (to - from) / QUARTERS;
        double first = curve.rate(curve.mean(from, from + quarter));
        double last = curve.rate(curve.mean(to - quarter, to));
        return quarter > 1 && first - usualRate >= FADING * (last - usualRate)
                ? OptionalDouble.of(first)
                : OptionalDouble.empty();
    }

    /** How many of some values, from the first on, have the greatest sum. */
    private static int bestReach(int values, IntToDoubleFunction value) {
        int reach = 0;
        double best = 0;
        double sum = 0;
        for (int at = 0; at < values; at++) {
            sum += value.applyAsDouble(at);
            if (sum > best) {
                best = sum;
                reach = at + 1;
            }
        }
        return reach;
    }
}
