package dev.keyheat.ui.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.keyheat.simulate.Scenario;
import dev.keyheat.simulate.Scenarios;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScenarioFormTest {
    private final ScenarioForm form = new ScenarioForm();

    @Test
    void whatIsTypedChangesTheScenario() {
        Scenario chosen = Scenarios.named("hot-row");
        form.fill(chosen);
        form.entities.set("12,000");
        form.duration.set("90s");
        form.pace.set("250");

        Scenario changed = form.appliedTo(chosen);
        assertThat(changed.entities()).isEqualTo(12_000);
        assertThat(changed.time().length()).isEqualTo(90_000);
        assertThat(changed.rate()).isCloseTo(250, within(0.01));
        assertThat(changed.title()).isEqualTo(chosen.title());
    }

    @Test
    void aRefusalNamesItsField() {
        Scenario chosen = Scenarios.named("hot-row");
        for (var field : List.of(form.entities, form.pace, form.duration)) {
            for (String typed : List.of("", "0", "1,5", "many")) {
                form.fill(chosen);
                field.set(typed);
                assertThatThrownBy(() -> form.appliedTo(chosen))
                        .as(typed)
                        .isInstanceOfSatisfying(
                                ScenarioForm.Refusal.class,
                                refusal -> assertThat(refusal.field).isSameAs(field));
            }
        }
    }
}
