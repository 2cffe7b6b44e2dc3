package dev.keyheat.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.ScrollEvent;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** The main job: open a log, look into it, and export a picture. */
class ExploreTest extends WindowTest {
    private static final String HOT_KEY = "shop#item0500";

    @Test
    void openSelectZoomGoBackAndExport() throws IOException {
        dialogs.answer(shopLog());
        clickOn("Open a log…");
        Grid whole = grid();
        awaitText("#totals", "6,000 accesses  ·  1,000 keys  ·  UTC");

        drag(onMap(0.4, 0.2)).dropTo(onMap(0.6, 0.4));
        Region selected = selection();
        assertThat(selected.keys().size()).isBetween(100, 400);
        type(KeyCode.ENTER);
        assertThat(grid().bands().keys()).isEqualTo(selected.keys());
        assertThat(grid().windows().length()).isLessThan(whole.windows().length());
        type(KeyCode.BACK_SPACE);
        assertThat(grid().region()).isEqualTo(whole.region());

        Path png = folder.resolve("shop.png");
        dialogs.answer(png);
        clickOn("Export");
        ComboBox<String> size = lookup("#size").queryComboBox();
        interact(() -> size.setValue("1280x720"));
        clickOn("#save-picture");
        awaitText("#notice", "Saved " + png);
        BufferedImage image = ImageIO.read(png.toFile());
        assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(1280, 720);
    }

    @Test
    void theKeyboardAloneFindsAndExplainsTheHotKey() throws IOException {
        open(shopLog());
        push(KeyCode.SHORTCUT, KeyCode.DIGIT0).type(KeyCode.H, KeyCode.B);
        assertThat(selection().keys().size()).isOne();
        assertThat(read(() -> map().getAccessibleText())).contains("2,004 operations in this band", HOT_KEY);
        push(KeyCode.SHORTCUT, KeyCode.C);
        assertThat(read(() -> Clipboard.getSystemClipboard().getString())).isEqualTo(HOT_KEY);
        clickOn("#selection-tab");
        awaitText("#selection", "33.4%");
        awaitText("#selection", "This key is 334 times as busy");

        push(KeyCode.SHORTCUT, KeyCode.F).write("m0777").type(KeyCode.ENTER);
        awaitText("#range", "shop#item0777");
        assertThat(grid().bands().count()).isEqualTo(grid().bands().keys().size());
        type(KeyCode.ESCAPE, KeyCode.R);
        assertThat(grid().bands().keys().size()).isEqualTo(1_000);
    }

    @Test
    void theWheelZoomsDownToASingleKeyAndOneStepGoesBack() throws IOException {
        AccessIndex index = open(shopLog());
        moveTo(onMap(0.5, 0.3));
        awaitText("#hover-tip", "shop#item");
        for (int notch = 0; notch < 12; notch++) {
            interact(() -> map().fireEvent(wheelUp(onMap(0.5, 0.3))));
        }
        assertThat(grid().bands().keys().size()).isOne();
        interact(workspace.navigation()::back);
        assertThat(grid().bands().keys().size()).isEqualTo(index.keys());
    }

    @Test
    void shiftDragPansWithoutChangingTheZoom() throws IOException {
        open(shopLog());
        interact(() -> workspace.navigation().zoom(0.5, 0.5, 0.5, 0.5));
        Region before = grid().region();
        press(KeyCode.SHIFT).drag(onMap(0.5, 0.5)).dropTo(onMap(0.4, 0.3)).release(KeyCode.SHIFT);
        Region after = grid().region();
        assertThat(after.keys().size()).isEqualTo(before.keys().size());
        assertThat(after.keys().from()).isGreaterThan(before.keys().from());
        assertThat(after.time().start()).isGreaterThan(before.time().start());
    }

    @Test
    void aClickOnASmallMapPromotesItsMetric() throws IOException {
        open(shopLog());
        clickOn("#all-metrics");
        awaitText("#small-maps", "This log has no writes, latencies, scans or statuses");
        clickOn("#metric-bytes-read");
        assertThat(grid().metric()).isEqualTo(Metric.BYTES_READ);
    }

    @Test
    void escapeLeavesTheSmallMaps() throws IOException {
        open(shopLog());
        clickOn("#all-metrics");
        awaitText("#small-maps", "This log has no writes");
        type(KeyCode.ESCAPE);
        assertThat(lookup("#small-maps").query().isVisible()).isFalse();
    }

    @Test
    void aFailedOrCancelledLoadLeavesTheOpenLog() throws IOException {
        AccessIndex index = open(shopLog());
        interact(() -> workspace.open((sinks, progress) -> {
            throw new KeyheatException("No good.");
        }));
        await("the error", () -> !dialogs.failures().isEmpty());
        assertThat(dialogs.failures().remove()).hasMessage("No good.");

        interact(() -> workspace.open((sinks, progress) -> {
            while (true) {
                progress.check();
                LockSupport.parkNanos(1_000_000);
            }
        }));
        awaitText(".loading", "Cancel");
        clickOn("#cancel-load");
        await("the end of the load", () -> !workspace.loading().running().get());
        assertThat(grid().index()).isSameAs(index);
    }

    @Test
    void tablesAreShownOneAtATime() {
        open((sinks, progress) -> {
            var sink = sinks.get();
            for (String table : List.of("orders", "orders", "users")) {
                sink.accept(TestLog.access(0, Operation.READ, table + "#1").table(table));
            }
            return LogInfo.of("two tables", "csv");
        });
        assertThat(grid().index().key(0)).hasToString("orders#1");
        clickOn("#tables").clickOn("users (1 access)");
        awaitText("#tables", "Table users");
        assertThat(grid().index().key(0)).hasToString("users#1");
    }

    @Test
    void aSampleIsOneClickAway() {
        await("the samples", () -> lookup("#sample-sign-ups").tryQuery().isPresent());
        clickOn("#sample-sign-ups");
        assertThat(grid().index().info().name()).isEqualTo("sign-ups.csv");
    }

    /** A thousand items are each read four times, and one of them 2,000 times more. */
    private Path shopLog() throws IOException {
        StringBuilder csv = new StringBuilder("timestamp,row_key,operation,bytes\n");
        for (int i = 0; i < 6_000; i++) {
            String key = i % 3 == 2
                    ? HOT_KEY
                    : "shop#item"
                            + Integer.toString(10_000 + (i / 3 * 2 + i % 3) * 377 % 1_000)
                                    .substring(1);
            csv.append(TestLog.START + 100L * i).append(',').append(key).append(",read,10\n");
        }
        return Files.writeString(folder.resolve("shop.csv"), csv);
    }

    private Region selection() {
        return read(() ->
                workspace.navigation().selection().getValue().orElseThrow().region());
    }

    private Node map() {
        return lookup("#heatmap").query();
    }

    private Point2D onMap(double across, double down) {
        Bounds bounds = map().localToScreen(map().getLayoutBounds());
        return new Point2D(bounds.getMinX() + across * bounds.getWidth(), bounds.getMinY() + down * bounds.getHeight());
    }

    /** The headless platform's own wheel has another sign and size than a desktop's. */
    private static ScrollEvent wheelUp(Point2D at) {
        return new ScrollEvent(
                ScrollEvent.SCROLL,
                at.getX(),
                at.getY(),
                at.getX(),
                at.getY(),
                false,
                false,
                false,
                false,
                false,
                false,
                0,
                120,
                0,
                120,
                ScrollEvent.HorizontalTextScrollUnits.NONE,
                0,
                ScrollEvent.VerticalTextScrollUnits.NONE,
                0,
                0,
                null);
    }
}
