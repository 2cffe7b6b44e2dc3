package dev.keyheat.ui.heatmap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.heatmap.Grid;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.ui.ModelTest;
import dev.keyheat.ui.SmallLogs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CellCursorTest extends ModelTest {
    private final CellCursor cursor = new CellCursor(workspace);
    private Grid grid;

    @BeforeEach
    void openALog() {
        open(SmallLogs.even(20, 20));
        grid = read(() -> workspace.map().heatmap().getValue().orElseThrow().grid());
    }

    @Test
    void itStartsAtTheHottestCellAndStopsAtTheEdges() {
        assertThat(after(() -> cursor.move(1, 0))).isEqualTo(grid.hottestCell(grid.region()));

        act(() -> workspace.navigation().select(grid.cell(0, 0)));
        assertThat(after(() -> cursor.move(-1, 0))).isEqualTo(grid.cell(0, 0));
        assertThat(after(() -> cursor.move(1, 1))).isEqualTo(grid.cell(1, 1));
    }

    @Test
    void aSelectionStretchesButNeverEmpties() {
        act(() -> workspace.navigation().select(grid.cell(2, 3)));

        assertThat(after(() -> cursor.stretch(-1, 0))).isEqualTo(grid.cell(2, 3));
        assertThat(after(() -> cursor.stretch(1, 1))).isEqualTo(grid.cell(2, 3).span(grid.cell(3, 4)));
        assertThat(after(cursor::selectWindow).keys()).isEqualTo(grid.region().keys());
        assertThat(after(cursor::selectBand)).isEqualTo(grid.region());
    }

    @Test
    void zoomingKeepsTheSelectionInView() {
        act(() -> {
            workspace.navigation().select(grid.cell(19, 0));
            cursor.zoom(0.5);
        });

        Region viewport = read(
                () -> workspace.navigation().viewport().getValue().orElseThrow().region());
        assertThat(viewport.keys()).isEqualTo(new KeyRange(10, 20));
        assertThat(viewport.overlaps(grid.cell(19, 0))).isTrue();
    }

    private Region after(Runnable change) {
        act(change);
        return read(() ->
                workspace.navigation().selection().getValue().orElseThrow().region());
    }
}
