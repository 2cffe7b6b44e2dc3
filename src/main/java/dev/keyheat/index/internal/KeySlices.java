package dev.keyheat.index.internal;

import dev.keyheat.access.internal.Workers;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/** A pass over some keys, on all cores. The slices are the same on any machine, and so are sums over them. */
public final class KeySlices {
    /** A smaller slice takes less time than starting a thread for it. */
    private static final int LEAST_RECORDS = 250_000;

    private static final int MOST_SLICES = 16;

    private KeySlices() {}

    /** Each slice's result, in key order. */
    public static <T> List<T> map(AccessIndex index, KeyRange keys, Function<KeyRange, T> pass) {
        int first = index.firstRecord(keys.from());
        long records = (long) index.firstRecord(keys.to()) - first;
        int slices = (int) Math.max(1, Math.min(MOST_SLICES, records / LEAST_RECORDS));
        IntUnaryOperator bound = slice -> slice == 0
                ? keys.from()
                : slice == slices ? keys.to() : index.rankAt(first + (int) (records * slice / slices));
        Map<Integer, T> results = new ConcurrentSkipListMap<>();
        Workers.run(
                Runtime.getRuntime().availableProcessors(),
                slices,
                slice -> results.put(
                        slice, pass.apply(new KeyRange(bound.applyAsInt(slice), bound.applyAsInt(slice + 1)))));
        return List.copyOf(results.values());
    }
}
