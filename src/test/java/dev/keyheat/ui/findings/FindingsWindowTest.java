package dev.keyheat.ui.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.heatmap.Annotations;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.ui.SmallLogs;
import dev.keyheat.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.testfx.util.WaitForAsyncUtils;

class FindingsWindowTest extends WindowTest {
    private static final AccessSource FLEET = writes(i -> (1_736_935_200 + i / 1_000) + "#car" + (1_000 + i % 1_000));

    private static AccessSource writes(IntFunction<String> key) {
        return (sinks, progress) -> {
            AccessSink sink = sinks.get();
            for (int i = 0; i < 8_000; i++) {
                sink.accept(TestLog.access(i, Operation.WRITE, key.apply(i)));
            }
            return LogInfo.of("fleet.csv", "csv");
        };
    }

    private Annotations annotations() {
        return read(() -> workspace.map().annotations().getValue());
    }

    private void pickHottestCellOf(AccessIndex index, String key) {
        Grid grid = grid();
        Region cell = grid.hottestCell(new Region(KeyRange.of(index.rankOf(RowKey.of(key))), index.time()));
        interact(() -> workspace.navigation().pick(cell));
    }

    @Test
    void aFailingRangeSaysWhoIsBehindItAndLeadsToItsOwnMap() {
        open((sinks, progress) -> {
            AccessSink sink = sinks.get();
            Random random = new Random(1);
            for (int i = 0; i < 8_000; i++) {
                int tenant = random.nextInt(20);
                Access access =
                        TestLog.access(i, Operation.READ, "t" + (10 + tenant) + "#" + (1_000 + random.nextInt(200)));
                access.columns().add("plan", tenant == 7 ? "trial" : "paid");
                access.columns().add("status", tenant == 7 ? "429" : "200");
                sink.accept(access.status("status", tenant == 7));
            }
            return LogInfo.of("tenants.csv", "csv");
        });
        awaitText("#finding-1", "Start with the plan that stands out");

        assertThat(read(() -> textOf("#finding-1")))
                .contains("Failing range", "t17#", "plan = trial", "100% here", "0% elsewhere");
        clickOn(".show-metric");
        await("the map of failures", () -> grid().metric() == Metric.FAILURES);
    }

    @Test
    void fromTheVerdictToAComparisonOfTheFixInOnePicture() throws IOException {
        open(FLEET);
        awaitText("#verdict", "Hotspot: timestamp first. 1 of 10 nodes does the work.");
        awaitText("#finding-1", "1.0 → 10.0 of 10");
        assertThat(annotations().marks()).extracting(Annotations.Mark::number).containsExactly(1);
        assertThat(annotations().lit()).isEmpty();

        clickOn("#show-finding");
        assertThat(annotations().lit()).isNotEmpty();
        assertThat(read(() -> textOf("#finding-1"))).contains("{2}#{1}", "1,000 values", "1 → 1,000");

        Path report = folder.resolve("report.html");
        dialogs.answer(report);
        clickOn("File").clickOn("Export report with keys hidden…");
        await("the report", () -> Files.exists(report));
        assertThat(Files.readString(report)).contains("Timestamp first", "xxx9999#9999999999");

        clickOn(".compare");
        awaitText("#comparison", "After: {2}#{1}");
        assertThat(read(() -> textOf("#comparison"))).contains("1.0 of 10 nodes", "10.0 of 10 nodes");
        Button whole = lookup("Whole log").queryButton();
        type(KeyCode.RIGHT, KeyCode.UP);
        await("the zoom", () -> !whole.isDisabled());

        Path picture = folder.resolve("comparison.png");
        dialogs.answer(picture);
        push(KeyCode.SHORTCUT, KeyCode.E);
        clickOn("#save-picture");
        await("the picture", () -> Files.exists(picture));
        assertThat(ImageIO.read(picture.toFile()).getWidth()).isEqualTo(1920);
    }

    @Test
    void aMarkedQueryChangesTheRecommendationWhichOpensInTheDesigner() {
        open(SmallLogs.threeRowTypes());
        awaitText("#recommendation", "Reverse the id");
        assertThat(read(() -> textOf("#recommendation"))).contains("times the traffic", "member#<id>\nstays as it is");
        int finding = read(() -> textOf("#finding-1")).contains("ticket#<counter>") ? 1 : 2;
        act(() -> workspace.map().clickMark(finding));
        ScrollPane pane = lookup("#findings").query();
        act(() -> pane.setVvalue(0.25));
        CheckBox ranges = lookup("#finding-" + finding + " .keep-id-range").query();
        Callable<Double> place = () -> ranges.localToScene(0, 0).getY();
        WaitForAsyncUtils.waitForFxEvents();
        double before = read(place);

        clickOn(ranges);
        awaitText("#recommendation", "Salt into");
        WaitForAsyncUtils.waitForFxEvents();
        assertThat(read(place)).isCloseTo(before, within(1.5));
        assertThat(read(ranges::isFocused)).isTrue();

        String nodes =
                read(() -> lookup("#recommendation .figure").queryLabeled().getText());
        act(() -> lookup("#recommendation .edit-fix").queryButton().fire());
        awaitText("#design-result", nodes);
        assertThat(read(() -> textOf("#whole-template"))).contains("{when:ticket#} {1}#{2|salt:", "{when:ping#}");
    }

    @Test
    void aHotCellOpensItsFindingAndAHarmlessOneSaysWhy() {
        // Five accesses in a row make a bright cell, and are too few for a finding.
        AccessIndex index = open(writes(i -> i / 5 == 802
                ? "k12000-logo"
                : switch (i % 25) {
                    case 1, 2, 3, 4, 5, 6, 7, 8 -> "a-total";
                    case 9, 10, 11, 12, 13, 14 -> "z-total";
                    default -> "k" + (10_000 + i * 7_919 % 4_001);
                }));
        awaitText("#finding-1", "a-total");
        assertThat(read(() -> textOf("#finding-2"))).doesNotContain("z-total");

        pickHottestCellOf(index, "z-total");
        awaitText("#finding-2", "z-total");
        assertThat(annotations().lit()).allMatch(region -> region.keys().contains(index.keys() - 1));

        interact(() -> workspace.map().clickMark(1));
        awaitText("#finding-1", "a-total");
        assertThat(annotations().lit()).allMatch(region -> region.keys().contains(0));

        pickHottestCellOf(index, "k12000-logo");
        awaitText("#bright-spot", "harmless");
        assertThat(annotations().lit()).isEmpty();

        type(KeyCode.N);
        awaitText("#finding-1", "a-total");
        assertThat(read(() -> textOf("#bright-spot"))).isEmpty();
    }

    @Test
    void theAdviceFollowsTheClusterAndTheLogAndCanBeStopped() {
        open(FLEET);
        awaitText("#finding-1", "Fix 1");

        interact(() -> {
            workspace.nodes().set(4);
            lookup("#stop-advice").queryButton().fire();
        });
        awaitText("#verdict", "No verdict");
        clickOn("#resume-advice");
        awaitText("#verdict", "1 of 4 nodes");

        open(writes(i -> "car" + (1_000 + i % 1_000) + "#" + (1_736_935_200 + i / 1_000)));
        awaitText("#verdict", "Healthy.");
        awaitText("#findings", "Nothing to fix");
        assertThat(annotations().marks()).isEmpty();
    }

    @Test
    void aGoodKeyOnTooFewNodesIsNotShownAsAllClear() {
        open(SmallLogs.of(sink -> IntStream.range(0, 12_000)
                .forEach(i -> sink.accept(TestLog.access(i, Operation.READ, "car" + (1_000 + i % 1_000))
                        .count(340)))));

        // A node takes 100 rows at 340 reads a second each, which is twice its 17,000.
        awaitText("#verdict", "But the load peaks at 2");
        awaitText("#findings", "more nodes would do");
        assertThat(lookup(".verdict-bar").query().getStyleClass())
                .contains("warning")
                .doesNotContain("healthy");
    }
}
