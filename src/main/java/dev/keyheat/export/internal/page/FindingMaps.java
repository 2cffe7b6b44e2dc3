package dev.keyheat.export.internal.page;

import dev.keyheat.advice.Finding;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeyRanges;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells on which map a finding shows. */
public final class FindingMaps {
    /** Enough to tell the larger of two sums, unless they are so alike that either map will do. */
    private static final int RECORDS_LOOKED_AT = 1_000;

    private FindingMaps() {}

    /** None if that is the map of operations. */
    public static Optional<Metric> metricOf(Finding finding, AccessIndex index) {
        Stream<Metric> metrics = switch (finding.kind()) {
            case SLOW_RANGE -> Stream.of(Metric.MEAN_LATENCY);
            case FAILING_RANGE -> Stream.of(Metric.FAILURES);
            case WIDE_SCAN -> Stream.of(Metric.ROWS_SCANNED);
            case WRITE_CHANGE -> Stream.of(Metric.WRITES);
            case READ_CHANGE -> Stream.of(Metric.READS);
            case LARGE_ROW ->
                areMostBytesWritten(finding.landmark(), index)
                        ? Stream.of(Metric.BYTES_WRITTEN)
                        : Stream.of(Metric.BYTES_READ, Metric.BYTES_WRITTEN);
            default -> Stream.of();
        };
        return metrics.filter(metric -> metric.lackIn(index).isEmpty()).findFirst();
    }

    private static boolean areMostBytesWritten(Region region, AccessIndex index) {
        return KeyRanges.someRecords(index, region.keys(), RECORDS_LOOKED_AT)
                        .filter(record -> region.time().contains(index.time(record)))
                        .mapToLong(record -> Math.max(0, index.bytes(record))
                                * (index.operation(record).mutates() ? 1 : -1))
                        .sum()
                > 0;
    }
}
