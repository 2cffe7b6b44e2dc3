package dev.keyheat.cluster;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;

/**
 * The moment at which a node came closest to its capacity.
 *
 * @param rate that node's accesses a second
 * @param utilisation how full it was; over 1, it could not keep up
 */
public record Peak(TimeRange time, int node, double rate, double utilisation, Capacity capacity) {
    /** A rate over more milliseconds than this hides shorter peaks, so it is called a mean. */
    private static final long LONG_TICK = 10_000;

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
        return "The busiest node peaks at " + Figures.rate(rate) + over + ", " + Figures.percent(utilisation)
                + " of what one " + capacity.name() + " node can serve.";
    }

    /** A sentence on how far traffic can grow, or must fall. */
    public String describeHeadroom() {
        return utilisation > 1
                ? "It cannot keep up until traffic falls to " + Figures.percent(headroom()) + " of today's."
                : "Traffic can grow " + Figures.ratio(headroom()) + " times before it is full.";
    }
}
