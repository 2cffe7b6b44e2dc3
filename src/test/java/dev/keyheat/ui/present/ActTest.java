package dev.keyheat.ui.present;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.cluster.Replay;
import dev.keyheat.export.Comparison.Design;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Palette;
import dev.keyheat.index.AccessIndex;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ActTest {
    @ParameterizedTest
    @CsvSource({"60000, 10:15:00", "86400000, 2025-01-30 00:00:00"})
    void theClockHasADateOnlyInAPlayOfSeveralDays(long window, String halfWay) {
        AccessIndex index = TestLog.index(sink -> {
            for (int i = 0; i < 30; i++) {
                sink.accept(TestLog.access(i * window, Operation.READ, "key"));
            }
        });
        GridSpec spec = GridSpec.of(index).withBuckets(GridSpec.AUTOMATIC, GridSpec.AUTOMATIC, window);
        Grid grid = Grid.of(index, spec, Progress.NONE);
        Look look = Look.of(Palette.LIGHT);
        Act act = new Act(new Design("", grid, Replay.of(index, 1, Progress.NONE)), Heatmap.of(grid, 0, look));

        assertThat(act.clockAt(0.5, look.times(grid))).isEqualTo(halfWay);
    }
}
