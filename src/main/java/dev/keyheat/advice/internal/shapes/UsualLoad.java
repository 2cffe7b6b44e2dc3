package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.chance.Chance;
import dev.keyheat.heatmap.Grid;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The operations that each cell would have if nothing stood out. A gap in the log is expected to have none. */
final class UsualLoad {
    /** The bands vote on each window's load in this many groups, so that a shape in a few is outvoted. */
    private static final int GROUPS = 16;

    /** A group is left out of a window if it has this many times the median, and so many deviations beyond that. */
    private static final double OUTVOTED = 1.5;

    private static final double DEVIATIONS = 4;

    /** A band's own level is that of the quietest of this many parts of the log. */
    private static final int PARTS = 6;

    /** The least of six counts lies about this many standard deviations under their mean. */
    private static final double DEVIATIONS_OF_THE_LEAST = 1.3;

    /** Up to this many times the mean band's load, a band is not bright in the picture. */
    private static final double STILL_ORDINARY = 2;

    private final double[][] accesses;

    /** Each window's part of a band's load. They add up to 1. */
    private final double[] profile;

    private final double typicalBand;

    /** By band, the accesses that come at once. */
    private final double[] weights;

    /** @param still the bands that no diagonal has to itself */
    UsualLoad(Grid grid, int[] still) {
        accesses = Plane.accesses(grid);
        weights = Chance.weights(grid);
        double[] loads = Plane.byWindow(accesses, 0, accesses.length);
        double[] voted = still.length < GROUPS ? loads : vote(still);
        // Where keys take turns, as under a leading date, most bands vote for no load. Those in use are then the
        // measure.
        boolean mostlyDark = 2 * Arrays.stream(voted).filter(share -> share > 0).count()
                < Arrays.stream(loads).filter(load -> load > 0).count();
        double[] shares = mostlyDark ? loads : voted;
        double sum = Arrays.stream(shares).sum();
        profile = Arrays.stream(shares).map(share -> sum > 0 ? share / sum : 0).toArray();
        typicalBand = mostlyDark ? Sampling.median(bandsInUse()) : typicalBand(still);
    }

    /** Tails may have most of the keys and use each once. The rows beside them are no bright range for that. */
    private double typicalBand(int[] still) {
        double[] bands = Plane.byBand(accesses, 0, profile.length);
        double ofAll = Sampling.median(Arrays.stream(bands));
        return still.length < GROUPS
                ? ofAll
                : Math.max(
                        ofAll,
                        Math.min(
                                Sampling.median(IntStream.of(still).mapToDouble(band -> bands[band])),
                                STILL_ORDINARY * Arrays.stream(bands).average().orElse(0)));
    }

    /** Every band as the typical one: against this, a range that is always busy stands out. */
    double[][] ofTypicalBand() {
        return spread(band -> typicalBand);
    }

    /** Each band at its own quietest, or as the typical one if that is more: against this, only a change stands out. */
    double[][] ofOwnBand() {
        return spread(band -> Math.max(typicalBand, quietest(accesses[band], weights[band])));
    }

    /** For each cell that has any load, what its band would have in all if it went on so. */
    private DoubleStream bandsInUse() {
        return Arrays.stream(accesses)
                .flatMapToDouble(band -> IntStream.range(0, band.length)
                        .filter(window -> band[window] > 0)
                        .mapToDouble(window -> band[window] / profile[window]));
    }

    private double[][] spread(IntToDoubleFunction totalOf) {
        return IntStream.range(0, accesses.length)
                .mapToDouble(totalOf)
                .mapToObj(total ->
                        Arrays.stream(profile).map(share -> share * total).toArray())
                .toArray(double[][]::new);
    }

    /** What a band would have in all, had it stayed as in its quietest part. */
    private double quietest(double[] band, double weight) {
        double least = Arrays.stream(band).sum();
        double share = 0;
        double count = 0;
        for (int window = 0; window < band.length; window++) {
            share += profile[window];
            count += band[window];
            if (share >= 1.0 / PARTS) {
                least = Math.min(least, (count + DEVIATIONS_OF_THE_LEAST * Math.sqrt(weight * count)) / share);
                share = 0;
                count = 0;
            }
        }
        return least;
    }

    private double[] vote(int[] still) {
        int windows = accesses[0].length;
        double[][] groups = new double[GROUPS][windows];
        double[] atOnce = new double[GROUPS];
        for (int at = 0; at < still.length; at++) {
            atOnce[at * GROUPS / still.length] = weights[still[at]];
            for (int window = 0; window < windows; window++) {
                groups[at * GROUPS / still.length][window] += accesses[still[at]][window];
            }
        }
        double[] totals = Plane.byBand(groups, 0, windows);
        double[] shares = new double[windows];
        Arrays.setAll(shares, window -> {
            double median = Sampling.median(IntStream.range(0, GROUPS)
                    .mapToDouble(group -> groups[group][window] / Math.max(1, totals[group])));
            return IntStream.range(0, GROUPS)
                    .filter(group -> groups[group][window]
                            <= OUTVOTED * median * totals[group]
                                    + DEVIATIONS * Math.sqrt(atOnce[group] * (atOnce[group] + median * totals[group])))
                    .mapToDouble(group -> groups[group][window] / Math.max(1, totals[group]))
                    .average()
                    .orElse(median);
        });
        return shares;
    }
}
