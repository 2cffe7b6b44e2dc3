package dev.keyheat.cluster;

import dev.keyheat.index.KeyRange;

/**
 * A key range that one node serves as a unit for one period.
 *
 * @param node counted from 0
 * @param load the accesses that it took in that period
 * @param work the node time that they took, in requests for one small row
 */
public record Tablet(KeyRange keys, int node, double load, double work) {
    /** A tablet on which each access is one request. */
    public Tablet(KeyRange keys, int node, double load) {
        this(keys, node, load, load);
    }
}
