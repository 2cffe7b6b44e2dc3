package dev.keyheat.access.internal;

import dev.keyheat.access.Placement;
import java.util.Locale;

/** What serves a table. The cluster model gives each its own way to split and place keys, and its own limits. */
public enum Store {
    BIGTABLE("Bigtable", Placement.RANGE, "tablet"),
    HBASE("HBase", Placement.RANGE, "region"),
    REDIS("Redis Cluster", Placement.HASH, "slot"),
    S3("Amazon S3", Placement.RANGE, "partition"),
    /** Any other store that places keys by hash. */
    HASHED("Hashed store", Placement.HASH, "slot");

    private final String title;
    private final Placement placement;
    private final String unit;

    Store(String title, Placement placement, String unit) {
        this.title = title;
        this.placement = placement;
        this.unit = unit;
    }

    /** Its name for {@code --store}, in JSON and in Keyheat's CSV. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Its name in a list. */
    public String title() {
        return title;
    }

    /** Its name within a sentence. */
    public String inSentence() {
        return this == HASHED ? "a hashed store" : title;
    }

    /** How it places keys, unless a user says otherwise. */
    public Placement placement() {
        return placement;
    }

    /** Its own word for the keys that one node serves as a unit. */
    public String unit() {
        return unit;
    }
}
