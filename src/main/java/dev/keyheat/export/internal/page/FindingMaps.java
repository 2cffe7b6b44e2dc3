package dev.keyheat.export.internal.page;

import dev.keyheat.access.Operation;
import dev.keyheat.advice.Finding;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.index.AccessIndex;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells on which map a finding shows. */
public final class FindingMaps {
    private FindingMaps() {}

    /** None if that is the map of operations. */
    public static Optional<Metric> metricOf(Finding finding, AccessIndex index) {
        boolean written = finding.standsOut().stream().anyMatch(one -> one.is(Operation.WRITE));
        Stream<Metric> metrics = switch (finding.kind()) {
            case SLOW_RANGE -> Stream.of(Metric.MEAN_LATENCY);
            case FAILING_RANGE -> Stream.of(Metric.FAILURES);
            case WIDE_SCAN -> Stream.of(Metric.ROWS_SCANNED);
            case WRITE_CHANGE -> Stream.of(Metric.WRITES);
            case READ_CHANGE -> Stream.of(Metric.READS);
            case LARGE_ROW ->
                written ? Stream.of(Metric.BYTES_WRITTEN) : Stream.of(Metric.BYTES_READ, Metric.BYTES_WRITTEN);
            default -> Stream.of();
        };
        return metrics.filter(metric -> metric.lackIn(index).isEmpty()).findFirst();
    }
}
