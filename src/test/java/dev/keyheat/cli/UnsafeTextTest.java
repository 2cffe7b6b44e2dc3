package dev.keyheat.cli;

import static dev.keyheat.cli.Run.keyheat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.keyheat.export.JsonOutput;
import dev.keyheat.simulate.Scenarios;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Text from a user's files never starts a line, steers a terminal or reorders what is around it. */
class UnsafeTextTest {
    private static final String NAME =
            "a\nVerdict   Forged\r\033[2J" + new String(new int[] {0x9B, 0x202E, 0x2028, 0xE0041}, 0, 4) + "z";
    private static final String SHOWN =
            "a\\x0AVerdict   Forged\\x0D\\x1B[2J\\xC2\\x9B\\xE2\\x80\\xAE\\xE2\\x80\\xA8\\xF3\\xA0\\x81\\x81z";

    @TempDir
    Path folder;

    /** Two tables, keys that start with the time, and a column that cures that. */
    private Path log(String fileName) throws IOException {
        StringBuilder lines = new StringBuilder();
        ObjectMapper json = new ObjectMapper();
        for (int line = 0; line < 3_000; line++) {
            long time = 1_736_935_200_000L + 20L * line;
            ObjectNode access = json.createObjectNode()
                    .put("timestamp", time)
                    .put("row_key", time + "#x")
                    .put("operation", line % 500 == 7 ? NAME : "write")
                    .put("table", line % 100 == 0 ? NAME + "2" : NAME)
                    .put(NAME, "device" + line * 7 % 200);
            lines.append(line == 1_500 ? access.put("timestamp", NAME) : access).append('\n');
        }
        return Files.writeString(folder.resolve(fileName), lines);
    }

    private static void assertSafe(Run run) {
        for (String text : List.of(run.out(), run.err().replace(System.lineSeparator(), "\n"))) {
            assertThat(text)
                    .doesNotContainPattern("[\\p{Cc}\\p{Cf}\\p{Zl}&&[^\\n\\t]]")
                    .doesNotContain("\nVerdict   Forged");
        }
    }

    @Test
    void everyCommandEscapesNamesAndValues() throws IOException {
        Path log = log("log.jsonl");
        for (String command : List.of("analyze", "analyze --json", "report", "grid", "grid --json", "convert")) {
            Run run = keyheat((Object[]) (command + " " + log).split(" ", command.split(" ", -1).length + 1));
            assertThat(run.status()).as(run.err()).isZero();
            assertThat(run.err()).contains(SHOWN);
            assertSafe(run);
        }
    }

    @Test
    void scriptsAndOptionsSeeTheRealName() throws IOException {
        Run run = keyheat("analyze", "--json", log("log.jsonl"), "--table", NAME + "2");
        assertThat(run.json().get("table").textValue()).isEqualTo(NAME + "2");
    }

    @Test
    void jsonEscapesAPairThatTwoBuffersShare() throws IOException {
        String text = ("x🔥" + Character.toString(0xE0041)).repeat(5_000);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        JsonOutput.write(text, out);
        assertThat(out.toString(StandardCharsets.UTF_8)).isEqualTo('"' + "x🔥\\uDB40\\uDC41".repeat(5_000) + "\"\n");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "No file has such a name there")
    void aFilesNameIsEscaped() throws IOException {
        Run run = keyheat("analyze", log("a\nVerdict   Forged\033.jsonl"));
        assertThat(run.out()).contains("a\\x0AVerdict   Forged\\x1B.jsonl");
        assertSafe(run);
    }

    @Test
    void errorsAreEscaped() throws IOException {
        Path log = log("log.jsonl");
        ObjectNode scenario = Scenarios.named("hot-row").toJson();
        Path badKey = Files.writeString(
                folder.resolve("key.json"), scenario.put("key", NAME + "{none}").toString());
        Path badField = Files.writeString(
                folder.resolve("field.json"), scenario.put(NAME, 1).toString());
        for (Run run : List.of(
                keyheat("analyze", log, "--table", "other", "--debug"),
                keyheat("analyze", log, "--rekey", "{other}"),
                keyheat("analyze", log, "--nodes", NAME),
                keyheat("simulate", badField),
                keyheat("simulate", badKey))) {
            assertThat(run.status()).isNotZero();
            assertThat(run.err()).contains("\\x0AVerdict");
            assertSafe(run);
        }
        assertThat(keyheat("simulate", badKey).err().lines().skip(1))
                .containsExactly("  " + SHOWN + "{none}", " ".repeat(SHOWN.length() + 3) + "^^^^");
    }

    @Test
    void aPicturesTitleShowsTheEscapes() throws IOException {
        Path log = log("log.jsonl");
        keyheat("render", log, "--size", "900x300", "--title", NAME, "-o", folder.resolve("raw.png"));
        keyheat("render", log, "--size", "900x300", "--title", SHOWN, "-o", folder.resolve("shown.png"));
        assertThat(folder.resolve("raw.png")).hasSameBinaryContentAs(folder.resolve("shown.png"));
    }

    @Test
    void theProgressLineIsEscaped() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        ProgressLine line = new ProgressLine(new PrintStream(err, true, StandardCharsets.UTF_8), true);
        while (err.size() == 0) {
            line.report("Reading a\n" + Character.toString(0x202E), 1, 2);
        }
        assertThat(err.toString(StandardCharsets.UTF_8)).isEqualTo("\rReading a\\x0A\\xE2\\x80\\xAE 50%");
    }
}
