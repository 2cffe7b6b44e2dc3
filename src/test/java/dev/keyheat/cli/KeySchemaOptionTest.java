package dev.keyheat.cli;

import static dev.keyheat.cli.Run.keyheat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.csv.CsvHeaderMarks;
import dev.keyheat.advice.Trial;
import dev.keyheat.export.code.GeneratedCode;
import dev.keyheat.export.code.Language;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.ingest.LogFiles;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.template.KeyTemplate;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeySchemaOptionTest {
    private static final int ROWS = 3_000;
    private static final String SCHEMA = "event#<at>#<visitor>";

    @TempDir
    Path folder;

    /** A write every 20 ms. */
    private Path log(IntFunction<String> key) throws IOException {
        return Files.writeString(
                folder.resolve("log.csv"),
                IntStream.range(0, ROWS)
                        .mapToObj(row -> millis(row) + ",write," + key.apply(row) + "\n")
                        .collect(Collectors.joining("", "timestamp,operation,row_key\n", "")));
    }

    private Path events() throws IOException {
        return log(row -> "event#" + millis(row) + "#v" + row * 7 % 100);
    }

    private static long millis(int row) {
        return TestLog.START + 20L * row;
    }

    @ParameterizedTest
    @CsvSource({"analyze, --json", "grid, --json", "convert, -o out.csv", "render, -o out.png", "report, -o out.html"})
    void namedFieldsGiveWhatSegmentsGiveInEveryCommandThatReads(String command, String output) throws IOException {
        Path log = events();
        List<Object> results = new ArrayList<>();
        for (String template : List.of("event#{visitor}#{at}", "{fields:" + SCHEMA + "} event#{visitor}#{at}")) {
            Path file = folder.resolve(output.substring(3));
            List<Object> args = new ArrayList<>(List.of(command, log, "--key-schema", SCHEMA, "--rekey", template));
            args.addAll(output.startsWith("-o") ? List.of("-o", file) : List.of(output));
            Run run = keyheat(args.toArray());
            assertThat(run.status()).as(run.err()).isZero();
            results.add(Files.exists(file) ? HexFormat.of().formatHex(Files.readAllBytes(file)) : run.out());
        }
        assertThat(results.get(0)).isEqualTo(results.get(1));
    }

    @Test
    void aComparisonAndGeneratedCodeTakeNamedFields() throws IOException {
        Path log = events();
        Path picture = folder.resolve("both.png");

        assertThat(keyheat("render", log, "--key-schema", SCHEMA, "--compare", "{visitor}#{at}", "-o", picture)
                        .status())
                .isZero();
        assertThat(picture).isNotEmptyFile();
        try (AccessIndex index = AccessIndex.of(LogFiles.of(List.of(log), ReadOptions.DEFAULTS), Progress.NONE)) {
            Trial trial = Trial.of(
                    Schemas.declare(index, SCHEMA, Progress.NONE),
                    KeyTemplate.parse("{visitor}#{at}"),
                    10,
                    Progress.NONE);
            assertThat(GeneratedCode.of(trial.template(), index.delimiter(), Language.PYTHON))
                    .contains("def row_key(old_key: bytes)", "visitor = ");
        }
    }

    @Test
    void aDeclaredKindChangesTheFirstFix() throws IOException {
        Path log = events();

        assertThat(keyheat("analyze", log, "--key-schema", "event#<at>#<visitor:id>")
                        .out())
                .contains("Fix 1: Put visitor ahead of the time");
        assertThat(keyheat("analyze", log, "--key-schema", "event#<at>#<visitor:unique>")
                        .out())
                .contains("Fix 1: Salt");
    }

    @Test
    void saysWhereTheSchemaAndTheKeysDisagree() throws IOException {
        Path log = log(row -> row % 3 == 0 ? "user#" + row : "event#" + millis(row) + (row % 3 == 1 ? "#v1" : ""));
        Run none = keyheat("grid", log, "--key-schema", "<a>/<b>");

        assertThat(keyheat("analyze", log, "--key-schema", "user#<id>", "--json")
                        .json()
                        .at("/warnings/0")
                        .asText())
                .contains("covers 1,000");
        assertThat(none.status()).isNotZero();
        assertThat(none.err()).contains("No key of this log fits", "Check the delimiters");
        assertThat(keyheat("grid", log, "--key-schema", "event#<at:s>#<visitor>; cart#<id>")
                        .err())
                .contains(
                        "do not fit it",
                        "no key of the row type cart#<id>",
                        "covers 2,000 of the log's 3,000 keys",
                        "The field at does not read as seconds");
    }

    @Test
    void diagnosesAndMendsKeysInBigtablesOrderedCode() throws IOException {
        Path log = log(row -> {
            // Microseconds of our time take eight bytes, the first of which gives the length. A number under 64 takes
            // one.
            byte[] time = ByteBuffer.allocate(Long.BYTES)
                    .putLong(0xFFL << 56 | millis(row) * 1_000)
                    .array();
            return HexFormat.of().withPrefix("\\x").formatHex(time).replace("\\x00", "\\x00\\xff")
                    + "\\x00\\x01\\x%02x".formatted(0x80 + row * 7 % 60);
        });
        Files.writeString(log, Files.readString(log).replace("row_key", "row_key" + CsvHeaderMarks.ESCAPED));
        Path schema = Files.writeString(folder.resolve("keys.yaml"), """
                encoding: {orderedCodeBytes: {}}
                fields:
                - {fieldName: at, type: {timestampType: {encoding: {unixMicrosInt64: {orderedCodeBytes: {}}}}}}
                - {fieldName: till, type: {int64Type: {encoding: {orderedCodeBytes: {}}}}}
                """);
        Run run = keyheat("analyze", log, "--key-schema", schema, "--json");

        assertThat(run.err()).doesNotContain("schema");
        assertThat(run.json().at("/rowTypes/0/schema").asText())
                .isEqualTo("<at:time:ordered:us:escaped>\\x00\\x01<till:id:ordered:escaped>");
        assertThat(run.json().at("/findings/0/kind").asText()).isEqualTo("timestamp-first");
        assertThat(run.json().at("/recommendation/template").asText()).containsSubsequence("{till}", "{at}");
    }
}
