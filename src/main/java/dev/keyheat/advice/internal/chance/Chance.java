package dev.keyheat.advice.internal.chance;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.sample.Batching;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** How much counts differ by chance alone. */
public final class Chance {
    /** Some ten million rectangles are weighed, and each gets this far by chance less than once in ten billion times. */
    public static final double SURPRISE_OF_A_SHAPE = 25;

    /** Below this, a count is too lumpy to show how widely counts spread. */
    private static final double LEAST_EXPECTED = 2;

    /** Where fewer bands than this have such counts, those are hot rows, and their spread is the shape that is looked for. */
    private static final double LEAST_PART_OF_THE_BANDS = 0.1;

    /** Shapes seldom cover a quarter of the picture, so the upper quartile of all cells is still chance's. */
    private static final double UPPER_QUARTILE = 0.75;

    private static final double DEVIATIONS_AT_THE_QUARTILE = 0.674;
    private static final int RECORDS_FOR_WEIGHT = 2_000;

    private Chance() {}

    /** The variance of some counts over that of Poisson counts, and at least what the records' weights explain. */
    public static double dispersion(AccessIndex index, double[][] observed, double[][] expected) {
        long telling = Arrays.stream(expected)
                .filter(band -> Arrays.stream(band).anyMatch(due -> due >= LEAST_EXPECTED))
                .count();
        if (telling < LEAST_PART_OF_THE_BANDS * expected.length) {
            return weight(index);
        }
        DoubleStream.Builder deviations = DoubleStream.builder();
        for (int band = 0; band < observed.length; band++) {
            for (int window = 0; window < observed[band].length; window++) {
                double due = expected[band][window];
                if (due >= LEAST_EXPECTED) {
                    deviations.add((observed[band][window] - due) / Math.sqrt(due));
                }
            }
        }
        double[] sorted = deviations.build().toArray();
        double spread =
                Sampling.quantile(Arrays.stream(sorted), UPPER_QUARTILE) - Sampling.median(Arrays.stream(sorted));
        return Math.max(weight(index), Math.pow(spread / DEVIATIONS_AT_THE_QUARTILE, 2));
    }

    /** For each band of a grid, how many accesses come at once there, as a rule. */
    public static double[] weights(Grid grid) {
        double ofARecord = weight(grid.index());
        return IntStream.range(0, grid.bands().count())
                .mapToDouble(
                        band -> ofARecord * batchAt(grid.index(), grid.bands().get(band)))
                .toArray();
    }

    /** How many records come at once, at most, in the row types of some keys, as a rule. */
    public static double batchAt(AccessIndex index, KeyRange keys) {
        return IntStream.of(keys.from(), keys.from() + keys.size() / 2, keys.to() - 1)
                .mapToDouble(rank -> Batching.at(index, rank).weight())
                .max()
                .orElseThrow();
    }

    /** How many accesses come at once in a record, as a rule. */
    private static double weight(AccessIndex index) {
        if (!index.hasCounts()) {
            return 1;
        }
        double[] counts = Sampling.scatter(0, index.keys(), RECORDS_FOR_WEIGHT)
                .mapToDouble(rank -> (double) index.count(index.firstRecord(rank)))
                .toArray();
        return Arrays.stream(counts).map(count -> count * count).sum()
                / Arrays.stream(counts).sum();
    }
}
