package dev.keyheat.advice.internal.chance;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Neighbouring places in a row of counts, such as bands, windows or keys, with the sums of their counts.
 *
 * @param to one past the last
 */
public record Run(int from, int to, double observed, double expected) {
    public static final Run NONE = new Run(0, 0, 0, 0);

    /** Where nothing at all was expected, a ratio is taken to be this. */
    private static final double GREATEST_RATIO = 10_000;

    /** A gap has the usual counts, to within this factor. */
    private static final double AS_USUAL = 1.5;
    /** It shows in the picture if it is this part of all places, and so many. */
    private static final double NARROWEST_GAP = 0.01;

    private static final int FEWEST_PLACES_OF_A_GAP = 3;
    /** A run with less of itself in gaps than this is one shape with a few holes. */
    private static final double GAPS_OF_STRIPES = 0.15;

    /** Hot rows outweigh all the keys between them, so a run with this part of its places in gaps is several too. */
    private static final double GAPS_OF_LINES = 0.5;

    /** The run whose counts are most likely to have been a given ratio times the expected ones, with none around it so. */
    public static Run likeliest(double[] observed, double[] expected, double ratio) {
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

    public static Run of(double[] observed, double[] expected, int from, int to) {
        double seen = 0;
        double due = 0;
        for (int at = from; at < to; at++) {
            seen += observed[at];
            due += expected[at];
        }
        return new Run(from, to, seen, due);
    }

    /**
     * Its stretches between the gaps in which the counts are as usual; or itself, if those are only a small part of it.
     *
     * @param dispersion how many times the variance of Poisson counts these have by chance
     */
    public List<Run> withoutGaps(double[] seen, double[] usual, double dispersion) {
        List<Run> parts = parts(seen, usual, dispersion);
        boolean several = parts.stream().mapToDouble(Run::expected).sum() <= (1 - GAPS_OF_STRIPES) * expected
                || parts.stream().mapToDouble(part -> part.placesInUse(usual)).sum()
                        <= (1 - GAPS_OF_LINES) * placesInUse(usual);
        return several ? parts : List.of(this);
    }

    private double placesInUse(double[] usual) {
        return (double)
                Arrays.stream(usual, from, to).filter(count -> count > 0).count();
    }

    private List<Run> parts(double[] seen, double[] usual, double dispersion) {
        double level = Math.max(ratio(), 1 / GREATEST_RATIO);
        double[] ifEven =
                Arrays.stream(usual, from, to).map(count -> level * count).toArray();
        Run calm = likeliest(Arrays.copyOfRange(seen, from, to), ifEven, 1 / level);
        Run gap = of(seen, usual, from + calm.from, from + calm.to);
        boolean isGap = gap.from > from
                && gap.to < to
                && gap.size() >= Math.max(FEWEST_PLACES_OF_A_GAP, NARROWEST_GAP * seen.length)
                && (level > 1 ? gap.ratio() <= AS_USUAL : gap.ratio() * AS_USUAL >= 1)
                && calm.support(1 / level) >= Chance.SURPRISE_OF_A_SHAPE * dispersion;
        return isGap
                ? Stream.of(of(seen, usual, from, gap.from), of(seen, usual, gap.to, to))
                        .flatMap(side -> side.parts(seen, usual, dispersion).stream())
                        .toList()
                : List.of(this);
    }

    public boolean isEmpty() {
        return from == to;
    }

    public boolean overlaps(Run other) {
        return from < other.to && other.from < to;
    }

    public int size() {
        return to - from;
    }

    public double ratio() {
        return observed >= GREATEST_RATIO * expected ? (observed > 0 ? GREATEST_RATIO : 0) : observed / expected;
    }

    /** The logarithm of how much likelier Poisson counts like these are at a ratio than with nothing going on. */
    public double support(double ratio) {
        return observed * Math.log(ratio) - expected * (ratio - 1);
    }

    /** The support for its own ratio; 0 if it has no more than was expected. */
    public double surprise() {
        return ratio() > 1 ? departure() : 0;
    }

    /** The support for its own ratio, whether it has more than was expected or less. */
    public double departure() {
        return observed > 0 ? support(ratio()) : expected;
    }
}
