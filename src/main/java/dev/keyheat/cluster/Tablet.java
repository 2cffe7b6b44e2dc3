package dev.keyheat.cluster;

import dev.keyheat.index.KeyRange;

/**
 * A key range that one node serves as a unit for one period.
 *
 * @param node counted from 0
 * @param load the accesses that it took in that period
 */
public record Tablet(KeyRange keys, int node, double load) {}
