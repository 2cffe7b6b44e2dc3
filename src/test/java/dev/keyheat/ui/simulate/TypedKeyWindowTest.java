package dev.keyheat.ui.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.simulate.Scenarios;
import dev.keyheat.ui.WindowTest;
import javafx.css.PseudoClass;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TypedKeyWindowTest extends WindowTest {
    private static final PseudoClass OUTDATED = PseudoClass.getPseudoClass("outdated");

    @BeforeEach
    void simulate() {
        open(Scenarios.named("fleet-timestamp-first").withEntities(300).withDuration(10_000));
    }

    @Test
    void theScenarioBarAsksWhichFieldIsMeantAndShowsNoResultThatIsNotTheKeys() {
        retype("#scenario-key", "veh#timestamp");
        await(
                "the question",
                () -> lookup("#scenario-key-guide .mistake").query().isVisible());
        assertThat(read(this::isDimmed)).isTrue();

        act(() -> lookup("#scenario-key-guide .accent").nth(1).queryButton().fire());
        awaitText("#scenario-merged", "3,000 writes merge into 30 rows");
        awaitText("#node-status", "2,970 rows merged");
        awaitText("#verdict", " 3,000 writes merge into 30 rows.");
        assertThat(textOf("#scenario-key-guide")).contains("e.g. sedan#2025", "means {vehicle_type}#{time");
        assertThat(read(this::isDimmed)).isFalse();
    }

    @Test
    void theDesignerTakesAPlainKey() {
        clickOn("#designer-tab");
        awaitText("#key-template", "#");
        retype("#key-template", "vehicle#reverse(timestamp)");
        awaitText("#design-result", "times the traffic");
        assertThat(textOf("#designer")).contains("means {vehicle_id}#{timestamp|reverse_time}");
    }

    private void retype(String field, String text) {
        act(() -> lookup(field).queryTextInputControl().setText(text));
    }

    private boolean isDimmed() {
        return shell.stage().getScene().getRoot().getPseudoClassStates().contains(OUTDATED);
    }
}
