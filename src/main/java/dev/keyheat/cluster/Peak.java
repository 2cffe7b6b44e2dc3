package dev.keyheat.cluster;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * The moment at which a node came closest to its capacity.
 *
 * @param rate that node's accesses a second
 * @param utilisation how full it was; over 1, it could not keep up. 0 if the capacity is unknown
 * @param refused the part of the log's accesses that failed, on a store that refuses what is over its limit; else 0
 */
public record Peak(TimeRange time, int node, double rate, double utilisation, Capacity capacity, double refused) {
    /** A rate over more milliseconds than this hides shorter peaks, so it is called a mean. */
    private static final long LONG_TICK = 10_000;

    /** So far ahead, something else gives out first, and the exact factor says nothing. */
    private static final double FAR_AHEAD = 1_000;

    /** Where a node is this many times fuller than its rate explains, the sentence says why. */
    private static final double BULKY = 1.25;

    /** Fewer failures than this are stray errors, and do not show that a limit has been reached. */
    private static final double MANY_REFUSED = 0.01;

    /** A peak in a log with no refusals. */
    public Peak(TimeRange time, int node, double rate, double utilisation, Capacity capacity) {
        this(time, node, rate, utilisation, capacity, 0);
    }

    /** Whether {@link #headroom} can be claimed: a capacity is known, and the log's own failures do not belie it. */
    public boolean hasHeadroomFigure() {
        return capacity.isKnown() && (utilisation > 1 || refused < MANY_REFUSED);
    }

    /** The accesses a second that fill a node, at this moment's mix of reads and writes. */
    public double fullRate() {
        return rate / utilisation;
    }

    /** The factor by which all traffic can grow before that node is full; under 1 if it is already. */
    public double headroom() {
        return 1 / utilisation;
    }

    /** A sentence on how full the node gets. */
    public String describeLoad() {
        String over =
                time.length() > LONG_TICK ? " (averaged over " + Figures.duration((double) time.length()) + ")" : "";
        String peak = "The busiest " + (isOfPrefix() ? "prefix" : "node") + " peaks at " + Figures.rate(rate) + over;
        if (!capacity.isKnown()) {
            return peak + ".";
        }
        boolean bulky = utilisation > BULKY * rate / Math.min(capacity.readsASecond(), capacity.writesASecond());
        return peak + (bulky ? ". With its bytes and rows, that is " : ", ") + Figures.percent(utilisation)
                + " of what "
                + (isOfPrefix()
                        ? "S3 serves for one partitioned prefix."
                        : "one " + capacity.name() + " node can serve.");
    }

    /** A sentence on how far traffic can grow, or must fall. */
    public String describeHeadroom() {
        if (!capacity.isKnown()) {
            return "Set a node's capacity to see how far traffic can grow.";
        } else if (!hasHeadroomFigure()) {
            return "Yet " + Figures.percent(refused)
                    + " of the requests fail already, so count on no headroom: S3 may hold several prefixes in one partition.";
        } else if (utilisation > 1) {
            return isOfPrefix()
                    ? "S3 answers 503 Slow Down until it has split that prefix, or traffic falls to "
                            + Figures.percent(headroom()) + " of today's."
                    : "It cannot keep up until traffic falls to " + Figures.percent(headroom()) + " of today's.";
        }
        return "Traffic can grow " + describeGrowth()
                + (isOfPrefix() ? " before S3 must split it." : " before it is full.");
    }

    /** The {@link #headroom} as people say it: {@code by 30%}, {@code 2.4 times}, {@code about 280 times}. */
    public String describeGrowth() {
        double times = headroom();
        if (times >= FAR_AHEAD) {
            return "more than a thousand times";
        } else if (times < 2) {
            return "by " + (int) (100 * (times - 1)) + "%";
        }
        String rounded = BigDecimal.valueOf(times)
                .round(new MathContext(2, RoundingMode.DOWN))
                .stripTrailingZeros()
                .toPlainString();
        return (times < 10 ? "" : "about ") + rounded + " times";
    }

    private boolean isOfPrefix() {
        return capacity.equals(Capacity.S3_PREFIX);
    }
}
