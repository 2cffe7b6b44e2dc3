package dev.keyheat.cluster;

import dev.keyheat.access.TimeRange;

/**
 * The moment at which a node came closest to its capacity.
 *
 * @param rate that node's accesses a second
 * @param utilisation how full it was; over 1, it could not keep up
 */
public record Peak(TimeRange time, int node, double rate, double utilisation, Capacity capacity) {
    /** The accesses a second that fill a node, at this moment's mix of reads and writes. */
    public double fullRate() {
        return rate / utilisation;
    }

    /** The factor by which all traffic can grow before that node is full; under 1 if it is already. */
    public double headroom() {
        return 1 / utilisation;
    }
}
