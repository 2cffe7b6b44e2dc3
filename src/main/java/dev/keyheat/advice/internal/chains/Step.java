package dev.keyheat.advice.internal.chains;

/** The part of a chain of bright cells that lies in one band, from its first window to its last. */
public record Step(int band, int first, int last, double centre, double observed, double surprise) {

    /** A chain goes on across a cell that chance left dim. */
    public static final int REACH = 2;

    public int thickness() {
        return last - first + 1;
    }

    boolean isNearInTime(Step other) {
        return first <= other.last + REACH && other.first <= last + REACH;
    }

    public Step joined(Step other) {
        double both = observed + other.observed;
        return new Step(
                band,
                Math.min(first, other.first),
                Math.max(last, other.last),
                (centre * observed + other.centre * other.observed) / both,
                both,
                surprise + other.surprise);
    }
}
