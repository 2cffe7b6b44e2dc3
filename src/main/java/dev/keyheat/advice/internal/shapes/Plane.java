package dev.keyheat.advice.internal.shapes;

import dev.keyheat.advice.internal.chance.Chance;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.index.Region;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The heatmap's cells, each with a count of some events and the count that would be usual there. Cells that a shape has
 * claimed hold nothing of either, so that the search for the next passes over them.
 */
final class Plane {
    /** What is counted of each record. */
    interface Events {
        double of(int record);
    }

    /** Sums the cells of any run of bands in one step, as they were when it was made. */
    static final class RunningSums {
        /** Row N holds the sums of the first N bands. */
        private final double[][] sums;

        RunningSums(double[][] cells) {
            sums = new double[cells.length + 1][cells[0].length];
            for (int band = 0; band < cells.length; band++) {
                for (int window = 0; window < cells[band].length; window++) {
                    sums[band + 1][window] = sums[band][window] + cells[band][window];
                }
            }
        }

        /** One sum for each window. Rounding never makes one negative. */
        double[] byWindow(int fromBand, int toBand) {
            double[] between = new double[sums[0].length];
            for (int window = 0; window < between.length; window++) {
                between[window] = Math.max(0, sums[toBand][window] - sums[fromBand][window]);
            }
            return between;
        }
    }

    final Grid grid;
    final double[][] observed;
    final double[][] expected;
    final Events events;

    /** The part of any access that is usually an event; 0 where the accesses themselves are the events. */
    final double usualRate;

    /** By band, how many times the variance of Poisson counts its cells have by chance: more where requests come in batches. */
    private final double[] dispersions;

    private final boolean[][] claimed;

    Plane(Grid grid, double[][] observed, double[][] expected, Events events, double usualRate) {
        this.grid = grid;
        this.observed = observed;
        this.expected = expected;
        this.events = events;
        this.usualRate = usualRate;
        claimed = new boolean[bands()][windows()];
        double overAll = Chance.dispersion(grid.index(), observed, expected);
        dispersions = Arrays.stream(Chance.weights(grid))
                .map(weight -> Math.max(weight, overAll))
                .toArray();
    }

    private Plane(Plane other) {
        grid = other.grid;
        observed = copyOf(other.observed);
        expected = copyOf(other.expected);
        events = other.events;
        usualRate = other.usualRate;
        dispersions = other.dispersions;
        claimed = new boolean[bands()][windows()];
    }

    /** One in which the accesses themselves are the events. */
    static Plane ofAccesses(Grid grid, double[][] observed, double[][] expected) {
        return new Plane(
                grid, observed, expected, record -> (double) grid.index().count(record), 0);
    }

    /** One with cells of its own, none of them claimed. */
    Plane copy() {
        return new Plane(this);
    }

    static double[][] copyOf(double[][] cells) {
        return Arrays.stream(cells).map(double[]::clone).toArray(double[][]::new);
    }

    /** The greatest among some bands. */
    double dispersion(int from, int to) {
        return Arrays.stream(dispersions, from, to).max().orElse(1);
    }

    int bands() {
        return grid.bands().count();
    }

    int windows() {
        return grid.windows().count();
    }

    boolean isClaimed(int band, int window) {
        return claimed[band][window];
    }

    /** Takes every cell that touches a region out of the search. */
    void claim(Region region) {
        for (int band = grid.bands().bandOf(region.keys().from());
                band <= grid.bands().bandOf(region.keys().to() - 1);
                band++) {
            int from = grid.windows().windowOf(region.time().start());
            int to = grid.windows().windowOf(region.time().end() - 1) + 1;
            Arrays.fill(claimed[band], from, to, true);
            Arrays.fill(observed[band], from, to, 0);
            Arrays.fill(expected[band], from, to, 0);
        }
    }

    /** Takes every cell for which no count is expected out of the search. */
    void claimUnexpected() {
        for (int band = 0; band < bands(); band++) {
            for (int window = 0; window < windows(); window++) {
                claimed[band][window] |= expected[band][window] == 0;
                observed[band][window] = claimed[band][window] ? 0 : observed[band][window];
            }
        }
    }

    /** One sum for each window, over some bands. */
    static double[] byWindow(double[][] cells, int fromBand, int toBand) {
        double[] sums = new double[cells[0].length];
        for (int band = fromBand; band < toBand; band++) {
            for (int window = 0; window < sums.length; window++) {
                sums[window] += cells[band][window];
            }
        }
        return sums;
    }

    /** One sum for each band, over some windows. */
    static double[] byBand(double[][] cells, int fromWindow, int toWindow) {
        double[] sums = new double[cells.length];
        for (int band = 0; band < sums.length; band++) {
            for (int window = fromWindow; window < toWindow; window++) {
                sums[band] += cells[band][window];
            }
        }
        return sums;
    }

    /** The operations in each cell. */
    static double[][] accesses(Grid grid) {
        return IntStream.range(0, grid.bands().count())
                .mapToObj(band -> accesses(grid, band))
                .toArray(double[][]::new);
    }

    /** Those of one band. */
    private static double[] accesses(Grid grid, int band) {
        double[] cells = new double[grid.windows().count()];
        Arrays.setAll(cells, window -> (double) grid.accesses(band, window));
        return cells;
    }
}
