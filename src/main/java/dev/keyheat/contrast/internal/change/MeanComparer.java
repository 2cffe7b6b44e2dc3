package dev.keyheat.contrast.internal.change;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.contrast.internal.change.Sums.OfAmount;
import dev.keyheat.contrast.internal.change.Sums.Part;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds where the average access fares differently: in the logarithm of an {@link Amount}, or in whether it fails. */
final class MeanComparer implements Comparer {
    /** Millions of intervals are weighed, so a difference must be this many standard errors to be no chance. */
    private static final double STANDARD_ERRORS = 6.5;

    /** So many accesses show what some keys were like. Keys that had fewer are judged with their neighbours. */
    private static final double ACCESSES_TO_JUDGE_BY = 100;

    /** A range with less than this part of a side's accesses is not among its largest changes. */
    private static final double LEAST_SHARE = 0.002;

    /** Half a percent of requests is a month's error budget in a few days. */
    private static final double LEAST_FAILING = 0.005;

    private static final double FAILURE_FACTOR = 2;

    private final Bins bins;

    /** Null for failures. */
    private final @Nullable Amount amount;

    private final Sums.Column counts;
    private final Sums.Column values;

    MeanComparer(Bins bins, Change.Measure measure) {
        this.bins = bins;
        amount = Amount.of(measure).orElse(null);
        counts = amount != null ? new OfAmount(amount, Part.COUNT) : Sums.Sum.ACCESSES;
        values = amount != null ? new OfAmount(amount, Part.LOGS) : Sums.Sum.FAILURES;
    }

    @Override
    public Change.Measure measure() {
        return amount != null ? amount.measure : Change.Measure.FAILURES;
    }

    @Override
    public List<Found> ranges(Interval type) {
        if (!bothHave(List.of(type))) {
            return List.of();
        }
        List<Found> found = new ArrayList<>();
        search(bins.after, bins.before, type, found);
        search(bins.before, bins.after, type, found);
        return found;
    }

    @Override
    public Optional<Found> whole(List<Interval> some) {
        if (!bothHave(some)) {
            return Optional.empty();
        }
        boolean rose = mean(bins.after, some) > mean(bins.before, some);
        return rose
                ? confirmed(bins.after, some, bins.before, some, 0)
                : confirmed(bins.before, some, bins.after, some, 0);
    }

    @Override
    public double affected(Pair figures) {
        return amount != null ? 1 - 1 / figures.factor() : figures.higher() - figures.lower();
    }

    /** Adds the ranges in which one side is worse than the other was around there, beyond what holds for the whole type. */
    private void search(Sums worse, Sums better, Interval type, List<Found> found) {
        List<Interval> parts = better.evenParts(type, PARTS).stream()
                .filter(part -> bothHave(List.of(part)))
                .toList();
        double shift = parts.size() < FEWEST_PARTS
                ? 0
                : Math.max(
                        0,
                        Sampling.median(parts.stream()
                                .mapToDouble(part -> mean(worse, List.of(part)) - mean(better, List.of(part)))));
        double[] count = worse.all(counts);
        double[] value = worse.all(values);
        double[] theirCount = better.all(counts);
        double[] theirValue = better.all(values);
        double[] excess = new double[bins.count() + 1];
        for (int bin = type.from(); bin < type.to(); bin++) {
            Interval near = widened(
                    new Interval(bin, bin + 1),
                    theirCount,
                    Math.min(ACCESSES_TO_JUDGE_BY, count[bin + 1] - count[bin] + ACCESSES_TO_JUDGE_BY / 4),
                    type);
            double due = (theirValue[near.to()] - theirValue[near.from()])
                            / (theirCount[near.to()] - theirCount[near.from()])
                    + shift;
            excess[bin + 1] = excess[bin] + value[bin + 1] - value[bin] - due * (count[bin + 1] - count[bin]);
        }
        Deque<Interval> left = new ArrayDeque<>(
                type.without(found.stream().flatMap(one -> one.bins().stream()).toList()));
        for (int tried = 0; tried < MOST_TRIED && !left.isEmpty(); tried++) {
            Interval part = left.remove();
            Interval best = part.best((from, to) ->
                    count[to] > count[from] ? (excess[to] - excess[from]) / Math.sqrt(count[to] - count[from]) : 0);
            double accesses = worse.of(counts, List.of(best));
            if (accesses > 0) {
                Interval reference = widened(best, theirCount, Math.min(ACCESSES_TO_JUDGE_BY, accesses / 4), type);
                confirmed(worse, List.of(best), better, List.of(reference), shift)
                        .ifPresent(range -> {
                            found.add(range);
                            left.addAll(part.around(best));
                        });
            }
        }
    }

    /** Welch's test, and then whether the change is large enough to matter. */
    private Optional<Found> confirmed(
            Sums worse, List<Interval> some, Sums better, List<Interval> reference, double shift) {
        double difference = mean(worse, some) - mean(better, reference) - shift;
        double error = Math.sqrt(squaredError(worse, some) + squaredError(better, reference));
        double high = figure(worse, some);
        double low = figure(better, reference);
        boolean large = amount != null
                ? difference >= Math.log(amount.leastTypicalFactor) && high >= amount.leastFactor * low
                : difference >= LEAST_FAILING && high >= FAILURE_FACTOR * (low + shift);
        boolean matters = large
                && difference >= STANDARD_ERRORS * error
                && worse.of(counts, some)
                        >= LEAST_SHARE * (double) worse.stretch.index().accesses();
        return Optional.of(new Found(some, worse == bins.after ? new Pair(low, high) : new Pair(high, low)))
                .filter(found -> matters);
    }

    /** It counts one access more each way, so that a side with no failure is not taken to be certain of that. */
    private double squaredError(Sums side, List<Interval> some) {
        double records = Math.min(
                side.of(counts, some) / side.weight(),
                amount != null ? side.of(new OfAmount(amount, Part.INDEPENDENT), some) : Double.MAX_VALUE);
        double mean = mean(side, some);
        double share = (mean * records + 1) / (records + 2);
        double variance = amount != null
                ? Math.max(
                                0,
                                side.of(new OfAmount(amount, Part.LOG_SQUARES), some) / side.of(counts, some)
                                        - mean * mean)
                        + 1 / records
                : share * (1 - share);
        return variance / records;
    }

    private double mean(Sums side, List<Interval> some) {
        return side.of(values, some) / side.of(counts, some);
    }

    /** The mean amount, or the share that fails. */
    private double figure(Sums side, List<Interval> some) {
        return amount != null
                ? side.of(new OfAmount(amount, Part.TOTAL), some) / side.of(counts, some)
                : mean(side, some);
    }

    private boolean bothHave(List<Interval> some) {
        return bins.before.of(counts, some) > 0 && bins.after.of(counts, some) > 0;
    }

    /** Grown on both sides until it holds some accesses, and at least so many if its row type has them. */
    private static Interval widened(Interval start, double[] running, double least, Interval type) {
        int from = start.from();
        int to = start.to();
        for (int step = 1; running[to] - running[from] < Math.max(1, least) && to - from < type.size(); step *= 2) {
            from = Math.max(type.from(), from - step);
            to = Math.min(type.to(), to + step);
        }
        return new Interval(from, to);
    }
}
