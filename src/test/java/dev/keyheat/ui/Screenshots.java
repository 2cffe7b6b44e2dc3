package dev.keyheat.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.IncidentLog;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.heatmap.internal.page.Note;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.Extent;
import dev.keyheat.index.internal.SameKeys;
import dev.keyheat.ui.kit.Theme;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.Slider;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Drives the window and saves the pictures in docs/images. Its name keeps it out of {@code mvn verify}. */
class Screenshots extends WindowTest {
    private static final Path FLEET = Path.of("sample-data/fleet-timestamp-first.csv.gz");

    /** Long enough for fades to end and the last job's result to be painted. */
    private static final long SETTLING_MILLIS = 1_000;

    @BeforeEach
    void enlarge() {
        interact(() -> {
            shell.stage().setWidth(1440);
            shell.stage().setHeight(860);
        });
    }

    @Test
    void welcome() throws IOException {
        interact(() -> shell.stage().setHeight(680));
        save("welcome");
    }

    @Test
    void cluster() throws IOException {
        open(Path.of("sample-data/fleet-type-first.csv.gz"));
        awaitFixes();
        clickOn("#cluster-tab");
        awaitText(".side", "3.0");
        save("cluster");
    }

    @Test
    void findings() throws IOException {
        interact(() -> workspace.display().theme().set(Theme.DARK));
        open(FLEET);
        awaitFixes();
        save("findings");
        clickOn("Compare");
        await("the comparison", () -> shell.pages().showing().get());
        sleep(3 * SETTLING_MILLIS);
        save("compare");
    }

    @Test
    void incident() throws IOException {
        AccessIndex index = open(Path.of("sample-data/game-incident.csv.gz"));
        awaitText(".verdict-bar", "Hot range");
        act(() -> {
            workspace
                    .notebook()
                    .notes()
                    .add(new Note("deploy 7.2", new Extent(null, new TimeRange(IncidentLog.ONSET, IncidentLog.ONSET))));
            KeyRange keys = SameKeys.between(index, RowKey.of("player#5050"), RowKey.of("player#5400"));
            workspace
                    .navigation()
                    .pick(new Region(keys, new TimeRange(IncidentLog.ONSET + 20_000, IncidentLog.ONSET + 220_000)));
        });
        awaitText("#stands-out", "matchmaker");
        save("incident");
        act(workspace.navigation()::clearSelection);
        command("What changed?");
        await("the maps", () -> workspace.display().changes().get().isPresent());
        save("changes");
    }

    @Test
    void hotTablets() throws IOException {
        open(Path.of("sample-data/game-incident.csv.gz"));
        dialogs.answer(Files.writeString(folder.resolve("hot.txt"), """
                TABLE    CPU_USAGE  START_TIME                 END_TIME                   START_KEY         END_KEY
                players  89.3       2025-03-04T14:06:00+00:00  2025-03-04T14:08:00+00:00  player#4600#rank  player#5700#rank
                players  46.8       2025-03-04T14:08:00+00:00  2025-03-04T14:10:00+00:00  player#5200#rank  player#5259#rank
                """));
        command("Hot tablets…");
        awaitText("#hot-tablets", "2 hot tablets");
        awaitText("#findings", "Hot range");
        press(KeyCode.SHIFT).release(KeyCode.SHIFT);
        save("hot-tablets");
    }

    @Test
    void rowTypes() throws IOException {
        open(Path.of("sample-data/shop-row-types.csv.gz"));
        awaitFixes();
        save("heatmap");
        clickOn("Open in designer");
        awaitText("#design-result", "times the traffic");
        await("both maps", () -> workspace.display().comparison().get().isPresent());
        save("designer");
        command("Key schema…");
        awaitText("#row-types", "of accesses");
        save("key-schema");
    }

    @Test
    void newTable() throws IOException {
        interact(() -> shell.stage().setHeight(780));
        clickOn("#new-table").clickOn("#start-orders");
        save("new-table");
        clickOn("#find-key");
        awaitText("#nodes-needed", "SSD");
        save("designs");
    }

    @Test
    void selection() throws IOException {
        open(Path.of("sample-data/shop-access.log.gz"));
        awaitText(".root", "Hotspot");
        push(KeyCode.SHORTCUT, KeyCode.DIGIT0).type(KeyCode.H, KeyCode.B);
        clickOn("#selection-tab");
        awaitText("#selection", "One key");
        save("selection");
    }

    @Test
    void presentation() throws IOException {
        open(FLEET);
        type(KeyCode.F5);
        awaitText("#caption", "Every write");
        interact(() -> lookup("#theatre .slider").queryAs(Slider.class).setValue(0.8));
        await("the hint to go", () -> !lookup("#notice").query().isVisible());
        save("presentation");
    }

    @Test
    void lesson() throws IOException {
        type(KeyCode.F2);
        await("the lessons", () -> lookup("#lesson-4").tryQuery().isPresent());
        clickOn("#lesson-4");
        while (!read(() -> textOf("#deck")).contains("Third try")) {
            type(KeyCode.PAGE_DOWN).sleep(SETTLING_MILLIS);
        }
        type(KeyCode.DIGIT3).sleep(2 * SETTLING_MILLIS);
        interact(() -> lookup("#theatre .slider").queryAs(Slider.class).setValue(1));
        save("lesson");
    }

    private void awaitFixes() {
        await("a fix", () -> lookup("Copy code").tryQuery().isPresent());
    }

    private void save(String name) throws IOException {
        moveTo(0, 1_199);
        sleep(SETTLING_MILLIS);
        WritableImage shot = read(() -> shell.stage().getScene().snapshot(null));
        int width = (int) shot.getWidth();
        int height = (int) shot.getHeight();
        int[] pixels = new int[width * height];
        shot.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, width, height, pixels, 0, width);
        assertThat(ImageIO.write(
                        image, "png", Path.of("docs/images", name + ".png").toFile()))
                .isTrue();
    }
}
