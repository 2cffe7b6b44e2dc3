package dev.keyheat.heatmap;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.index.AccessIndex;
import java.util.Optional;

/** What a cell measures. Reads include scans and writes include deletes, so the two add up to the operations. */
public enum Metric {
    OPERATIONS("ops", "Operations"),
    READS("reads", "Reads"),
    WRITES("writes", "Writes"),
    BYTES_READ("bytes-read", "Bytes read"),
    BYTES_WRITTEN("bytes-written", "Bytes written"),
    MEAN_LATENCY("mean-latency", "Mean latency"),
    MAX_LATENCY("max-latency", "Maximum latency"),
    DISTINCT_ROWS("distinct-rows", "Distinct rows"),
    ROWS_SCANNED("rows-scanned", "Rows scanned"),
    FAILURES("failures", "Failures");

    private final String id;
    private final String label;

    Metric(String id, String label) {
        this.id = id;
        this.label = label;
    }

    /** The name that {@code --metric} takes. */
    public String id() {
        return id;
    }

    public String label() {
        return label;
    }

    /** Latencies are in milliseconds, do not add up, and have no value in a cell without accesses. */
    boolean isLatency() {
        return this == MEAN_LATENCY || this == MAX_LATENCY;
    }

    /** What a log lacks for this metric, if anything: "sizes", "scans". */
    public Optional<String> lackIn(AccessIndex index) {
        boolean reads = index.accesses(Operation.READ) + index.accesses(Operation.SCAN) > 0;
        boolean writes = index.accesses(Operation.WRITE) + index.accesses(Operation.DELETE) > 0;
        String lack = switch (this) {
            case OPERATIONS, DISTINCT_ROWS -> "";
            case READS -> reads ? "" : "reads";
            case WRITES -> writes ? "" : "writes";
            case BYTES_READ -> !index.hasBytes() ? "sizes" : reads ? "" : "reads";
            case BYTES_WRITTEN -> !index.hasBytes() ? "sizes" : writes ? "" : "writes";
            case MEAN_LATENCY, MAX_LATENCY -> index.hasLatency() ? "" : "latencies";
            case ROWS_SCANNED -> index.accesses(Operation.SCAN) > 0 ? "" : "scans";
            case FAILURES -> index.hasStatus() ? "" : "statuses";
        };
        return lack.isEmpty() ? Optional.empty() : Optional.of(lack);
    }

    /** A value in few characters, for a legend or an axis. */
    public String brief(double value) {
        return switch (this) {
            case BYTES_READ, BYTES_WRITTEN -> Figures.bytes(value);
            case MEAN_LATENCY, MAX_LATENCY -> Figures.duration(value);
            default -> Figures.compact(value);
        };
    }

    /** A value with its unit: {@code 1,204 reads}, {@code 3.1 kB written}. */
    public String describe(double value) {
        return switch (this) {
            case OPERATIONS -> Figures.counted((long) value, "operation");
            case READS -> Figures.counted((long) value, "read");
            case WRITES -> Figures.counted((long) value, "write");
            case BYTES_READ -> brief(value) + " read";
            case BYTES_WRITTEN -> brief(value) + " written";
            case MEAN_LATENCY -> Double.isNaN(value) ? "No latency" : brief(value) + " on average";
            case MAX_LATENCY -> Double.isNaN(value) ? "No latency" : brief(value) + " at most";
            case DISTINCT_ROWS -> Figures.counted((long) value, "distinct row");
            case ROWS_SCANNED -> Figures.counted((long) value, "row") + " scanned";
            case FAILURES -> Figures.counted((long) value, "failure");
        };
    }
}
