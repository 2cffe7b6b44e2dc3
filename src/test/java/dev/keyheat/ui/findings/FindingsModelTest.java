package dev.keyheat.ui.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.ui.ModelTest;
import dev.keyheat.ui.SmallLogs;
import org.junit.jupiter.api.Test;

class FindingsModelTest extends ModelTest {
    @Test
    void adviceComesUnaskedLightsItsFindingAndGoesWithTheLog() {
        FindingsModel model = read(() -> new FindingsModel(workspace, failures::add));
        open(SmallLogs.timeFirst());
        await(
                "the advice",
                () -> model.result()
                        .getValue()
                        .filter(FindingsModel.Result::complete)
                        .isPresent());
        assertThat(model.result().getValue().orElseThrow().advice().findings())
                .extracting(Finding::kind)
                .startsWith(Kind.TIMESTAMP_FIRST);

        act(() -> model.toggle(0));
        assertThat(workspace.map().annotations().getValue().lit()).isNotEmpty();
        act(() -> model.toggle(0));
        assertThat(workspace.map().annotations().getValue().lit()).isEmpty();

        act(workspace::close);
        assertThat(model.result().getValue()).isEmpty();
    }
}
