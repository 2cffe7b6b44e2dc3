package dev.keyheat.index.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeySlicesTest {
    @Test
    void theSlicesCoverTheKeysOnceAndInOrderEvenAroundAHeavyKey() {
        try (AccessIndex index = TestLog.index(sink -> {
            Access access = new Access();
            for (int i = 0; i < 1_000_100; i++) {
                sink.accept(access.start(i, Operation.READ).key(RowKey.of(i % 5 < 3 ? "k5" : "k" + i % 1_000)));
            }
        })) {
            KeyRange all = index.whole().keys();

            List<KeyRange> slices = KeySlices.map(index, all, keys -> keys);

            assertThat(slices).hasSize(4);
            assertThat(slices.stream()
                            .flatMapToInt(keys -> IntStream.range(keys.from(), keys.to()))
                            .toArray())
                    .isEqualTo(IntStream.range(0, all.to()).toArray());
        }
    }
}
