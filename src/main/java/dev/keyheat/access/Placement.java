package dev.keyheat.access;

/** How the store that wrote a log assigns keys to nodes. */
public enum Placement {
    /** By contiguous key ranges, as Bigtable and HBase do. */
    RANGE,
    /** By a hash of the key, as Redis and most caches do: a hot row matters, key order does not. */
    HASH
}
