package dev.keyheat.ui.designer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.Delimiter;
import dev.keyheat.export.code.GeneratedCode;
import dev.keyheat.export.code.Language;
import dev.keyheat.simulate.Scenarios;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.ui.WindowTest;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DesignerWindowTest extends WindowTest {
    private TextField template;

    @BeforeEach
    void openDesigner() {
        open(Scenarios.named("fleet-timestamp-first").withDuration(10_000));
        push(KeyCode.SHORTCUT, KeyCode.K);
        template = lookup("#key-template").query();
        await("the logged key", () -> template.isFocused() && template.getText().equals("{1}#{2}"));
    }

    private String typed() {
        return read(template::getText);
    }

    private Node chip(String row, int place) {
        return lookup(row + " .chip").nth(place).query();
    }

    private void keep(String text) {
        interact(() -> {
            template.requestFocus();
            template.setText(text);
        });
        push(KeyCode.ENTER);
    }

    private void awaitCandidates(int count) {
        await(
                count + " candidates",
                () -> lookup("#candidates").queryTableView().getItems().size() == count
                        && !textOf("#candidates").contains("not kept"));
    }

    @Test
    void thePreviewIsWhatAnExportShowsUntilTheDesignerIsLeft() {
        open(Scenarios.named("fleet-timestamp-first").withDuration(3_000));
        push(KeyCode.SHORTCUT, KeyCode.K);
        interact(() -> lookup("#key-template").queryTextInputControl().setText("{2}#{1}"));
        await("the comparison", () -> workspace.display().comparison().get().isPresent());

        push(KeyCode.SHORTCUT, KeyCode.DIGIT2);
        await("the heatmap again", () -> workspace.display().comparison().get().isEmpty());
    }

    @Test
    void draggingASegmentToTheFrontReplaysTheLogAndGivesItsCode() {
        drag(chip("#key-pieces", 1))
                .dropTo(point(chip("#key-pieces", 0)).atPosition(0.1, 0.5).query());
        assertThat(typed()).isEqualTo("{2}#{1}");
        awaitText("#design-result", "1.0 → 10.0 of 10 nodes");
        awaitText("#design-result", "1,000 requests");
        await(
                "both maps",
                () -> lookup("#design-maps").query().getAccessibleText().contains("{2}#{1}: 10.0 of 10"));

        interact(lookup("#design-code").queryButton()::fire);
        interact(lookup("Python").<ToggleButton>query()::fire);
        interact(lookup("#copy-the-code").queryButton()::fire);
        assertThat(read(() -> Clipboard.getSystemClipboard().getString()))
                .isEqualTo(GeneratedCode.of(KeyTemplate.parse("{2}#{1}"), Delimiter.of("#"), Language.PYTHON));
    }

    @Test
    void piecesAreAddedMovedAndRemovedByKeyboard() {
        clickOn("#add-salt");
        assertThat(typed()).isEqualTo("{1,2|salt:10}#{1}#{2}");
        push(KeyCode.ALT, KeyCode.RIGHT);
        assertThat(typed()).isEqualTo("{1}#{1,2|salt:10}#{2}");
        push(KeyCode.DELETE);
        assertThat(typed()).isEqualTo("{1}#{2}");
        drag(chip("#spare-pieces", 0))
                .dropTo(point(chip("#key-pieces", 0)).atPosition(0.1, 0.5).query());
        assertThat(typed()).isEqualTo("{vehicle_type}#{1}#{2}");
        awaitText("#design-result", "1.0 → 3.0 of 10 nodes");
    }

    @Test
    void candidatesStayFollowTheNodeCountAndGoWithTheirLog() {
        keep("{2}#{1}");
        awaitCandidates(2);
        keep("{vehicle_type}#{1}");
        awaitCandidates(3);
        awaitText("#design-result", "9,970 rows would merge");
        keep("{colour}#{1}");
        awaitText("#designer", "no further column, called colour");
        interact(() -> workspace.nodes().set(5));
        awaitText("#candidates", "5.0");

        open(Scenarios.named("sequential-ids").withDuration(2_000));
        await("the new log's key", () -> template.getText().equals("{key}"));
        assertThat(read(() -> lookup("#candidates").queryTableView().getItems()))
                .hasSize(1);
    }
}
