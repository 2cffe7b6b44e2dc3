package dev.keyheat.advice.internal.shapes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class OwnLoadTest {
    private static final long HOUR = 3_600_000;
    private static final int ROWS = 100;

    /** Five days in which the rows under "a" get so many accesses a minute, by the hour of the log, beside steady ones. */
    private static boolean isFoundToStartAtSix(IntUnaryOperator perMinute) {
        try (AccessIndex index = TestLog.index(sink -> {
            for (int minute = 0, row = 0; minute < 5 * 24 * 60; minute++) {
                for (int each = -4; each < perMinute.applyAsInt(minute / 60); each++) {
                    sink.accept(TestLog.access(
                            60_000L * minute, Operation.READ, each < 0 ? "b" + row++ % 3_001 : "a" + row++ % ROWS));
                }
            }
        })) {
            Block fromSix = new Block(
                    index.keysWithPrefix(RowKey.of("a")),
                    List.of(new TimeRange(TestLog.START + 6 * HOUR, index.time().end())),
                    3);
            Grid grid = Grid.of(index, GridSpec.of(index).fitting(360, 1_000), Progress.NONE);
            return OwnLoad.withoutFalseEdges(fromSix, grid).equals(fromSix);
        }
    }

    @Test
    void aFirstNightThatIsLikeTheOthersIsNoTimeBeforeAStart() {
        assertThat(isFoundToStartAtSix(hour -> hour % 24 < 6 ? 1 : 4)).isFalse();
    }

    @Test
    void oneThatIsFarLowerThanTheyAreIs() {
        assertThat(isFoundToStartAtSix(hour -> hour < 6 ? 1 : hour % 24 < 6 ? 3 : 12))
                .isTrue();
    }
}
