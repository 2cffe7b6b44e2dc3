package dev.keyheat.ingest.internal.bytes;

/**
 * The most that a log may hold of anything. Each is far above real use, and keeps a damaged file from filling memory.
 */
public final class Limits {
    /** One record. A JSON file on a single line is cut between its objects, and may be longer. */
    public static final int LINE_BYTES = 64_000_000;

    /** Sixteen times the 4 KB that Bigtable allows. */
    public static final int KEY_BYTES = 65_535;

    /** One quoted CSV field. A quote that is still open after this much is taken for text. */
    public static final int QUOTED_BYTES = 16_000_000;

    /** Columns of a table, or differently named fields of a JSON log. */
    public static final int COLUMNS = 4_096;

    public static final int JSON_DEPTH = 200;

    /** How many accesses one record may stand for. */
    public static final long COUNT = 1_000_000_000_000L;

    /** Any size, latency or number of rows. A double still holds it exactly. */
    public static final long QUANTITY = 1_000_000_000_000_000L;

    private Limits() {}
}
