package dev.keyheat.cluster;

import dev.keyheat.access.TimeRange;

/**
 * A row whose work alone is enough to make one period slow, however the tablets are cut. Scans do not count.
 *
 * @param time the period, or the whole log if it has none
 * @param share the row's part of all work in that time
 */
public record HotRow(int rank, TimeRange time, long accesses, double share) {
    static final int LEAST_ACCESSES = 100;
}
