package dev.keyheat.contrast.internal.change;

import dev.keyheat.access.internal.Sampling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds where accesses come faster or slower: all of them, the reads or the writes. */
final class RateComparer implements Comparer {
    /** Millions of intervals are weighed, and each gets this far by chance less than once in ten billion times. */
    private static final double LEAST_SURPRISE = 25;

    /** One tenant is often half as busy again as the day before. One that doubles may be measured a little short. */
    private static final double FACTOR_OF_A_RANGE = 1.75;

    /** A whole row type varies less from day to day than a part of it does. */
    private static final double FACTOR_OF_A_WHOLE = 1.5;

    /** A change of less than this part of the table's rate is not among its largest. */
    private static final double LEAST_SHARE = 0.01;

    /** A key with less than this part of the mean key's accesses in a range is quiet. */
    private static final double QUIET = 0.1;

    /** Chance adds a few keys to a range. A longer quiet stretch has changed too. */
    private static final int MOST_TRIMMED = 12;

    /** Half of all normal values lie within this many deviations of the mean. */
    private static final double MEDIAN_DEVIATION = 0.674;

    /** An interval to search, and the ratio of the two sides' counts that is usual in it. */
    private record Search(Interval bins, double ratio) {}

    private final Bins bins;
    private final Change.Measure measure;
    private final Sums.Sum counted;
    private final double[] before;
    private final double[] after;
    private final double sameRate;
    private final double weight;

    RateComparer(Bins bins, Change.Measure measure) {
        this.bins = bins;
        this.measure = measure;
        counted = switch (measure) {
            case READS -> Sums.Sum.READS;
            case WRITES -> Sums.Sum.WRITES;
            default -> Sums.Sum.ACCESSES;
        };
        before = bins.before.all(counted);
        after = bins.after.all(counted);
        sameRate = bins.after.stretch.seconds() / bins.before.stretch.seconds();
        weight = bins.weight();
    }

    @Override
    public Change.Measure measure() {
        return measure;
    }

    @Override
    public List<Found> ranges(Interval type) {
        if (in(before, type) == 0 || in(after, type) == 0) {
            return List.of();
        }
        // A range that came or went holds most of one side's accesses at worst, and so sways only that side's parts.
        List<Interval> parts = Stream.of(bins.before, bins.after)
                .map(side -> side.evenParts(type, PARTS))
                .min(Comparator.comparingDouble(each -> each.size() < FEWEST_PARTS
                        ? Double.MAX_VALUE
                        : Math.abs(Math.log(usualRatio(each) / sameRate))))
                .orElseThrow();
        double usual = usualRatio(parts);
        double dispersion = Math.max(weight, parts.size() < FEWEST_PARTS ? 0 : dispersion(parts, usual));
        List<Found> found = new ArrayList<>();
        Deque<Search> left = new ArrayDeque<>(List.of(new Search(type, usual)));
        for (int tried = 0; tried < MOST_TRIED && !left.isEmpty(); ) {
            Search search = left.remove();
            Interval best = search.bins.best(
                    (from, to) -> surprise(before[to] - before[from], after[to] - after[from], search.ratio));
            if (surprise(in(before, best), in(after, best), search.ratio) >= LEAST_SURPRISE * dispersion) {
                tried++;
                double ratio = ratio(best);
                Interval range = trimmed(best, ratio > search.ratio ? after : before);
                Pair rates = rates(List.of(range));
                if (Math.max(ratio / usual, usual / ratio) >= FACTOR_OF_A_RANGE && matters(rates)) {
                    found.add(new Found(List.of(range), rates));
                } else if (best.size() > 1) {
                    left.add(new Search(best, ratio));
                }
                search.bins.around(best).forEach(flank -> left.add(new Search(flank, search.ratio)));
            }
        }
        return found;
    }

    @Override
    public Optional<Found> whole(List<Interval> some) {
        double surprise = surprise(bins.before.of(counted, some), bins.after.of(counted, some), sameRate);
        return Optional.of(new Found(some, rates(some)))
                .filter(found -> surprise >= LEAST_SURPRISE * weight && matters(found.figures()));
    }

    @Override
    public double affected(Pair figures) {
        return 1 - 1 / figures.factor();
    }

    /** Without the quiet keys at its ends, which only chance has put on the busier side. */
    private static Interval trimmed(Interval range, double[] busier) {
        double least = QUIET * in(busier, range) / range.size();
        int from = range.from();
        int to = range.to();
        while (busier[from + 1] - busier[from] < least && from - range.from() < MOST_TRIMMED) {
            from++;
        }
        while (busier[to] - busier[to - 1] < least && to - from > 1 && range.to() - to < MOST_TRIMMED) {
            to--;
        }
        return new Interval(
                from - range.from() < MOST_TRIMMED ? from : range.from(),
                range.to() - to < MOST_TRIMMED ? to : range.to());
    }

    private boolean matters(Pair rates) {
        double table = (bins.before.stretch.rate() + bins.after.stretch.rate()) / 2;
        return rates.factor() >= FACTOR_OF_A_WHOLE && rates.higher() - rates.lower() >= LEAST_SHARE * table;
    }

    private Pair rates(List<Interval> some) {
        return new Pair(bins.before.rate(counted, some), bins.after.rate(counted, some));
    }

    private double usualRatio(List<Interval> parts) {
        return parts.size() < FEWEST_PARTS
                ? sameRate
                : Sampling.median(parts.stream().mapToDouble(this::ratio));
    }

    /** With half an access added to each side, since either may have none. */
    private double ratio(Interval some) {
        return (in(after, some) + 0.5) / (in(before, some) + 0.5);
    }

    /** How many times more the parts vary than independent accesses would, as they do where sessions come and go. */
    private double dispersion(List<Interval> parts, double ratio) {
        double deviation = Sampling.median(parts.stream()
                .mapToDouble(part -> Math.sqrt(2 * surprise(in(before, part), in(after, part), ratio))));
        return Math.pow(deviation / MEDIAN_DEVIATION, 2);
    }

    /** The logarithm of how much likelier two counts are under their own ratio than under the given one. */
    private static double surprise(double early, double late, double ratio) {
        double dueEarly = (early + late) / (1 + ratio);
        return Math.max(
                0,
                (early > 0 ? early * Math.log(early / dueEarly) : 0)
                        + (late > 0 ? late * Math.log(late / (dueEarly * ratio)) : 0));
    }

    private static double in(double[] running, Interval some) {
        return running[some.to()] - running[some.from()];
    }
}
