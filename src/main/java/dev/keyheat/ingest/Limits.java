package dev.keyheat.ingest;

/** The most that a log may hold of anything. Each is far above real use, and keeps a damaged file from filling memory. */
final class Limits {
    static final int LINE_BYTES = 64_000_000;
    static final int KEY_BYTES = 65_535;
    static final int QUOTED_BYTES = 16_000_000;
    static final int COLUMNS = 4_096;
    static final int JSON_DEPTH = 200;
    static final long COUNT = 1_000_000_000_000L;
    static final long QUANTITY = 1_000_000_000_000_000L;

    private Limits() {}
}
