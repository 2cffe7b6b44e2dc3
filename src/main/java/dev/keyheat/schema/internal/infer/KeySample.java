package dev.keyheat.schema.internal.infer;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Operation;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.layout.Values;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Keys drawn at random from some of an index's, the same in every run.
 *
 * @param keys in order, each once; never empty
 * @param population how many rows they were drawn from
 */
public record KeySample(AccessIndex index, KeySet from, List<SampledKey> keys, long population) {
    private static final int KEYS_FOR_ROWS = 200;

    /** Each key is as likely as any other. */
    public static KeySample ofKeys(AccessIndex index, KeySet from, int most) {
        return of(index, from, draw(from.ranges(), from.size(), most));
    }

    /** A key is as likely as it is busy, so that a few hot rows are not lost among many idle ones. */
    public static KeySample ofRecords(AccessIndex index, KeySet from, int most) {
        List<KeyRange> records = from.ranges().stream()
                .map(keys -> new KeyRange(index.firstRecord(keys.from()), index.firstRecord(keys.to())))
                .toList();
        return of(
                index,
                from,
                IntStream.of(draw(records, from.records(index), most))
                        .map(index::rankAt)
                        .distinct()
                        .toArray());
    }

    /** Whether some keys are rows, and not only the bounds of scans. */
    public static boolean holdsRows(AccessIndex index, KeySet keys) {
        return index.accesses(Operation.SCAN) == 0
                || !read(index, draw(keys.ranges(), keys.size(), KEYS_FOR_ROWS), false)
                        .isEmpty();
    }

    /** Up to so many of its keys, for finding their layout. */
    public Values values(int most) {
        List<SampledKey> some = Sampling.spread(keys, most);
        return values(some, some.stream().map(SampledKey::text).toList());
    }

    /** A stretch of each of some of its keys. */
    public Values values(List<SampledKey> some, List<String> texts) {
        boolean dated = index.info().clock() == Clock.WALL;
        return new Values(
                texts, dated ? some.stream().mapToLong(SampledKey::born).toArray() : null);
    }

    /** A scan's bound need be no row, so such keys are left out unless there is nothing else. */
    private static KeySample of(AccessIndex index, KeySet from, int[] ranks) {
        List<SampledKey> keys = read(index, ranks, false);
        keys = keys.isEmpty() ? read(index, ranks, true) : keys;
        return new KeySample(index, from, keys, (long) from.size() * keys.size() / ranks.length);
    }

    private static List<SampledKey> read(AccessIndex index, int[] ranks, boolean takesScans) {
        AccessIndex.Reader reader = index.reader();
        List<SampledKey> keys = new ArrayList<>();
        for (int rank : ranks) {
            SampledKey key = SampledKey.at(index, reader, rank, takesScans);
            if (key != null) {
                keys.add(key);
            }
        }
        return keys;
    }

    /** Numbers from some ranges, in order. Even steps would never draw two neighbours, and so hide values that recur. */
    private static int[] draw(List<KeyRange> ranges, int size, int most) {
        int[] places = size <= most
                ? IntStream.range(0, size).toArray()
                : new SplittableRandom(size)
                        .ints(most, 0, size)
                        .sorted()
                        .distinct()
                        .toArray();
        return KeySet.numbersAt(ranges, places);
    }
}
