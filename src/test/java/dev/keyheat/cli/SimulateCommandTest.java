package dev.keyheat.cli;

import static dev.keyheat.cli.Run.keyheat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.simulate.Scenarios;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulateCommandTest {
    @TempDir
    Path folder;

    private static Run smallFleet(Object option, Object value) {
        return keyheat("simulate", "fleet-type-first", "--entities", 3, "--duration", "2s", option, value);
    }

    @Test
    void writesKeyheatsCsvWithTheFieldsAsFurtherColumns() {
        Run run = smallFleet("--seed", 7);
        assertThat(run.out().lines())
                .hasSize(7)
                .startsWith("timestamp,row_key,operation,bytes,latency_ms,vehicle_id,vehicle_type")
                .anyMatch(line -> line.matches(".*Z,van#2025-01-15-10:00:01,write,\\d+,[\\d.]+,vehicle_00003,van"));
        assertThat(smallFleet("--seed", 7)).isEqualTo(run);
        assertThat(smallFleet("--seed", 8)).isNotEqualTo(run);
        assertThat(smallFleet("--rate", 30).out().lines()).hasSize(61);
    }

    @Test
    void aSavedScenarioGivesTheSameLogAndIsNeverOverwritten() throws IOException {
        Path file = Files.writeString(
                folder.resolve("mine.json"),
                smallFleet("--show-scenario", "--seed=7").out());
        assertThat(keyheat("simulate", file)).isEqualTo(smallFleet("--seed", 7));
        assertThat(keyheat("simulate", file, "-o", file).status()).isEqualTo(1);
    }

    @Test
    void aFieldOutsideTheKeyCanBePromotedLater() {
        Path log = folder.resolve("fleet.csv");
        smallFleet("-o", log);
        assertThat(keyheat("convert", log, "--rekey", "{vehicle_id}#{2}").out())
                .contains(",vehicle_00003#2025-01-15-10:00:01,");
        Run mistake = keyheat("convert", log, "--rekey", "{2}#{1|slat:4}");
        assertThat(mistake.status()).isEqualTo(2);
        assertThat(mistake.err()).contains("  {2}#{1|slat:4}\n         ^^^^^^");
    }

    @Test
    void listsEveryScenario() {
        assertThat(keyheat("simulate", "--list").out().lines().map(line -> line.split(" ", -1)[0]))
                .containsExactlyElementsOf(Scenarios.names());
    }

    @Test
    void saysWhatIsWrong() {
        assertThat(keyheat("simulate").status()).isEqualTo(2);
        assertThat(smallFleet("--rate", 0).status()).isEqualTo(2);
        assertThat(smallFleet("--key", "{colour}").err()).contains("one of: vehicle_id, vehicle_type");
        Run unknown = keyheat("simulate", "fleet");
        assertThat(unknown.status()).isEqualTo(1);
        assertThat(unknown.err()).contains("no built-in scenario or file called fleet");
    }
}
