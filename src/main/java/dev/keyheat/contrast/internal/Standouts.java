package dev.keyheat.contrast.internal;

import dev.keyheat.access.internal.status.StatusCodes;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.contrast.Standout;
import dev.keyheat.index.AccessIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Compares each column's values inside an area with those in the rest of the log, on a sample of each. */
public final class Standouts {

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

    private final Contrast contrast;
    private final List<Draw> inside;
    private final List<Draw> outside;
    private final double in;
    private final double out;

    private Standouts(Contrast contrast) {
        this.contrast = contrast;
        inside = contrast.inside();
        outside = contrast.outside();
        in = effectiveSize(inside);
        out = effectiveSize(outside);
    }

    public static List<Standout> of(AccessIndex index, Area area) {
        Contrast contrast = Contrast.of(index, area);
        List<Standout> found = of(contrast);
        if (found.stream().noneMatch(one -> one.role() == Standout.Role.WHO)
                || 2 * TimeRanges.length(area.times())
                        > (double) index.bulk().time().length()) {
            return found;
        }
        // After a release has replaced another, any part of the log has more of it than the whole does.
        Contrast near = Contrast.of(index, contrast.inside(), Draw.around(index, area));
        return found.stream()
                .filter(one -> one.role() != Standout.Role.WHO
                        || near.breakDown(one.column()).stream()
                                .anyMatch(same ->
                                        same.value().equals(one.value()) && 2 * difference(same) >= LEAST_DIFFERENCE))
                .toList();
    }

    /** Further columns first, largest difference first, and then what happened: status, operation, latency, bytes. */
    public static List<Standout> of(Contrast contrast) {
        return contrast.inside().isEmpty() || contrast.outside().isEmpty() ? List.of() : new Standouts(contrast).find();
    }

    private List<Standout> find() {
        List<Standout> found = new ArrayList<>(contrast.further().stream()
                .filter(column -> !contrast.status().equals(Optional.of(column)))
                // A rarer value cannot differ by enough, and a column of such values is the slowest to break down.
                .filter(column -> contrast.hasCommonValue(column, LEAST_DIFFERENCE))
                .flatMap(column -> largest(contrast.breakDown(column), Standouts::isLarge))
                .filter(one -> !Restatement.ofKey(one.column(), one.value(), inside, outside)
                        && !Restatement.ofTime(one.column(), inside, outside)
                        && !Restatement.ofRowType(one, inside, outside))
                .sorted(Comparator.comparingDouble(one -> -difference(one)))
                .limit(MOST_OF_WHO)
                .toList());
        contrast.status()
                .ifPresent(column -> largest(
                                contrast.breakDown(column),
                                one -> (isLarge(one) || isRareElsewhere(one))
                                        && !StatusCodes.isSuccess(one.value().toString()))
                        .forEach(found::add));
        largest(contrast.operations(), Standouts::isLarge).forEach(found::add);
        partingAmount(Draw::latency, contrast::latencies).ifPresent(found::add);
        partingAmount(Draw::bytes, contrast::sizes).ifPresent(found::add);
        return List.copyOf(found);
    }

    private Stream<Standout> largest(List<Standout> values, Predicate<Standout> matters) {
        return values.stream()
                .filter(one -> matters.test(one) && isBeyondChance(one))
                .sorted(Comparator.comparingDouble((Standout one) -> -difference(one))
                        .thenComparing(Standout::value))
                .limit(MOST_VALUES_A_COLUMN);
    }

    /** The round amount that best parts the inside from the outside. */
    private Optional<Standout> partingAmount(ToLongFunction<Draw> amountOf, Supplier<List<Standout>> amounts) {
        if (!(mean(inside, amountOf) >= LEAST_FACTOR * mean(outside, amountOf))) {
            return Optional.empty();
        }
        return amounts.get().stream()
                .filter(one -> isLarge(one) && isBeyondChance(one))
                .reduce((one, larger) -> difference(larger) >= difference(one) ? larger : one);
    }

    private boolean isBeyondChance(Standout one) {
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
        return Math.pow(Contrast.weight(draws), 2)
                / draws.stream()
                        .mapToDouble(draw -> draw.weight() * draw.weight())
                        .sum();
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
}
