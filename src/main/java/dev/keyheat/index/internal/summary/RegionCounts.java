package dev.keyheat.index.internal.summary;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Breakdown.PrefixLoad;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.PrefixTree.Branch;
import dev.keyheat.index.Region;
import dev.keyheat.index.Summary;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that is counted of a region, from one pass on all cores.
 *
 * @param ranges the accesses in each of some key ranges
 * @param earliest some of the first records, in time order and then key order
 */
public record RegionCounts(Summary summary, List<Long> ranges, List<Integer> earliest) {

    /**
     * How much to keep.
     *
     * @param ranges in key order, and not overlapping
     */
    public record Wanted(int topKeys, List<KeyRange> ranges, int earliest) {}

    /** Enough to be worth a task of its own, and few enough that a cancel is prompt. */
    private static final int RECORDS_A_SLICE = 1 << 19;

    public static RegionCounts of(AccessIndex index, Region region, Wanted wanted, Progress progress) {
        EarliestRecords earliest = new EarliestRecords(wanted.earliest());
        Counts all = slices(index, region.keys())
                .parallel()
                .map(slice -> {
                    progress.check();
                    return Counts.of(index, new Region(slice, region.time()), wanted, earliest);
                })
                .reduce(Counts::merge)
                .orElseThrow();
        return new RegionCounts(all.summary(index), all.ranges.accesses(), earliest.records());
    }

    /** Those of some branches that have any access, busiest first, from the accesses of each. */
    public static List<PrefixLoad> loads(List<Branch> branches, List<Long> accesses) {
        return IntStream.range(0, branches.size())
                .mapToObj(place -> new PrefixLoad(branches.get(place), accesses.get(place)))
                .filter(load -> load.accesses() > 0)
                .sorted(Comparator.comparingLong(PrefixLoad::accesses).reversed())
                .toList();
    }

    /** Cuts a key range into one or more pieces of about equally many records. */
    private static Stream<KeyRange> slices(AccessIndex index, KeyRange keys) {
        int first = index.firstRecord(keys.from());
        int slices = 1 + (index.firstRecord(keys.to()) - first - 1) / RECORDS_A_SLICE;
        int[] bounds = IntStream.rangeClosed(0, slices)
                .map(i -> i == 0 ? keys.from() : i == slices ? keys.to() : index.rankAt(first + i * RECORDS_A_SLICE))
                .toArray();
        return IntStream.range(0, slices).mapToObj(i -> new KeyRange(bounds[i], bounds[i + 1]));
    }

    /** What is counted of one slice, or of several. */
    private record Counts(KeyCounts keys, RangeCounts ranges, OperationTotals operations, LatencyCounts latencies) {

        static Counts of(AccessIndex index, Region slice, Wanted wanted, EarliestRecords earliest) {
            Counts counts = new Counts(
                    new KeyCounts(wanted.topKeys()),
                    new RangeCounts(index, wanted.ranges()),
                    new OperationTotals(),
                    new LatencyCounts());
            for (RecordsInTime records = new RecordsInTime(index, slice); records.next(); ) {
                counts.add(records, index.hasLatency());
                earliest.add(records);
            }
            counts.keys.finish();
            return counts;
        }

        private void add(RecordsInTime records, boolean hasLatency) {
            keys.add(records);
            ranges.add(records.records(), records.weights(), records.size());
            operations.add(records.marks(), records.weights(), records.bytes(), records.size());
            if (hasLatency) {
                latencies.add(records.latencies(), records.weights(), records.size());
            }
        }

        Counts merge(Counts other) {
            keys.merge(other.keys);
            ranges.merge(other.ranges);
            operations.merge(other.operations);
            latencies.merge(other.latencies);

            return this;
        }

        Summary summary(AccessIndex index) {
            Map<Operation, Long> accesses = new EnumMap<>(Operation.class);
            double bytesRead = 0;
            double bytesWritten = 0;
            for (Operation operation : Operation.values()) {
                accesses.put(operation, operations.accesses(operation));
                bytesRead += operation.mutates() ? 0 : operations.bytes(operation);
                bytesWritten += operation.mutates() ? operations.bytes(operation) : 0;
            }
            return new Summary(
                    Map.copyOf(accesses),
                    keys.distinct(),
                    (long) bytesRead,
                    (long) bytesWritten,
                    latencies.percentile(50),
                    latencies.percentile(99),
                    keys.busiest(index),
                    operations.failures());
        }
    }
}
