package dev.keyheat.advice.internal.sample;

import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One record of a {@link Sample}, without its further columns, of which there may be thousands. */
public record SampledRecord(int rank, int record, long time, Operation operation, RowKey key) {
    private static final int SIZE = 8_000;

    /** Records drawn at random from some keys, in key order; never none. */
    public static List<SampledRecord> draw(AccessIndex index, KeySet keys) {
        long population = keys.records(index);
        SplittableRandom random = new SplittableRandom(population);
        AccessIndex.Reader reader = index.reader();
        if (keys.isScattered()) {
            return keys.someRecords(index, SIZE)
                    .distinct()
                    .mapToObj(record -> read(index, reader, record))
                    .toList();
        }
        List<SampledRecord> drawn = new ArrayList<>();
        for (KeyRange range : keys.ranges()) {
            int first = index.firstRecord(range.from());
            int end = index.firstRecord(range.to());
            IntStream records = population <= SIZE
                    ? IntStream.range(first, end)
                    : random.ints(1 + (long) SIZE * (end - first) / population, first, end)
                            .sorted()
                            .distinct();
            records.forEachOrdered(record -> drawn.add(read(index, reader, record)));
        }
        return drawn;
    }

    private static SampledRecord read(AccessIndex index, AccessIndex.Reader reader, int record) {
        int rank = index.rankAt(record);
        return new SampledRecord(rank, record, index.time(record), index.operation(record), reader.key(rank));
    }

    /** A scan's start need be no row, so scans are left out unless there is nothing else. */
    public static List<SampledRecord> rowsOf(List<SampledRecord> drawn) {
        List<SampledRecord> rows =
                drawn.stream().filter(one -> one.operation != Operation.SCAN).toList();
        return rows.isEmpty() ? drawn : rows;
    }
}
