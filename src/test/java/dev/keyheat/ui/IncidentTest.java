package dev.keyheat.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.IncidentLog;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.export.internal.page.MapView;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.heatmap.internal.colour.Highlight;
import dev.keyheat.heatmap.internal.page.Note;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.Extent;
import dev.keyheat.template.KeyTemplate;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IncidentTest extends WindowTest {
    private Path log;

    @BeforeEach
    void openTheIncident() throws IOException {
        log = Files.copy(Path.of("sample-data/game-incident.csv.gz"), folder.resolve("game-incident.csv.gz"));
        open(log);
    }

    @Test
    void fromTheFirstLookToThePostMortem() throws IOException {
        Grid all = grid();
        Region line = new Region(
                all.index().keysWithPrefix(RowKey.of("player#52")),
                new TimeRange(IncidentLog.ONSET, all.index().time().end()));
        awaitText(".verdict-bar", "Hot range since 14:06:00");

        act(() -> workspace.navigation().pick(line));
        command("Selection pane");
        awaitText("#stands-out", "service = matchmaker");
        assertThat(read(() -> textOf("#stands-out"))).startsWith("service = matchmaker");
        clickOn("#stands-out .light-up");
        await(
                "the highlight",
                () -> workspace.map().heatmap().getValue().orElseThrow().colouring() instanceof Highlight);
        clickOn("#stands-out .leave-out");
        awaitText("#filter-bar", "service!=matchmaker");
        awaitText(".verdict-bar", "Healthy");
        Grid rest = grid();
        assertThat(bandsOf(rest)).isEqualTo(bandsOf(all));
        assertThat(hottest(rest, line)).isLessThan(hottest(all, line) / 5);

        command("Clear the filter");
        awaitText(".verdict-bar", "Hot range");
        clickOn("#what-changed");
        awaitText("#change-1", "Accesses to the keys from \"player#5200#rank\" to \"player#5259#rank\" rose");
        assertThat(read(() -> textOf("#changes")))
                .contains("14:00:00 to 14:06:00", "Latency up", "Failures up", "service = matchmaker");
        type(KeyCode.ESCAPE);

        act(workspace.navigation()::clearSelection);
        command("Add a note…");
        write("deploy 7.2", 0);
        clickOn("#note-time").write("14:06", 0).type(KeyCode.ENTER);
        Note note = new Note("deploy 7.2", new Extent(null, new TimeRange(IncidentLog.ONSET, IncidentLog.ONSET)));
        assertThat(read(() -> workspace.map().annotations().getValue().notes())).containsExactly(note);
        command("Filter…");
        write("reg", 0).type(KeyCode.TAB).write("e", 0);
        awaitText("#suggestions", "eu");
        type(KeyCode.DOWN, KeyCode.ENTER);
        awaitText("#filter-share", "Keeps 33");
        act(() -> {
            workspace.display().metric().set(Metric.WRITES);
            workspace
                    .navigation()
                    .zoomTo(new Region(
                            all.index().keysWithPrefix(RowKey.of("player#")),
                            new TimeRange(IncidentLog.ONSET - 120_000, IncidentLog.ONSET + 120_000)));
            workspace.notebook().designs().add(KeyTemplate.parse("{when:match#}{1}#{2|reverse}"));
        });
        MapView left = read(workspace::mapView);
        Path view = folder.resolve("incident.keyheat");
        dialogs.answer(view);
        clickOn("#save-view");
        awaitText("#notes-pane", "saved in incident.keyheat");
        command("Close log");
        act(() -> workspace.display().metric().set(Metric.OPERATIONS));

        open(view);
        assertThat(read(workspace::mapView)).isEqualTo(left);
        assertThat(read(() -> textOf("#filter-bar"))).contains("region=eu");
        command("Designer pane");
        awaitText("#candidates", "reverse");
        command("Findings pane");
        await("the verdict", () -> workspace.advice().get().isPresent());
        Path png = folder.resolve("incident.png");
        dialogs.answer(png);
        command("Export picture…");
        clickOn("#save-picture");
        await("the picture", () -> Files.exists(png));
        assertThat(dialogs.questions()).isEmpty();
        // The note is green, both on the map and among the captions below it.
        BufferedImage image = ImageIO.read(png.toFile());
        for (int top : new int[] {0, 3 * image.getHeight() / 4}) {
            assertThat(image.getRGB(0, top, image.getWidth(), image.getHeight() / 4, null, 0, image.getWidth()))
                    .contains(0xFF7CF2C8);
        }
    }

    @Test
    void aDragThatStartsJustAfterAFindingIsComparedFromItsOnset() {
        Grid all = grid();
        awaitText(".verdict-bar", "Hot range since 14:06:00");
        TimeRange late = new TimeRange(
                IncidentLog.ONSET + 2 * all.windows().length(),
                all.index().time().end());

        act(() -> workspace.navigation().pick(new Region(all.index().whole().keys(), late)));
        clickOn("#what-changed");

        awaitText("#change-1", "rose");
        assertThat(read(() -> textOf("#changes"))).contains("14:00:00 to 14:06:00");
    }

    @Test
    void unsavedNotesAreAskedAboutAndAMovedLogIsFound() throws IOException {
        act(() -> workspace.notebook().notes().add(new Note("rollback", Extent.EVERYTHING)));
        command("Close log");
        command("Quit");
        act(() -> workspace.open(SmallLogs.even(3, 3)));
        assertThat(dialogs.questions())
                .hasSize(3)
                .allMatch(question -> question.startsWith("Your notes are not saved"));
        assertThat(read(() -> workspace.inputs())).containsExactly(log);

        Path view = folder.resolve("notes.keyheat");
        dialogs.reply("Save the view…");
        dialogs.answer(view);
        command("Close log");
        await("the log to close", () -> workspace.index().isEmpty());

        Path moved =
                Files.move(log, Files.createDirectory(folder.resolve("old")).resolve("tuesday.csv.gz"));
        dialogs.reply("Find it…");
        dialogs.answer(moved);
        open(view);
        assertThat(dialogs.questions().get(4)).contains("has moved", "game-incident.csv.gz");
        assertThat(read(() -> List.copyOf(workspace.notebook().notes())))
                .map(Note::text)
                .containsExactly("rollback");
    }

    @Test
    void aMistakeInTheFilterIsExplainedAndAnyColumnCanBeBrokenDown() {
        command("Filter…");
        write("servce=shop", 0).type(KeyCode.ENTER);
        awaitText("#filter-bar", "no column called 'servce'. Its columns: service, region, status");

        command("Selection pane");
        awaitText("#who", "Select part of the heatmap");
        clickOn("#break-down").clickOn("region");
        awaitText("#breakdown", "region = asia");
        assertThat(read(() -> textOf("#breakdown"))).contains("region = eu", "region = us");
    }

    private static List<KeyRange> bandsOf(Grid grid) {
        return IntStream.range(0, grid.bands().count())
                .mapToObj(grid.bands()::get)
                .toList();
    }

    private static double hottest(Grid grid, Region region) {
        Region cell = grid.hottestCell(region);
        return grid.value(
                grid.bands().bandOf(cell.keys().from()),
                grid.windows().windowOf(cell.time().start()));
    }
}
