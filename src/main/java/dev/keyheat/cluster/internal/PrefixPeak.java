package dev.keyheat.cluster.internal;

import dev.keyheat.access.RowKey;

/**
 * The S3 prefix that came closest to the limit of a partition.
 *
 * @param prefix up to and with its last slash; empty for the top of the bucket
 * @param rate its requests a second at that moment
 * @param utilisation that as a part of the limit
 */
public record PrefixPeak(RowKey prefix, double rate, double utilisation) {}
