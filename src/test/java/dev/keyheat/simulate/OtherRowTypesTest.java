package dev.keyheat.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.keyheat.access.JsonField;
import dev.keyheat.access.Progress;
import dev.keyheat.template.KeyTemplate;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OtherRowTypesTest {
    private static final String USERS = """
            "key": "user#{id}",
            "entities": {"count": 3, "fields": {"id": {"kind": "hex", "length": 4}}},
            "families": {"info": {"name": {"kind": "choice", "values": ["Ann"]}},
                         "stats": {"visits": {"kind": "choice", "values": ["1"]}}},
            "traffic": [{"operation": "write", "rate": 50}]""";
    private static final String CARTS = """
            "key": "cart#{id}",
            "entities": {"count": 2, "fields": {"id": {"kind": "hex", "length": 4}}},
            "families": {"info": {"name": {"kind": "choice", "values": ["Gifts"]},
                                  "items": {"kind": "choice", "values": ["7"]}}},
            "traffic": [{"operation": "write", "every": "100ms"}]""";

    private static Scenario read(String json) {
        try {
            return Scenario.of(JsonField.read("mine.json", new ByteArrayInputStream(json.getBytes(UTF_8))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Scenario table(int version, String other) {
        return read("{\"version\": " + version + ", \"duration\": \"10s\", " + USERS + ", \"otherRowTypes\": [{" + other
                + "}]}");
    }

    private static List<String> log(Scenario scenario, String prefix) {
        List<String> lines = new ArrayList<>();
        scenario.feed(() -> access -> lines.add(access.time() + " " + access.key()), Progress.NONE);
        return lines.stream().filter(line -> line.contains(" " + prefix)).toList();
    }

    @Test
    void rowTypesShareOneLogInTimeOrderAndLeaveEachOtherAlone() {
        Scenario both = table(2, CARTS);

        assertThat(log(both, "")).map(line -> line.split(" ", 2)[0]).isSorted();
        assertThat(log(both, "cart#")).hasSize(200);
        assertThat(log(both, "user#"))
                .isEqualTo(log(read("{\"version\": 1, \"duration\": \"10s\", " + USERS + "}"), ""));
        assertThat(log(both.withKey(KeyTemplate.parse("u/{id}")).withEntities(9), "cart#"))
                .isEqualTo(log(both, "cart#"));
    }

    @Test
    void aFieldOfTheSameNameAndKindHasTheSameValuesInEach() {
        Scenario both = table(2, CARTS);

        assertThat(log(both, "cart#"))
                .map(line -> line.replaceFirst(".*#", ""))
                .isSubsetOf(log(both, "user#").stream()
                        .map(line -> line.replaceFirst(".*#", ""))
                        .toList());
    }

    @Test
    void theRateAndTheLimitsAreThoseOfTheWholeTable() {
        Scenario both = table(2, CARTS);

        assertThat(both.rate()).isEqualTo(70);
        assertThat(both.requests()).isCloseTo(700, withinPercentage(0.01));
        assertThat(log(both.withRate(140), "cart#")).hasSize(400);
        // Neither row type is over the limit by itself.
        assertThatThrownBy(both.withDuration(35_000_000_000L)::checkLimits)
                .hasMessageContaining("2,450,000,000 requests");
    }

    @Test
    void theStoredTableHoldsEveryRowTypeAndASharedColumnOnce() {
        Scenario both = table(2, CARTS);
        StoredTable table = StoredTable.of(both, both.time().end(), Progress.NONE);

        assertThat(table.headings()).map(StoredTable.Heading::qualifier).containsExactly("name", "items", "visits");
        assertThat(table.rows()).isEqualTo(5);
        assertThat(table.cellsStored()).isEqualTo(10);
        assertThat(IntStream.range(0, 3)
                        .mapToObj(heading -> table.cell(0, heading).orElse("")))
                .containsExactly("Gifts", "7", "");
        assertThat(IntStream.range(0, 3)
                        .mapToObj(heading -> table.cell(4, heading).orElse("")))
                .containsExactly("Ann", "", "1");
    }

    @Test
    void theyNeedVersion2WhichAScenarioInheritsWithThem() {
        assertThatThrownBy(() -> table(1, CARTS)).hasMessageContainingAll("otherRowTypes", "\"version\": 2");
        assertThatThrownBy(() -> table(3, CARTS)).hasMessageContaining("Use a newer Keyheat");
        assertThat(read("{\"version\": 1, \"extends\": \"shop-row-types\"}")
                        .toJson()
                        .get("version")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void aMistakeNamesItsRowType() {
        assertThatThrownBy(() -> table(2, CARTS.replace("cart#{id}", "{cart}")))
                .hasMessageContaining("otherRowTypes[0].key has a mistake");
        assertThatThrownBy(() -> table(2, CARTS + ", \"otherRowTypes\": []"))
                .hasMessageContaining("otherRowTypes[0].otherRowTypes");
    }
}
