package dev.keyheat.index;

import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts a key range into pieces of about equally many records, to be worked on side by side. */
final class Slices {
    private static final int RECORDS_A_SLICE = 1 << 19;

    private Slices() {}

    static Stream<KeyRange> of(AccessIndex index, KeyRange keys) {
        int first = index.firstRecord(keys.from());
        int slices = 1 + (index.firstRecord(keys.to()) - first - 1) / RECORDS_A_SLICE;
        int[] bounds = IntStream.rangeClosed(0, slices)
                .map(i -> i == 0 ? keys.from() : i == slices ? keys.to() : index.rankAt(first + i * RECORDS_A_SLICE))
                .toArray();
        return IntStream.range(0, slices).mapToObj(i -> new KeyRange(bounds[i], bounds[i + 1]));
    }
}
