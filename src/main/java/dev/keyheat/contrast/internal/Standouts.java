package dev.keyheat.contrast.internal;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.contrast.Standout;
import dev.keyheat.index.AccessIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares each column's values inside an area with those in the rest of the log, on a sample of each. */
public final class Standouts {
    /** The column that a size is listed under. */
    public static final String BYTES = "bytes";

    /** A smaller difference in share points to nobody. */
    private static final double LEAST_DIFFERENCE = 0.2;

    /** A rare outcome matters at a far smaller share, if it is this many times as common as elsewhere. */
    private static final double LEAST_DIFFERENCE_OF_A_STATUS = 0.02;

    private static final double TIMES_AS_COMMON = 5;

    /** Thousands of values are tried, so a difference must be this many standard errors to be no chance. */
    private static final double STANDARD_ERRORS = 5;

    /** Latencies and sizes differ a little between any two parts, so theirs must differ by this factor in the mean. */
    private static final double LEAST_FACTOR = 2;

    private static final int MOST_VALUES_A_COLUMN = 2;
    private static final int MOST_OF_WHO = 4;

    private final List<Draw> inside;
    private final List<Draw> outside;

    private Standouts(List<Draw> inside, List<Draw> outside) {
        this.inside = inside;
        this.outside = outside;
    }

    /** Further columns first, largest difference first, and then what happened: status, operation, latency, bytes. */
    public static List<Standout> of(AccessIndex index, Area area) {
        List<Draw> inside = Draw.inside(index, area);
        List<Draw> outside = Draw.outside(index, area);
        return inside.isEmpty() || outside.isEmpty() ? List.of() : new Standouts(inside, outside).find(index);
    }

    private List<Standout> find(AccessIndex index) {
        Optional<String> status = index.statusColumn();
        List<Standout> found = new ArrayList<>(index.columnNames().stream()
                .filter(column -> !status.equals(Optional.of(column)))
                .flatMap(column ->
                        values(column, Standout.Role.WHO, draw -> draw.columns().get(column), Standouts::isLarge))
                .filter(one -> !Restatement.ofKey(one.column(), one.value(), inside, outside)
                        && !Restatement.ofTime(one.column(), inside, outside))
                .sorted(Comparator.comparingDouble(one -> -difference(one)))
                .limit(MOST_OF_WHO)
                .toList());
        status.ifPresent(column -> values(
                        column,
                        Standout.Role.OUTCOME,
                        draw -> draw.columns().get(column),
                        one -> isLarge(one) || isRareElsewhere(one))
                .forEach(found::add));
        values(
                        "operation",
                        Standout.Role.OUTCOME,
                        draw -> RowKey.of(draw.operation().label()),
                        Standouts::isLarge)
                .forEach(found::add);
        amount("latency", Draw::latency, micros -> Figures.duration(micros / 1_000.0))
                .ifPresent(found::add);
        amount(BYTES, Draw::bytes, bytes -> Figures.bytes((double) bytes)).ifPresent(found::add);
        return List.copyOf(found);
    }

    private Stream<Standout> values(
            String column, Standout.Role role, Function<Draw, @Nullable RowKey> valueOf, Predicate<Standout> matters) {
        Map<RowKey, Double> elsewhere = shares(outside, valueOf);
        return shares(inside, valueOf).entrySet().stream()
                .map(value -> new Standout(
                        column, value.getKey(), role, value.getValue(), elsewhere.getOrDefault(value.getKey(), 0.0)))
                .filter(one -> matters.test(one) && isBeyondChance(one))
                .sorted(Comparator.comparingDouble((Standout one) -> -difference(one))
                        .thenComparing(Standout::value))
                .limit(MOST_VALUES_A_COLUMN);
    }

    /** The round amount, such as 20 or 500, that best parts the inside from the outside. */
    private Optional<Standout> amount(String column, ToLongFunction<Draw> amountOf, LongFunction<String> words) {
        if (!(mean(inside, amountOf) >= LEAST_FACTOR * mean(outside, amountOf))) {
            return Optional.empty();
        }
        long most = inside.stream().mapToLong(amountOf).max().orElse(0);
        return LongStream.iterate(1, ten -> ten <= Math.min(most, Long.MAX_VALUE / 100), ten -> 10 * ten)
                .flatMap(ten -> LongStream.of(ten, 2 * ten, 5 * ten))
                .mapToObj(least -> new Standout(
                        column,
                        RowKey.of(words.apply(least) + " or more"),
                        Standout.Role.AMOUNT,
                        share(inside, draw -> amountOf.applyAsLong(draw) >= least),
                        share(outside, draw -> amountOf.applyAsLong(draw) >= least)))
                .filter(one -> isLarge(one) && isBeyondChance(one))
                .reduce((one, larger) -> difference(larger) >= difference(one) ? larger : one);
    }

    private boolean isBeyondChance(Standout one) {
        double in = effectiveSize(inside);
        double out = effectiveSize(outside);
        double pooled = (one.shareInside() * in + one.shareOutside() * out) / (in + out);
        // A few accesses that all have a rare value would pass on the pooled share alone.
        double variance = Math.max(pooled * (1 - pooled), one.shareInside() * (1 - one.shareInside()) + 1 / in);
        return difference(one) >= STANDARD_ERRORS * Math.sqrt(variance * (1 / in + 1 / out));
    }

    private static boolean isLarge(Standout one) {
        return difference(one) >= LEAST_DIFFERENCE;
    }

    private static boolean isRareElsewhere(Standout one) {
        return difference(one) >= LEAST_DIFFERENCE_OF_A_STATUS
                && one.shareInside() >= TIMES_AS_COMMON * one.shareOutside();
    }

    private static double difference(Standout one) {
        return one.shareInside() - one.shareOutside();
    }

    /** Uneven weights make a sample worth fewer draws. */
    private static double effectiveSize(List<Draw> draws) {
        return Math.pow(weight(draws), 2)
                / draws.stream()
                        .mapToDouble(draw -> draw.weight() * draw.weight())
                        .sum();
    }

    private static Map<RowKey, Double> shares(List<Draw> draws, Function<Draw, @Nullable RowKey> valueOf) {
        Map<RowKey, Double> shares = new HashMap<>();
        for (Draw draw : draws) {
            RowKey value = valueOf.apply(draw);
            if (value != null) {
                shares.merge(value, draw.weight(), Double::sum);
            }
        }
        double all = weight(draws);
        shares.replaceAll((value, weight) -> weight / all);
        return shares;
    }

    private static double share(List<Draw> draws, Predicate<Draw> test) {
        return weight(draws.stream().filter(test).toList()) / weight(draws);
    }

    /** Not a number if no draw has the amount. */
    private static double mean(List<Draw> draws, ToLongFunction<Draw> amountOf) {
        return draws.stream()
                .mapToLong(amountOf)
                .filter(amount -> amount >= 0)
                .asDoubleStream()
                .average()
                .orElse(Double.NaN);
    }

    private static double weight(List<Draw> draws) {
        return draws.stream().mapToDouble(Draw::weight).sum();
    }
}
