package dev.keyheat.simulate;

/**
 * A qualifier of a column family.
 *
 * @param share the part of all entities that have it
 * @param from the milliseconds after the start at which writes begin to include it
 */
record Column(String family, Field field, double share, long from) {}
