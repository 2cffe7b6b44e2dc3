package dev.keyheat.advice.internal.trial;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.ReadCost.Cost;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The scans of some keys of a log, of those whose range is known.
 *
 * @param count all of them, weighted
 * @param records the lines of the log that they are
 * @param sample some of them, evenly spaced in key order
 */
public record ScanLoad(long count, int records, List<Crossing> sample) {
    private static final int MOST_SAMPLED = 1_000;
    private static final int KEYS_LOOKED_AT = 64;

    /**
     * One scan.
     *
     * @param rows how many of the keys were rows already when it ran; an estimate if they are many
     */
    public record Crossing(int record, KeyRange keys, double rows) {}

    /** A scan counts among the keys at which it starts. */
    public static ScanLoad of(AccessIndex index, KeySet keys, Progress progress) {
        long count = 0;
        int seen = 0;
        int step = 1;
        List<Integer> kept = new ArrayList<>();
        AccessIndex.Reader reader = index.reader();
        for (KeyRange range : index.accesses(Operation.SCAN) > 0 ? keys.ranges() : List.<KeyRange>of()) {
            for (int record = index.firstRecord(range.from()), end = index.firstRecord(range.to());
                    record < end;
                    record++) {
                if (reader.scan(record) != null) {
                    progress.check();
                    count += index.count(record);
                    if (seen++ % step == 0) {
                        kept.add(record);
                    }
                    if (kept.size() == 2 * MOST_SAMPLED) {
                        kept = new ArrayList<>(IntStream.range(0, MOST_SAMPLED)
                                .map(i -> 2 * i)
                                .mapToObj(kept::get)
                                .toList());
                        step *= 2;
                    }
                }
            }
        }
        return new ScanLoad(
                count,
                seen,
                kept.stream().map(record -> crossing(index, record)).toList());
    }

    /** What these scans cost for each of the logged queries that they serve; null if there are none. */
    @Nullable
    Cost costEach(long queries, AccessIndex index) {
        if (count == 0 || queries == 0) {
            return null;
        }
        double requests = (double) count / queries;
        // Where a range grows at its start, the keys that a limit leaves of it are the log's newest, and not yet there.
        double rows = sample.stream()
                .mapToDouble(one -> Math.max(one.rows, (double)
                        Objects.requireNonNull(index.scan(one.record)).rowsReturned()))
                .average()
                .orElse(0);
        return new Cost(requests, requests * rows);
    }

    /** A row that a later write makes is not crossed, or every open-ended read of the newest rows would look wide. */
    public static Crossing crossing(AccessIndex index, int record) {
        KeyRange keys = index.crossedKeys(index.rankAt(record), record);
        int looked = Math.min(KEYS_LOOKED_AT, keys.size());
        long there = Sampling.scatter(keys.from(), keys.size(), KEYS_LOOKED_AT)
                .map(rank -> RowRuns.firstPoint(index, rank))
                .filter(first -> first >= 0
                        && (index.operation(first) != Operation.WRITE || index.time(first) <= index.time(record)))
                .count();
        return new Crossing(record, keys, (double) there * keys.size() / looked);
    }
}
