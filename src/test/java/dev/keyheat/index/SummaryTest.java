package dev.keyheat.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.keyheat.TestLog;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryTest {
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
