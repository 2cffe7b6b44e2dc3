package dev.keyheat.ui.follow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.filter.Condition;
import dev.keyheat.access.internal.filter.ConditionParser;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.heatmap.internal.colour.Highlight;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.LogFilter;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeyScope;
import dev.keyheat.ingest.LogFiles;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ui.ModelTest;
import dev.keyheat.ui.importing.ImportedLog;
import dev.keyheat.ui.state.MapModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowerTest extends ModelTest {
    private static final int KEYS = 400;

    @TempDir
    Path folder;

    private final Random random = new Random(1);
    private final MapModel map = workspace.map();
    private final BooleanProperty held = new SimpleBooleanProperty();
    private Path file;
    private ImportedLog source;
    private Follower follower;
    private int written;

    /** It is long enough that its start settles its format, so that later lines are read alone. */
    @BeforeEach
    void followALog() throws IOException {
        file = Files.writeString(folder.resolve("a.csv"), "timestamp,row_key,operation,client,table\n" + lines(6_000));
        source = new ImportedLog(LogFiles.of(List.of(file), ReadOptions.DEFAULTS), LogFilter.ALL, "");
        act(() -> workspace.open(source, List.of(file), LogFilter.ALL, failures::add));
        await("the log", () -> workspace.index().isPresent());
        AccessIndex opened = read(workspace::index).orElseThrow();
        follower = read(() -> new Follower(workspace, source, Choices.FIXED, failures::add));
        await("the first reading", () -> workspace.index().orElseThrow() != opened && map.isCurrent());
        act(() -> map.holdWhile(held));
    }

    @AfterEach
    void stopFollowing() {
        act(follower::stop);
    }

    @Test
    void newLinesAreDrawnBeforeTheyAreMergedAndTheViewStays() throws IOException {
        KeyScope scope = new KeyScope(RowKey.of("k#1"), null, "k#1");
        List<Condition> filter = ConditionParser.parse("client!=client-application-number-0");
        List<Condition> lit = ConditionParser.parse("operation=read");
        act(() -> workspace.narrowTo(scope));
        await("the scope", () -> workspace.narrowing().scope().isPresent());
        act(() -> workspace.filter(filter, () -> map.highlight().set(Optional.of(lit.get(0))), failures::add));
        await("the highlight", () -> onScreen().colouring() instanceof Highlight);
        AccessIndex before = read(workspace::index).orElseThrow();
        Region zoom = new Region(new KeyRange(10, 90), before.frame().time());
        Region selection =
                new Region(new KeyRange(20, 30), new TimeRange(TestLog.START + 5_000, TestLog.START + 9_000));
        act(() -> {
            workspace.navigation().zoomTo(zoom);
            workspace.navigation().select(selection);
            held.set(true);
        });

        for (int step = 0; step < 2; step++) {
            Files.writeString(file, lines(140), StandardOpenOption.APPEND);
            Grid expected = gridOfTheFile(scope, filter, zoom.keys());
            await("the new lines", () -> onScreen().grid().accesses() == expected.accesses());
        }
        Heatmap added = read(this::onScreen);
        AccessIndex kept = AccessIndex.of(source, Progress.NONE).where(filter, ZoneOffset.UTC, Progress.NONE);
        assertThat(read(workspace::index)).contains(before);
        assertHolds(added.grid(), kept);
        assertHolds(((Highlight) added.colouring()).lit().grid(), kept.where(lit, ZoneOffset.UTC, Progress.NONE));

        List<Boolean> wereLit = new ArrayList<>();
        act(() -> {
            map.onScreen()
                    .subscribe(shown -> shown.ifPresent(each -> wereLit.add(each.colouring() instanceof Highlight)));
            held.set(false);
        });
        await("the merge", () -> onScreen().grid().counted() != before);
        assertThat(cells(read(this::onScreen).grid())).isEqualTo(cells(gridOfTheFile(scope, filter, zoom.keys())));
        assertThat(read(() -> List.copyOf(wereLit))).containsOnly(true);
        assertThat(read(workspace::narrowing).where()).isEqualTo(filter);
        assertThat(read(() -> map.annotations().getValue().selection())).contains(selection);
    }

    @Test
    void whatIsOnScreenIsMergedWhenFollowingStops() throws IOException {
        act(() -> held.set(true));
        Files.writeString(file, lines(100), StandardOpenOption.APPEND);
        await("the new lines", () -> onScreen().grid().accesses() == written);
        act(() -> {
            follower.stopReading();
            held.set(false);
        });
        await("the merge", () -> onScreen().grid().counted().records() == written);
    }

    @Test
    void eachOfSeveralTablesGetsItsOwnNewLinesBeforeTheyAreMerged() throws IOException {
        Files.writeString(file, lines(1_000).replace(",main", ",other"), StandardOpenOption.APPEND);
        await(
                "the other table",
                () -> workspace.log().getValue().orElseThrow().log().tables().size() == 2);
        act(() -> held.set(true));

        Files.writeString(file, lines(100) + lines(30).replace(",main", ",other"), StandardOpenOption.APPEND);
        await("the new lines", () -> onScreen().grid().accesses() == 6_100);
        act(() -> workspace.chooseTable("other"));
        await("the other table's new lines", () -> onScreen().grid().accesses() == 1_030);
        assertThat(read(workspace::index).orElseThrow().records()).isEqualTo(1_000);

        act(() -> held.set(false));
        await("the merge", () -> onScreen().grid().counted().records() == 1_030);
        act(() -> workspace.chooseTable("main"));
        await("the first table", () -> onScreen().grid().counted().records() == 6_100);
    }

    @Test
    void distinctRowsAreDrawnBeforeTheyAreMerged() throws IOException {
        act(() -> workspace.display().metric().set(Metric.DISTINCT_ROWS));
        await("the metric", () -> onScreen().grid().metric() == Metric.DISTINCT_ROWS);
        act(() -> held.set(true));
        for (int step = 0; step < 2; step++) {
            Files.writeString(file, lines(110), StandardOpenOption.APPEND);
            await("the new lines", () -> onScreen().grid().accesses() == written);
        }
        assertThat(read(workspace::index).orElseThrow().records()).isEqualTo(6_000);
        assertHolds(read(this::onScreen).grid(), AccessIndex.of(source, Progress.NONE));
    }

    @Test
    void linesThatAreTooManyToAddComeWithTheMerge() throws IOException {
        Files.writeString(file, lines(1_000), StandardOpenOption.APPEND);
        await("the new lines", () -> onScreen().grid().accesses() == written);
        assertHolds(read(this::onScreen).grid(), AccessIndex.of(source, Progress.NONE));
    }

    private Heatmap onScreen() {
        return map.onScreen().getValue().orElseThrow();
    }

    /** As the map would show the file if it were read anew. No key is new, so the ranks are the same. */
    private Grid gridOfTheFile(KeyScope scope, List<Condition> filter, KeyRange keys) {
        AccessIndex frame = AccessIndex.of(source, Progress.NONE).within(scope, Progress.NONE);
        GridSpec spec =
                GridSpec.of(frame).withViewport(new Region(keys, frame.time())).fitting(600, 400);
        return Grid.toDraw(frame, frame.where(filter, ZoneOffset.UTC, Progress.NONE), spec, Progress.NONE);
    }

    private static void assertHolds(Grid grid, AccessIndex accesses) {
        assertThat(cells(grid))
                .isEqualTo(cells(grid.counting(accesses, grid.windows().time(), Progress.NONE)));
    }

    private static List<Object> cells(Grid grid) {
        List<Object> cells = new ArrayList<>();
        for (int band = 0; band < grid.bands().count(); band++) {
            for (int window = 0; window < grid.windows().count(); window++) {
                cells.add(List.of(grid.cell(band, window), grid.value(band, window)));
            }
        }
        return cells;
    }

    private String lines(int count) {
        StringBuilder lines = new StringBuilder();
        for (int end = written + count; written < end; written++) {
            lines.append(TestLog.START + 10L * written)
                    .append(",k#")
                    .append(written < KEYS ? written : random.nextInt(KEYS))
                    .append(
                            random.nextBoolean()
                                    ? ",read,client-application-number-"
                                    : ",write,client-application-number-")
                    .append(random.nextInt(3))
                    .append(",main\n");
        }
        return lines.toString();
    }
}
