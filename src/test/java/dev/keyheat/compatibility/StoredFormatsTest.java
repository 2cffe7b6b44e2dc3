package dev.keyheat.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.keyheat.cli.Run;
import dev.keyheat.ingest.LogFiles;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.lessons.Pack;
import dev.keyheat.simulate.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Opens files that Keyheat 1.0.0 wrote or shipped. They are never to be edited; their README says how each was made. */
class StoredFormatsTest {
    static final Path VERSION_1 = Path.of("src/test/resources/dev/keyheat/compatibility/version1");

    @Test
    void scenariosMeanWhatTheyMeant() throws IOException {
        List<String> read = new ArrayList<>();
        try (Stream<Path> files = Files.list(VERSION_1.resolve("scenarios"))) {
            for (Path file : files.sorted().toList()) {
                read.add(file.getFileName().toString());
                read.addAll(Contents.of(Scenario.read(file)));
            }
        }
        assertThat(read).containsExactlyElementsOf(Files.readAllLines(VERSION_1.resolve("scenarios-as-read.txt")));
    }

    @Test
    void aLessonPackSaysWhatItSaid() throws IOException {
        assertThat(Contents.of(Pack.read(VERSION_1.resolve("course/pack.json"))))
                .containsExactlyElementsOf(Files.readAllLines(VERSION_1.resolve("course-as-read.txt")));
    }

    @Test
    void aCsvKeepsBinaryKeysScansAndFurtherColumns() {
        assertThat(csv("every-column.csv"))
                .containsExactly(
                        "WALL RANGE, 1 in 1, 0 skipped",
                        "2025-01-15T13:00:00.250Z read \\x00\\xFFa\\x5Cb\\x0A | 3 times | 1 us | table fleet"
                                + " | city=São Paulo, SP | note=\\x00\\xFE",
                        "2025-01-15T13:00:00Z write van#007 | 1200 B | 1500 us | table fleet | city=Oslo | size=XL",
                        "2025-01-15T13:00:01Z scan van# | 4096 B | 20000 us | table fleet | to van$\\xFF | limit 100"
                                + " | returned 42 | filter family=\"gps\"",
                        "2025-01-15T13:00:02Z scan 車#1 | table fleet | limit 10 | size=-3",
                        "2025-01-15T13:00:03Z delete =1+1 | 1000000000000 times | 0 B | 0 us | table fleet | city=@home",
                        "2025-01-15T13:00:04Z scan a,\"b\" | table fleet");
        assertThat(csv("plain.csv"))
                .containsExactly(
                        "WALL RANGE, 1 in 1, 0 skipped",
                        "1969-12-31T23:59:59.999Z read C:\\x5Ctemp",
                        "2025-01-15T13:00:00Z write a#1");
    }

    @Test
    void aCsvKeepsItsClockPlacementAndSample() {
        assertThat(csv("relative-hashed.csv"))
                .containsExactly(
                        "RELATIVE HASH, 1 in 1, 0 skipped",
                        "1970-01-01T00:00:00Z read k1 | 10 B",
                        "1970-01-01T00:00:01Z write k2 | 20 B",
                        "1970-01-01T00:00:03Z delete k1 | 10 B");
        assertThat(csv("line-order-sample.csv"))
                .containsExactly(
                        "LINE_ORDER RANGE, 1 in 2, 0 skipped",
                        "1970-01-01T00:00:00.001Z read b | 2 times",
                        "1970-01-01T00:00:00.003Z read d | 2 times",
                        "1970-01-01T00:00:00.006Z read g | 2 times",
                        "1970-01-01T00:00:00.007Z read h | 2 times");
    }

    @Test
    void jsonKeepsEveryFieldAndItsType() throws IOException {
        assertThat(fields(
                        Run.keyheat("analyze", "sample-data/fleet-timestamp-first.csv.gz", "--json")
                                .json(),
                        ""))
                .containsAll(releasedFields("analyze.json"));
        assertThat(fields(
                        Run.keyheat("grid", VERSION_1.resolve("csv/every-column.csv"), "--json")
                                .json(),
                        ""))
                .containsAll(releasedFields("grid.json"));
    }

    private static List<String> csv(String name) {
        return Contents.ofLog(LogFiles.of(List.of(VERSION_1.resolve("csv").resolve(name)), ReadOptions.DEFAULTS));
    }

    private static Set<String> releasedFields(String name) throws IOException {
        return fields(
                new ObjectMapper()
                        .readTree(VERSION_1.resolve("json").resolve(name).toFile()),
                "");
    }

    /** Each path, and with it each type other than null that its values have. */
    private static Set<String> fields(JsonNode node, String path) {
        Set<String> found = new TreeSet<>(Set.of(path));
        if (!node.isNull()) {
            found.add(path + ": " + node.getNodeType());
        }
        if (node.isArray()) {
            node.forEach(item -> found.addAll(fields(item, path + "[]")));
        }
        node.properties().forEach(field -> found.addAll(fields(field.getValue(), path + "." + field.getKey())));
        return found;
    }
}
