package dev.keyheat.advice;

import java.util.Locale;

/** The kinds of finding. */
public enum Kind {
    TIMESTAMP_FIRST("Timestamp first"),
    SEQUENTIAL_ID("Sequential id"),
    LOW_CARDINALITY_PREFIX("Too few prefixes"),
    HOT_ROW("Hot row"),
    HOT_PREFIX("Hot prefix"),
    HOT_RANGE("Hot range"),
    MUTABLE_KEY("Changing value in the key"),
    UNREVERSED_DOMAIN("Domain not reversed"),
    WIDE_SCAN("Wide scans"),
    FAN_OUT("Query fan-out"),
    OVER_SALTED("Too many buckets"),
    UNPADDED_NUMBER("Unpadded number"),
    OVERSIZED_KEY("Oversized key"),
    CEILING("Ceiling ahead"),
    SWEEP("Sweep"),
    BURST("Burst"),
    PERIODIC("Periodic load"),
    HOT_SLOT("Hot slot"),
    LARGE_ROW("Large rows"),
    SLOW_RANGE("Slow range"),
    FAILING_RANGE("Failing range"),
    QUIET_RANGE("Quiet range"),
    BATCHES("Batches"),
    TREND("Load trend"),
    WRITE_CHANGE("Change in writes"),
    READ_CHANGE("Change in reads");

    private final String title;

    Kind(String title) {
        this.title = title;
    }

    /** Its name in JSON and in the docs. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Its heading. */
    public String title() {
        return title;
    }
}
