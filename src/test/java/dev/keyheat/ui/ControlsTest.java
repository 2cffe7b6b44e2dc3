package dev.keyheat.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.simulate.Scenarios;
import dev.keyheat.ui.kit.SystemDialogs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.DialogPane;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.Test;

/** The window's smaller menus, dialogs and buttons. */
class ControlsTest extends WindowTest {
    @Test
    void theToolbarAndTheViewMenuChangeHowTheLogIsShown() {
        open(SmallLogs.even(100, 60));

        assertThat(choose("#metric", "Distinct rows")).contains("Bytes read (the log has no sizes)");
        assertThat(grid().metric()).isEqualTo(Metric.DISTINCT_ROWS);
        assertThat(choose("#window", "10 s")).containsExactly("Automatic", "1 s", "2 s", "5 s", "10 s", "15 s", "30 s");
        assertThat(grid().windows().count()).isEqualTo(6);
        choose("#group", "By 1 segment");
        assertThat(grid().bands().count()).isOne();

        command("Time zone…");
        act(() -> lookup("#search").queryTextInputControl().setText("tokyo"));
        press("Use this zone");
        awaitText("#totals", "Asia/Tokyo");

        for (ButtonType answer : List.of(ButtonType.CANCEL, ButtonType.OK)) {
            assertThat(grid().index().delimiter()).isEqualTo(Delimiter.of("#"));
            command("Key delimiter…");
            act(() -> {
                lookup(".plain-dialog .text-field").queryTextInputControl().setText("0");
                ((Button) lookup(".plain-dialog").queryAs(DialogPane.class).lookupButton(answer)).fire();
            });
        }
        assertThat(grid().index().delimiter()).isEqualTo(Delimiter.of("0"));
    }

    @Test
    void theSelectionPaneLightsAScanCopiesKeysAndZooms() {
        AccessIndex index = open(SmallLogs.of(sink -> {
            sink.accept(TestLog.access(0, Operation.SCAN, "b")
                    .scan(new Scan(RowKey.of("d"), Access.UNKNOWN, Access.UNKNOWN, "")));
            for (String key : List.of("a", "c", "c", "c", "d")) {
                sink.accept(TestLog.access(5_000, Operation.READ, key));
            }
        }));
        command("Selection pane");
        await(
                "the accesses",
                () -> lookup("#accesses").tryQuery().isPresent()
                        && lookup("#accesses").queryTableView().getItems().size() == 6);

        act(() -> lookup("#accesses").queryTableView().getSelectionModel().select(0));
        assertThat(read(() -> workspace.map().annotations().getValue().lit()))
                .extracting(Region::keys)
                .containsExactly(new KeyRange(1, 3));
        act(() -> lookup("#accesses")
                .queryTableView()
                .getContextMenu()
                .getItems()
                .get(0)
                .fire());
        assertThat(copied()).isEqualTo("b");

        press("#hottest .button-icon");
        assertThat(copied()).isEqualTo("c");
        press("#hottest .link");
        awaitText("#selection", "One key");
        press("#zoom-to-selection");
        assertThat(grid().region().keys()).isEqualTo(KeyRange.of(index.rankOf(RowKey.of("c"))));
        press("Clear");
        assertThat(read(() -> workspace.navigation().selection().getValue())).isEmpty();
    }

    @Test
    void aFixOpensAsCodeInTheDesignerAndAsAComparisonThatZooms() {
        open(SmallLogs.timeFirst());
        press("Copy code");
        awaitText("#code-dialog", "{2}#{1}");
        press("Close");
        press("Open in designer");
        await(
                "the designer",
                () -> lookup("#key-template").tryQuery().isPresent()
                        && lookup("#key-template")
                                .queryTextInputControl()
                                .getText()
                                .equals("{2}#{1}"));
        command("Findings pane");

        press("Compare");
        await("the comparison", () -> comparedMillis() == 30_000);
        Node maps = read(() -> lookup("#comparison-maps").query());
        drag(point(maps).atPosition(0.25, 0.3).query())
                .dropTo(point(maps).atPosition(0.35, 0.3).query());
        await("a shorter time", () -> comparedMillis() < 15_000);
        press("Whole log");
        await("the whole time", () -> comparedMillis() == 30_000);
    }

    @Test
    void aPresentationTakesAKeyOnAndOffAndRefusesAMistake() {
        open(SmallLogs.timeFirst());
        command("Present");
        await("the play", () -> lookup("#action").query().getAccessibleText() != null);

        addToThePresentation("{absent}");
        awaitText(".root", "absent");
        addToThePresentation("{key|reverse}");
        await("two designs", () -> lookup("#action").query().getAccessibleText().contains("{key|reverse}"));
        press("#log-show #remove");
        await("one design", () -> !lookup("#action").query().getAccessibleText().contains("{key|reverse}"));
    }

    @Test
    void helpListsTheKeysAndNamesTheRelease() {
        command("Keys and mouse");
        awaitText("#key-list", "Stretch the selection");
        assertThat(read(() -> textOf("#key-list"))).contains("Zoom at the pointer", "High contrast", "Next finding");

        command("About Keyheat");
        awaitText(".dialog-pane", "not made or endorsed by Google");
    }

    @Test
    void filesOpenWithOptionsOrAsAScenarioAndWhatWasAssumedIsListed() throws IOException {
        dialogs.answer(Files.writeString(folder.resolve("a.csv"), "time,key\n2025-01-15T10:00:00Z,a\n"));
        command("Open with options…");
        press("#import-open");
        grid();
        press("#notes");
        awaitText(".popover", "names no operations");

        dialogs.answer(Files.writeString(
                folder.resolve("mine.json"),
                Scenarios.named("hot-row")
                        .withDuration(1_000)
                        .withTitle("Mine", "")
                        .toJson()
                        .toString()));
        command("Open a scenario…");
        await(
                "the scenario",
                () -> workspace.index().orElseThrow().info().name().equals("Mine"));

        grid();
        act(() -> Clipboard.getSystemClipboard().clear());
        command("Copy picture");
        await("the picture", () -> Clipboard.getSystemClipboard().hasImage());
    }

    @Test
    void aRefusalIsShownAsItIsAndAFaultOnceWithItsDetails() {
        SystemDialogs real = new SystemDialogs(shell.stage());
        act(() -> real.failure(new KeyheatException("There is no such file.")));
        awaitText(".dialog-pane", "There is no such file.");
        press("Close");

        act(() -> {
            real.failure(new IllegalStateException("first"));
            real.failure(new IllegalStateException("second"));
        });
        awaitText(".dialog-pane", "a fault of its own");
        assertThat(read(() -> lookup(".dialog-pane").queryAll())).hasSize(1);
        press("Copy details");
        assertThat(copied()).startsWith("Keyheat ").contains("IllegalStateException: first");
    }

    /** Returns all that the menu offered. */
    private List<String> choose(String menu, String text) {
        return read(() -> {
            MenuButton button = lookup(menu).query();
            button.show();
            List<MenuItem> items = List.copyOf(button.getItems());
            button.hide();
            items.stream()
                    .filter(item -> item.getText().equals(text))
                    .findFirst()
                    .orElseThrow()
                    .fire();
            return items.stream().map(MenuItem::getText).toList();
        });
    }

    /** Fires the first button that a query finds, once there is one and it is enabled. */
    private void press(String query) {
        await(query, () -> {
            Optional<Button> button = lookup(query).queryAll().stream()
                    .filter(node -> node instanceof Button && !node.isDisabled())
                    .map(Button.class::cast)
                    .findFirst();
            button.ifPresent(Button::fire);
            return button.isPresent();
        });
    }

    private void addToThePresentation(String template) {
        act(() -> {
            var editor = lookup("#log-show #template").queryComboBox().getEditor();
            editor.setText(template);
            lookup("#log-show #add").queryButton().fire();
            editor.clear();
        });
    }

    private long comparedMillis() {
        return workspace
                .display()
                .comparison()
                .get()
                .map(shown -> shown.designs().get(0).grid().windows().time().length())
                .orElse(Long.MAX_VALUE);
    }

    private String copied() {
        return read(() -> Clipboard.getSystemClipboard().getString());
    }
}
