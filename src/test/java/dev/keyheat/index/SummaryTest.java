package dev.keyheat.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryTest {
    @Test
    void theSlicesOfALargeLogAddUp() {
        int records = 1_200_000;
        AccessIndex index = TestLog.index(sink -> {
            Access access = new Access();
            for (int i = 0; i < records; i++) {
                // The first and the last key are the busiest, and lie in different slices.
                int key = i % 4 == 0 ? 0 : i % 8 == 1 ? 201 : 1 + i / 6_000;
                sink.accept(access.start(i, i % 3 == 0 ? Operation.WRITE : Operation.READ)
                        .key(new byte[] {(byte) key}, 0, 1)
                        .bytes(10)
                        .latencyMicros(1 + i % 1_000));
            }
        });
        Summary summary = Summary.of(index, index.whole(), 2, Progress.NONE);

        assertThat(summary.accesses(Operation.WRITE)).isEqualTo(400_000);
        assertThat(summary.bytesRead()).isEqualTo(8_000_000);
        assertThat(summary.distinctKeys()).isEqualTo(202);
        assertThat(summary.topKeys())
                .extracting(key -> key.rank() + ": " + key.accesses())
                .containsExactly("0: 300000", "201: 150000");
        assertThat(summary.medianMicros()).isEqualTo(500);
        assertThat(summary.p99Micros()).isEqualTo(990);
        assertThat(Breakdown.earliest(index, index.whole(), 3, Progress.NONE))
                .map(index::time)
                .containsExactly(0L, 1L, 2L);
    }

    @Test
    void bytesPastWhatALongHoldsStopAtItsMost() {
        AccessIndex index = TestLog.index(sink -> {
            sink.accept(TestLog.access(0, Operation.READ, "a")
                    .count(1_000_000_000_000L)
                    .bytes(10_000_000));
            sink.accept(TestLog.access(1, Operation.WRITE, "a").count(3).bytes(1_000_000_000_000_001L));
        });
        Summary summary = Summary.of(index, index.whole(), 1, Progress.NONE);

        assertThat(summary.bytesRead()).isEqualTo(Long.MAX_VALUE);
        assertThat(summary.bytesWritten()).isEqualTo(3_000_000_000_000_003L);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 3, 4_099, 1_000_000_007})
    void latenciesOfAnySizeKeepThreeDigits(long unit) {
        AccessIndex index = TestLog.index(sink -> {
            for (int i = 1; i <= 1_000; i++) {
                sink.accept(TestLog.access(i, Operation.READ, "key" + i % 3).latencyMicros(i * unit));
            }
        });
        Summary summary = Summary.of(index, index.whole(), 1, Progress.NONE);
        assertThat(summary.medianMicros()).isCloseTo(500 * unit, withinPercentage(0.1));
        assertThat(summary.p99Micros()).isCloseTo(990 * unit, withinPercentage(0.1));
    }
}
