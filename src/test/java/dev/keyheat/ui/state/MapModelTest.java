package dev.keyheat.ui.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.TimeRange;
import dev.keyheat.heatmap.Annotations;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.heatmap.Palette;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.ui.ModelTest;
import dev.keyheat.ui.SmallLogs;
import dev.keyheat.ui.kit.Theme;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MapModelTest extends ModelTest {
    private final MapModel model = workspace.map();
    private final Display display = workspace.display();
    private AccessIndex index;

    @BeforeEach
    void openALog() {
        index = open(SmallLogs.even(200, 60));
    }

    @Test
    void afterARushOfMovesTheHeatmapIsOfTheLast() {
        Heatmap map = after(() -> {
            for (int keys = 100; keys >= 10; keys--) {
                workspace.navigation().zoomTo(new Region(new KeyRange(0, keys), index.time()));
            }
        });

        assertThat(map.grid().accesses()).isEqualTo(10 * 60);
    }

    @Test
    void aChangeOfColourOrMetricKeepsTheCells() {
        Grid before = after(() -> {}).grid();

        Heatmap dark = after(() -> display.theme().set(Theme.DARK));
        assertThat(dark.look().palette()).isEqualTo(Palette.DARK);
        assertThat(dark.grid()).isSameAs(before);

        Grid rows = after(() -> display.metric().set(Metric.DISTINCT_ROWS)).grid();
        assertThat(rows.metric()).isEqualTo(Metric.DISTINCT_ROWS);
        assertThat(rows.bands()).isSameAs(before.bands());
    }

    @Test
    void goingBackToTheWholeLogCountsNothingUnlessTheCellsHaveChanged() {
        Region part = new Region(new KeyRange(0, 10), index.time());
        Grid whole = after(() -> {}).grid();

        after(() -> workspace.navigation().zoomTo(part));
        assertThat(after(() -> workspace.navigation().zoomTo(index.bulk())).grid())
                .isSameAs(whole);

        after(() -> workspace.navigation().zoomTo(part));
        after(() -> display.window().set(30_000L));
        assertThat(after(() -> workspace.navigation().zoomTo(index.bulk()))
                        .grid()
                        .windows()
                        .length())
                .isEqualTo(30_000);
    }

    @Test
    void aChosenWindowHoldsOnlyWhileItFitsTheViewport() {
        assertThat(after(() -> display.window().set(30_000L)).grid().windows().length())
                .isEqualTo(30_000);

        Region tenSeconds = new Region(index.whole().keys(), new TimeRange(TestLog.START, TestLog.START + 10_000));
        assertThat(after(() -> workspace.navigation().zoomTo(tenSeconds))
                        .grid()
                        .windows()
                        .length())
                .isEqualTo(1_000);
    }

    @Test
    void aSmallerPaneGetsFewerBands() {
        assertThat(after(() -> {}).grid().bands().count()).isGreaterThan(8);
        assertThat(after(() -> model.resize(90, 90)).grid().bands().count()).isLessThanOrEqualTo(8);
    }

    @Test
    void annotationsFollowTheSelectionAndGoWithTheLog() {
        Heatmap old = after(() -> {
            workspace.navigation().select(index.whole());
            model.annotate(all -> all.withLit(List.of(index.whole())));
        });
        assertThat(model.annotations().getValue().selection()).contains(index.whole());

        open(SmallLogs.even(3, 3));
        assertThat(model.annotations().getValue()).isEqualTo(Annotations.NONE);
        assertThat(model.isOfOpenLog(old)).isFalse();
    }

    private Heatmap after(Runnable change) {
        act(change);
        await("the heatmap", model::isCurrent);
        return read(() -> model.heatmap().getValue().orElseThrow());
    }
}
