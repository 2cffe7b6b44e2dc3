package dev.keyheat.ui.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.filter.Condition;
import dev.keyheat.access.internal.filter.ConditionParser;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.simulate.Scenario;
import dev.keyheat.simulate.Scenarios;
import dev.keyheat.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Slider;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class SimulateWindowTest extends WindowTest {
    private static final Scenario FLEET =
            Scenarios.named("fleet-timestamp-first").withEntities(200).withDuration(30_000);

    private void enter(String field, String text) {
        TextField input = lookup(field).query();
        interact(() -> {
            input.requestFocus();
            input.setText(text);
        });
        push(KeyCode.ENTER);
    }

    private void awaitAccesses(long count) {
        await(
                count + " accesses",
                () -> workspace.index().map(AccessIndex::accesses).equals(Optional.of(count)));
    }

    @Test
    void aScenarioIsChosenByKeyboardAndOpensLikeAnyLog() {
        push(KeyCode.SHORTCUT, KeyCode.N);
        awaitText("#scenarios", "Sudden burst");
        push(KeyCode.SPACE);
        awaitAccesses(240_000);
        awaitText("#scenario-bar", "Fleet, timestamp first");
        open(Scenarios.named("hot-row").withDuration(2_000));
        awaitText("#scenario-bar", "Products");
    }

    @Test
    void theHeatmapFollowsTheFieldsAndAMistakeLeavesItAlone() {
        open(FLEET);
        awaitText("#node-status", "1.0 of 10 nodes");
        enter("#scenario-entities", "1,000");
        enter("#scenario-pace", "2s");
        enter("#scenario-duration", "20s");
        awaitAccesses(10_000);
        enter("#scenario-key", "{vehicle_id}#{time}");
        awaitText("#node-status", "10.0 of 10 nodes");
        AccessIndex shown = grid().index();
        assertThat(shown.key(0).toString()).startsWith("vehicle_00001#");
        assertThat(shown.info().name()).endsWith("with another key");

        enter("#scenario-key", "{vehicle}#{time}");
        awaitText("#scenario-bar", "has no field vehicle");
        enter("#scenario-entities", "2,5");
        awaitText("#scenario-bar", "must be a whole number");
        assertThat(read(workspace::index)).contains(shown);
    }

    @Test
    void aFilterStaysUnderAnotherKeyIfItKeepsAnything() {
        open(FLEET.withDuration(2_000));
        List<Condition> first = ConditionParser.parse("key=*vehicle_00001");
        interact(() -> workspace.filter(first, () -> {}, failure -> {}));
        awaitAccesses(2);

        enter("#scenario-key", "a#{time}#{vehicle_id}");
        await("the key", () -> workspace.index().orElseThrow().key(0).startsWith(RowKey.of("a#")));
        assertThat(read(workspace::narrowing).where()).isEqualTo(first);

        enter("#scenario-key", "{vehicle_id}#{time}");
        awaitText("#notice", "The filter keeps no access of this log, so it was cleared.");
        awaitAccesses(400);
    }

    @Test
    void aScenarioAndItsLogAreSavedAndTheScenarioOpensAgain() throws IOException {
        open(FLEET);
        Path saved = folder.resolve("mine.json");
        Path log = folder.resolve("mine.csv");
        dialogs.answer(saved);
        push(KeyCode.SHORTCUT, KeyCode.S);
        awaitText("#notice", "mine.json");
        dialogs.answer(log);
        clickOn((Node node) -> "Save its log as CSV".equals(node.getAccessibleText()));
        awaitText("#notice", "mine.csv");
        assertThat(Files.readAllLines(log)).hasSize(6_001);

        open(FLEET.withEntities(3));
        open(saved);
        awaitAccesses(6_000);
        assertThat(read(workspace::inputs)).containsExactly(saved);
    }

    @Test
    void theTableShowsFamiliesTabletsAndAColumnThatAppearsHalfway() {
        open(Scenarios.named("stock-tickers").withDuration(20_000));
        push(KeyCode.SHORTCUT, KeyCode.T);
        awaitText("#table-page", "of 3,000 possible cells stored");
        awaitText("#stored-table", " on node ");
        assertThat(read(() -> textOf("#stored-table")).lines()).contains("Prices", "Volume", "low", "AAPL");
        interact(() -> lookup("#table-moment").queryAs(Slider.class).setValue(25));
        awaitText("#table-page", "of 2,500 possible cells stored");
        assertThat(read(() -> textOf("#stored-table")).lines()).doesNotContain("low");
        enter("#table-find", "MSF");
        awaitText("#stored-table", "MSFT");
    }
}
