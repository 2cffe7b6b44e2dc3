package dev.keyheat.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.GeneratedLog;
import dev.keyheat.heatmap.Grid;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated logs in every view of the window. {@code -Dlogs=50} tries more of them. */
class AnyLogWindowTest extends TourTest {
    static IntStream seeds() {
        return GeneratedLog.seeds(1);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyViewShowsAnyLog(int seed) {
        GeneratedLog log = new GeneratedLog(seed);
        act(() -> workspace.display().zone().set(ZoneId.of(log.oneOf(GeneratedLog.ZONES))));
        assertThat(open(log.writeTo(folder)).records()).as("%s", log).isEqualTo(log.records());

        showInEveryView();
        for (double factor : List.of(1e-3, 1e-12, 1e6, 1e12)) {
            act(() -> workspace.navigation().zoom(factor, factor, 0.5, 0.5));
            Grid grid = grid();
            assertThat(grid.region().time().length()).as("%s", log).isPositive();
        }
    }
}
