package dev.keyheat.contrast.internal.change;

import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One side's totals by bin. Once {@link #keeping} has run they are running totals, so any interval takes one step. */
final class Sums {
    private static final int KEYS_A_CHECK = 1 << 14;

    /** What can be totalled. */
    sealed interface Column permits Sum, OfAmount {}

    enum Sum implements Column {
        ACCESSES,
        READS,
        WRITES,
        FAILURES
    }

    /** What is totalled of each {@link Amount}. */
    enum Part {
        /** The accesses that have it. */
        COUNT,
        TOTAL,
        LOGS,
        LOG_SQUARES,
        /** The records that do not repeat an earlier one. */
        INDEPENDENT
    }

    record OfAmount(Amount amount, Part part) implements Column {}

    final Stretch stretch;
    private final Map<Column, double[]> sums = new HashMap<>();
    private final List<Amount> amounts;
    private final int[] firstRanks;
    private final int[] lastRanks;
    private double weight = 1;

    Sums(Stretch stretch, int bins) {
        this.stretch = stretch;
        Stream.of(Sum.values()).forEach(sum -> sums.put(sum, new double[bins + 1]));
        amounts = Stream.of(Amount.values())
                .filter(amount -> amount.isIn(stretch.index()))
                .toList();
        amounts.forEach(amount ->
                Stream.of(Part.values()).forEach(part -> sums.put(new OfAmount(amount, part), new double[bins + 1])));
        firstRanks = new int[bins];
        lastRanks = new int[bins];
        Arrays.fill(lastRanks, -1);
    }

    void fill(IntUnaryOperator binOfRank, Progress progress) {
        AccessIndex index = stretch.index();
        double[] accesses = all(Sum.ACCESSES);
        double[] reads = all(Sum.READS);
        double[] writes = all(Sum.WRITES);
        double[] failures = all(Sum.FAILURES);
        AmountSums[] ofAmounts = amounts.stream().map(AmountSums::new).toArray(AmountSums[]::new);
        double squares = 0;
        for (int rank = 0, record = 0; rank < index.keys(); rank++) {
            if (rank % KEYS_A_CHECK == 0) {
                progress.check();
            }
            int bin = binOfRank.applyAsInt(rank);
            firstRanks[bin] = lastRanks[bin] < 0 ? rank : firstRanks[bin];
            lastRanks[bin] = rank;
            for (int end = index.firstRecord(rank + 1); record < end; record++) {
                double count = (double) index.count(record);
                accesses[bin] += count;
                (index.operation(record).mutates() ? writes : reads)[bin] += count;
                squares += count * count;
                failures[bin] += index.failed(record) ? count : 0;
                for (AmountSums each : ofAmounts) {
                    each.add(bin, rank, record, count);
                }
            }
        }
        weight = squares / (double) index.accesses();
    }

    private final class AmountSums {
        private final Amount amount;
        private final double[] counts;
        private final double[] totals;
        private final double[] logs;
        private final double[] logSquares;
        private final double[] independent;
        private int lastRecord;
        private int lastRank;

        AmountSums(Amount amount) {
            this.amount = amount;
            counts = all(new OfAmount(amount, Part.COUNT));
            totals = all(new OfAmount(amount, Part.TOTAL));
            logs = all(new OfAmount(amount, Part.LOGS));
            logSquares = all(new OfAmount(amount, Part.LOG_SQUARES));
            independent = all(new OfAmount(amount, Part.INDEPENDENT));
        }

        void add(int bin, int rank, int record, double count) {
            double value = amount.of(stretch.index(), record);
            if (value >= 0) {
                double log = Math.log(value + amount.floor);
                boolean repeats =
                        independent[bin] > 0 && amount.repeats(stretch.index(), record, lastRecord, rank == lastRank);
                independent[bin] += repeats ? 0 : 1;
                counts[bin] += count;
                totals[bin] += count * value;
                logs[bin] += count * log;
                logSquares[bin] += count * log * log;
                lastRecord = record;
                lastRank = rank;
            }
        }
    }

    boolean isUsed(int bin) {
        return lastRanks[bin] >= 0;
    }

    /** Some of the bins, as running totals. */
    Sums keeping(int[] bins) {
        Sums kept = new Sums(stretch, bins.length);
        kept.weight = weight;
        for (Column sum : sums.keySet()) {
            double[] each = all(sum);
            double[] running = kept.all(sum);
            for (int at = 0; at < bins.length; at++) {
                running[at + 1] = running[at] + each[bins[at]];
            }
        }
        Arrays.setAll(kept.firstRanks, at -> firstRanks[bins[at]]);
        Arrays.setAll(kept.lastRanks, at -> lastRanks[bins[at]]);
        return kept;
    }

    /** For each bin, the total of those before it; and last, of all. */
    double[] all(Column sum) {
        return Objects.requireNonNull(sums.get(sum));
    }

    double of(Column sum, List<Interval> intervals) {
        double[] running = all(sum);
        return intervals.stream()
                .mapToDouble(one -> running[one.to()] - running[one.from()])
                .sum();
    }

    /** Accesses a second. */
    double rate(List<Interval> intervals) {
        return rate(Sum.ACCESSES, intervals);
    }

    double rate(Sum counted, List<Interval> intervals) {
        return of(counted, intervals) / stretch.seconds();
    }

    /** How many accesses come at once in a record, as a rule. Chance moves a count by that many at a time. */
    double weight() {
        return weight;
    }

    /** The bins of some intervals that this side has keys in. */
    IntStream usedAmong(List<Interval> intervals) {
        return intervals.stream()
                .flatMapToInt(one -> IntStream.range(one.from(), one.to()))
                .filter(this::isUsed);
    }

    /** From the first to the last of its keys in some intervals, which must hold one. */
    KeyRange keys(List<Interval> intervals) {
        return new KeyRange(
                usedAmong(intervals).map(bin -> firstRanks[bin]).min().orElseThrow(),
                usedAmong(intervals).map(bin -> lastRanks[bin]).max().orElseThrow() + 1);
    }

    int firstRank(int bin) {
        return firstRanks[bin];
    }

    int lastRank(int bin) {
        return lastRanks[bin];
    }

    /** An interval cut into up to so many parts, with about as many of this side's accesses in each. */
    List<Interval> evenParts(Interval whole, int most) {
        double[] running = all(Sum.ACCESSES);
        double each = (running[whole.to()] - running[whole.from()]) / most;
        List<Interval> parts = new ArrayList<>();
        for (int from = whole.from(), bin = from + 1; bin <= whole.to(); bin++) {
            if (bin == whole.to() || running[bin] - running[from] >= each) {
                parts.add(new Interval(from, bin));
                from = bin;
            }
        }
        return parts;
    }
}
