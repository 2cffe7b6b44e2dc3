package dev.keyheat.advice.internal.evidence;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Rounding;
import dev.keyheat.access.internal.time.TimeRanges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The shortest cycle of a load.
 *
 * @param curve the load in which it was found, which may be without its bursts
 * @param steps how many of that curve's steps come nearest to a cycle
 * @param rises the times in which it is above its mean
 * @param busy the mean load of a step in those
 * @param quiet that of the other steps
 */
public record Rhythm(LoadCurve curve, int steps, List<TimeRange> rises, double busy, double quiet) {
    public static final int LEAST_CYCLES = 3;

    /** Still finer than the picture, so every rhythm that shows there is in a curve of so many steps. */
    private static final int COARSE_STEPS = 400;

    /** A cycle that is longer than another by this factor is not the same one. A burst can make two or three cycles pass for one. */
    private static final double SLOWER = 1.5;

    /** Peaks of this many times the rest would show in any curve, if they kept time. */
    private static final double GENTLE = 5;

    /** A shorter curve matches itself by chance. */
    private static final int LEAST_STEPS = 20;

    /** The correlation of the curve with itself, shifted, above which it is alike, and below which it is unlike. */
    private static final double ALIKE = 0.5;

    private static final double UNLIKE = 0.1;

    /** The busy load over the quiet one, at which stripes show in the picture. */
    private static final double LEAST_SWING = 1.3;

    /** The curve is smoothed over one part in this many of a cycle, so that chance does not break one rise into many. */
    private static final int SMOOTHING_PARTS = 12;

    /** Two measures of a peak that differ by this factor are not of the same thing. */
    private static final double BLURRED = 1.5;

    /** The middle of a flat stretch differs from its mean by less than this factor. */
    private static final double WAVY = 1.08;

    /** In a sparse log, chance drowns a gentle rhythm unless the steps are longer. */
    public static Optional<Rhythm> of(LoadCurve curve, Optional<Week> week) {
        Optional<Rhythm> fine = inSteps(curve, week);
        return fine.isPresent() || curve.steps() <= COARSE_STEPS
                ? fine
                : inSteps(curve.coarser(COARSE_STEPS), week).filter(rhythm -> rhythm.busy < GENTLE * rhythm.quiet);
    }

    /** High bursts hide a rhythm. If they have a slower one of their own, as a weekly job has, they are still bursts. */
    private static Optional<Rhythm> inSteps(LoadCurve whole, Optional<Week> week) {
        // Deep weekends would hide the rhythm of the days.
        LongPredicate searched =
                time -> week.filter(days -> days.factorAt(time) != 1).isEmpty();
        return Stream.of(whole, whole.withoutBursts())
                .distinct()
                .flatMap(curve -> cycle(curve.only(searched)).stream().mapToObj(steps -> of(curve, steps)))
                .reduce((all, beneath) -> beneath.shows() && SLOWER * beneath.steps <= all.steps ? beneath : all)
                .filter(Rhythm::shows);
    }

    private boolean shows() {
        return busy >= LEAST_SWING * quiet;
    }

    private static Rhythm of(LoadCurve curve, int cycle) {
        int width = Math.max(1, cycle / SMOOTHING_PARTS);
        double mean = curve.mean(0, curve.steps());
        Rhythm smooth = of(
                curve,
                cycle,
                at -> curve.mean(Math.max(0, at - width / 2), Math.min(curve.steps(), at + width - width / 2)) > mean);
        double[] loads = smooth.rises.stream()
                .flatMapToDouble(rise -> IntStream.range(curve.stepAt(rise.start()), curve.stepAt(rise.end()))
                        .mapToDouble(curve::load))
                .toArray();
        // The load that the typical access of a rise meets. It is far above the mean where smoothing has widened a
        // brief peak.
        double met = DoubleStream.of(loads).map(load -> load * load).sum()
                / DoubleStream.of(loads).sum();
        Rhythm sharp = of(curve, cycle, at -> 2 * curve.load(at) > met + smooth.quiet);
        return met > BLURRED * smooth.busy && sharp.rises.size() <= 2 * smooth.rises.size() ? sharp : smooth;
    }

    private static Rhythm of(LoadCurve curve, int cycle, IntPredicate isBusy) {
        List<TimeRange> rises = new ArrayList<>();
        double high = 0;
        int highSteps = 0;
        for (int at = 0, from = -1; at <= curve.steps(); at++) {
            if (at < curve.steps() && isBusy.test(at)) {
                high += curve.load(at);
                highSteps++;
                from = from < 0 ? at : from;
            } else if (from >= 0) {
                rises.add(curve.time(from, at));
                from = -1;
            }
        }
        double low = curve.mean(0, curve.steps()) * curve.steps() - high;
        return new Rhythm(curve, cycle, rises, high / highSteps, Math.max(0, low) / (curve.steps() - highSteps));
    }

    /** The load of a step at the top of the cycle, which for a wave is well above the mean of its upper half. */
    public double peak() {
        return inTheMiddleOf(rises).stream()
                .filter(load -> load > WAVY * busy)
                .findFirst()
                .orElse(busy);
    }

    /** How many milliseconds a peak lasts. Smoothing widens a brief one by as much as it lowers it. */
    public long peakLength() {
        return Math.round(TimeRanges.length(rises) / rises.size() * (busy - quiet) / (peak() - quiet));
    }

    /** The load of a step at the bottom of the cycle. */
    public double trough() {
        return inTheMiddleOf(TimeRanges.between(rises, curve.time(0, curve.steps()))).stream()
                .filter(load -> WAVY * load < quiet)
                .findFirst()
                .orElse(quiet);
    }

    /** The mean load of a step in the middle third of each of some times. */
    private OptionalDouble inTheMiddleOf(List<TimeRange> times) {
        return times.stream()
                .flatMapToInt(time -> IntStream.range(
                        curve.stepAt(time.start() + time.length() / 3), curve.stepAt(time.end() - time.length() / 3)))
                .mapToDouble(curve::load)
                .average();
    }

    /** The rhythm of the same cycle that is left without its peaks, as that of a day is beside a nightly job. */
    public Optional<Rhythm> betweenThePeaks() {
        LoadCurve rest = curve.withoutBursts();
        return cycle(rest).stream()
                .filter(cycle -> !rest.equals(curve) && Math.abs(cycle - steps) * SMOOTHING_PARTS <= steps)
                .mapToObj(cycle -> of(rest, cycle))
                .filter(other -> other.shows() && TimeRanges.length(other.rises) > BLURRED * TimeRanges.length(rises))
                .findFirst();
    }

    /** The milliseconds of a cycle. That is seldom a whole number of steps, so it is taken from several in a row. */
    public long length() {
        double mean = curve.mean(0, curve.steps());
        int cycles = 1;
        int shift = steps;
        while (2 * shift < curve.steps() / 2) {
            cycles *= 2;
            shift = IntStream.of(2 * shift, 2 * shift - 1, 2 * shift + 1)
                    .boxed()
                    .max(Comparator.comparingDouble(near -> likeness(curve, mean, near)))
                    .orElseThrow();
        }
        double millis = (double) curve.time(0, shift).length() / cycles;
        return Week.isAboutADay(millis) ? Week.DAY : Rounding.toTheClock(millis);
    }

    /** The first shift at which the curve is like itself again, after having been unlike, and again at twice that. */
    private static OptionalInt cycle(LoadCurve curve) {
        int longest = (curve.steps() + 1) / LEAST_CYCLES;
        if (curve.steps() < LEAST_STEPS) {
            return OptionalInt.empty();
        }
        double mean = curve.mean(0, curve.steps());
        double variance = likeness(curve, mean, 0);
        boolean dipped = false;
        int best = 0;
        double most = ALIKE;
        for (int shift = 1; shift <= longest; shift++) {
            double alike = likeness(curve, mean, shift) / variance;
            if (alike < UNLIKE && best > 0) {
                break;
            }
            dipped |= alike < UNLIKE;
            if (dipped && alike > most) {
                most = alike;
                best = shift;
            }
        }
        return best > 0 && likeness(curve, mean, 2 * best) / variance > ALIKE / 2
                ? OptionalInt.of(best)
                : OptionalInt.empty();
    }

    private static double likeness(LoadCurve curve, double mean, int shift) {
        double sum = 0;
        for (int at = shift; at < curve.steps(); at++) {
            sum += (curve.load(at) - mean) * (curve.load(at - shift) - mean);
        }
        return sum / (curve.steps() - shift);
    }
}
