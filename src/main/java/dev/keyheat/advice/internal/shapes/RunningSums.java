package dev.keyheat.advice.internal.shapes;

/** Sums the cells of any run of bands in one step, as they were when it was made. */
final class RunningSums {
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
