package dev.keyheat.ui.designer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.advice.Trial;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.ui.ModelTest;
import dev.keyheat.ui.SmallLogs;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.Test;

class DesignerModelTest extends ModelTest {
    @Test
    void aSoundTemplateIsReplayedAndKeptAndAMistakeLeavesItUp() {
        DesignerModel model = read(() -> new DesignerModel(workspace, new SimpleBooleanProperty(true), failures::add));
        open(SmallLogs.timeFirst());
        assertThat(read(model.text::get)).isEqualTo("{1}#{2}");

        act(() -> {
            model.use("{2}#{1}");
            model.keep();
        });
        await("the candidate", () -> !model.kept.isEmpty());
        assertThat(model.kept).extracting(Trial::template).containsExactly(KeyTemplate.parse("{2}#{1}"));

        act(() -> model.use("{2"));
        assertThat(model.mistake.get()).isPresent();
        assertThat(model.outcome.get()).isPresent();

        act(workspace::close);
        assertThat(model.kept).isEmpty();
        assertThat(model.outcome.get()).isEmpty();
    }
}
