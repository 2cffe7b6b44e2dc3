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
 */
public record Peak(TimeRange time, int node, double rate, double utilisation, Capacity capacity) {
    /** A rate over more milliseconds than this hides shorter peaks, so it is called a mean. */
    private static final long LONG_TICK = 10_000;

    /** So far ahead, something else gives out first, and the exact factor says nothing. */
    private static final double FAR_AHEAD = 1_000;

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
        return peak + ", " + Figures.percent(utilisation) + " of what "
                + (isOfPrefix()
                        ? "S3 serves for one partitioned prefix."
                        : "one " + capacity.name() + " node can serve.");
    }

    /** A sentence on how far traffic can grow, or must fall. */
    public String describeHeadroom() {
        if (!capacity.isKnown()) {
            return "Set a node's capacity to see how far traffic can grow.";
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
