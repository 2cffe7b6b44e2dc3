package dev.keyheat.ui.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.Progress;
import dev.keyheat.heatmap.CellImage;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Palette;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.simulate.Scenarios;
import dev.keyheat.ui.ModelTest;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.junit.jupiter.api.Test;

class PaintedPaneTest extends ModelTest {
    private static final int WIDTH = 90;
    private static final int HEIGHT = 60;
    private static final int WHITE = 0xFFFFFFFF;

    private final PaintedPane pane = read(PaintedPane::new);

    @Test
    void everyFrameShowsItsOwnCellsThoughImagesAreUsedAgain() {
        List<CellImage> pictures = pictures();
        act(() -> pane.resize(WIDTH, HEIGHT));

        for (int picture : new int[] {0, 1, 2, 0, 0, 0, 2, 1, 2, 2, 0, 1}) {
            CellImage cells = pictures.get(picture);
            int[] expected = new int[WIDTH * HEIGHT];
            cells.paint(expected, 0, WIDTH, WIDTH, HEIGHT);
            act(() -> pane.paintWith((surface, box) -> surface.cells(box, cells)));
            assertThat(pixels()).isEqualTo(expected);
        }
    }

    @Test
    void aPaneThatWasBlankShowsWhatComesNextAndNothingOlder() {
        act(() ->
                pane.paintWith((surface, box) -> surface.fill(box, 0xFF112233)).resize(WIDTH, HEIGHT));
        assertThat(pixels()).containsOnly(0xFF112233);

        act(pane::clear);
        assertThat(pixels()).containsOnly(WHITE);

        act(() -> pane.paintWith((surface, box) -> surface.fillRounded(box, 20, 0xFF445566)));
        assertThat(pixels()).contains(0xFF445566, WHITE).doesNotContain(0xFF112233);
    }

    private static List<CellImage> pictures() {
        try (AccessIndex index =
                AccessIndex.of(Scenarios.named(Scenarios.names().get(0)), Progress.NONE)) {
            Grid grid = Grid.of(index, GridSpec.of(index), Progress.NONE);
            return IntStream.of(-3, 0, 3)
                    .mapToObj(brightness ->
                            Heatmap.of(grid, brightness, Look.of(Palette.LIGHT)).cells())
                    .toList();
        }
    }

    private int[] pixels() {
        return read(() -> {
            pane.paintIfDue();
            int[] pixels = new int[WIDTH * HEIGHT];
            pane.snapshot(null, new WritableImage(WIDTH, HEIGHT))
                    .getPixelReader()
                    .getPixels(0, 0, WIDTH, HEIGHT, PixelFormat.getIntArgbInstance(), pixels, 0, WIDTH);
            return pixels;
        });
    }
}
