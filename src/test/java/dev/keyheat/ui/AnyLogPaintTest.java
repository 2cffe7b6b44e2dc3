package dev.keyheat.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.GeneratedLog;
import dev.keyheat.access.Progress;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Layout;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.heatmap.Palette;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.ingest.LogFiles;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ui.kit.PaintedPane;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated logs on the window's canvas, at any size from one pixel up. {@code -Dlogs=500} tries more of them. */
class AnyLogPaintTest extends ModelTest {
    @TempDir
    Path folder;

    static IntStream seeds() {
        return GeneratedLog.seeds(16);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyLogIsPaintedAtAnySize(int seed) {
        GeneratedLog log = new GeneratedLog(seed);
        try (AccessIndex index =
                AccessIndex.of(LogFiles.of(List.of(log.writeTo(folder)), ReadOptions.DEFAULTS), Progress.NONE)) {
            List<Metric> metrics = Arrays.stream(Metric.values())
                    .filter(metric -> metric.lackIn(index).isEmpty())
                    .toList();
            for (Layout.Trim trim : Layout.Trim.values()) {
                double width = (double) log.upTo(4_000);
                double height = (double) log.upTo(2_000);
                Look look = Look.of(Palette.LIGHT).withZone(ZoneId.of(log.oneOf(GeneratedLog.ZONES)));
                GridSpec spec = GridSpec.of(index)
                        .withViewport(log.oneIn(2) ? index.whole() : index.bulk())
                        .withMetric(log.oneOf(metrics))
                        .withZone(look.zone())
                        .fitting(width, height);
                Grid grid = Grid.of(index, spec, Progress.NONE);

                List<Region> pointedAt = new ArrayList<>();
                act(() -> new PaintedPane()
                        .paintWith((surface, box) -> {
                            Layout layout = new Layout(Heatmap.of(grid, 0, look), box, trim);
                            layout.paint(surface);
                            pointedAt.add(layout.cellNear(width / 2, height / 2));
                        })
                        .resize(width, height));

                assertThat(pointedAt)
                        .as("%s at %s by %s", log, width, height)
                        .isNotEmpty()
                        .allMatch(grid.region()::overlaps);
            }
        }
    }
}
