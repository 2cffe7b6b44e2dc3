package dev.keyheat.heatmap;

import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Summary.KeyLoad;
import java.util.Comparator;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Finds the keys that alone outweigh several bands, and so deserve a band each. */
final class HeavyKeys {
    private static final int BANDS_OUTWEIGHED = 2;

    /** A heavy key costs up to two bands, its own and the one that it splits; half the bands stay for the rest. */
    private static final int BANDS_FOR_EACH = 4;

    private HeavyKeys() {}

    /** Their ranks, in order. */
    static int[] among(AccessIndex index, KeyRange keys, int bands) {
        int first = index.firstRecord(keys.from());
        int end = index.firstRecord(keys.to());
        IntToLongFunction load = rank -> load(index, index.firstRecord(rank), index.firstRecord(rank + 1));
        long heavy = Math.max(2, BANDS_OUTWEIGHED * load(index, first, end) / bands);
        // Unweighted, a heavy key is a long run of records, which a probe every so many records cannot miss.
        IntStream candidates = index.hasCounts()
                ? IntStream.range(keys.from(), keys.to())
                : IntStream.rangeClosed(0, (int) ((end - first - 1) / heavy))
                        .map(probe -> index.rankAt((int) (first + probe * heavy)))
                        .distinct();
        return candidates
                .filter(rank -> load.applyAsLong(rank) >= heavy)
                .mapToObj(rank -> new KeyLoad(rank, load.applyAsLong(rank)))
                .sorted(Comparator.comparingLong(KeyLoad::accesses).reversed())
                .limit(Math.max(bands > 2 ? 1 : 0, bands / BANDS_FOR_EACH))
                .mapToInt(KeyLoad::rank)
                .sorted()
                .toArray();
    }

    private static long load(AccessIndex index, int from, int to) {
        if (!index.hasCounts()) {
            return (long) to - from;
        }
        long load = 0;
        for (int record = from; record < to; record++) {
            load += index.count(record);
        }
        return load;
    }
}
