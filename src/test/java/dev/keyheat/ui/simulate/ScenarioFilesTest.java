package dev.keyheat.ui.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioFilesTest {
    @TempDir
    Path folder;

    private Path file(String json) throws IOException {
        return Files.writeString(folder.resolve("some.json"), json.replace('\'', '"'));
    }

    @Test
    void aLogInJsonIsNoScenario() throws IOException {
        assertThat(ScenarioFiles.scenarioIn(file("[{'time': 1, 'key': 'a'}]"))).isEmpty();
        assertThat(ScenarioFiles.scenarioIn(file("{'version': 1, 'time': 1, 'key': 'a'}")))
                .isEmpty();
        assertThat(ScenarioFiles.scenarioIn(file("{'version': 1, 'traffic': 2}\n{'version': 1, 'traffic': 3}")))
                .isEmpty();
        assertThat(ScenarioFiles.scenarioIn(folder.resolve("missing.json"))).isEmpty();
    }

    @Test
    void aScenarioWithAMistakeIsRefusedAsAScenario() throws IOException {
        Path wrong = file("{'version': 1, 'extends': 'hot-row', 'durration': '1m'}");
        assertThatThrownBy(() -> ScenarioFiles.scenarioIn(wrong)).hasMessageContaining("durration is not known");
    }
}
