package dev.keyheat.advice.internal.shapes;

/**
 * Neighbouring places in a row of counts, such as bands, windows or keys, with the sums of their counts.
 *
 * @param to one past the last
 */
record Run(int from, int to, double observed, double expected) {
    static final Run NONE = new Run(0, 0, 0, 0);

    /** Where nothing at all was expected, a ratio is taken to be this. */
    private static final double GREATEST_RATIO = 10_000;

    /** The run whose counts are most likely to have been a given ratio times the expected ones, with none around it so. */
    static Run likeliest(double[] observed, double[] expected, double ratio) {
        double reward = Math.log(ratio);
        double cost = ratio - 1;
        double best = 0;
        int bestFrom = 0;
        int bestTo = 0;
        double sum = 0;
        for (int at = 0, from = 0; at < observed.length; at++) {
            sum += reward * observed[at] - cost * expected[at];
            if (sum <= 0) {
                sum = 0;
                from = at + 1;
            } else if (sum > best) {
                best = sum;
                bestFrom = from;
                bestTo = at + 1;
            }
        }
        return of(observed, expected, bestFrom, bestTo);
    }

    static Run of(double[] observed, double[] expected, int from, int to) {
        double seen = 0;
        double due = 0;
        for (int at = from; at < to; at++) {
            seen += observed[at];
            due += expected[at];
        }
        return new Run(from, to, seen, due);
    }

    boolean isEmpty() {
        return from == to;
    }

    boolean overlaps(Run other) {
        return from < other.to && other.from < to;
    }

    int size() {
        return to - from;
    }

    double ratio() {
        return observed >= GREATEST_RATIO * expected ? (observed > 0 ? GREATEST_RATIO : 0) : observed / expected;
    }

    /** The logarithm of how much likelier Poisson counts like these are at a ratio than with nothing going on. */
    double support(double ratio) {
        return observed * Math.log(ratio) - expected * (ratio - 1);
    }

    /** The support for its own ratio; 0 if it has no more than was expected. */
    double surprise() {
        return ratio() > 1 ? departure() : 0;
    }

    /** The support for its own ratio, whether it has more than was expected or less. */
    double departure() {
        return observed > 0 ? support(ratio()) : expected;
    }
}
