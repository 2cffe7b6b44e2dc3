package dev.keyheat.ingest.internal.json;

import static dev.keyheat.ingest.Fixtures.JSON_LINES;
import static dev.keyheat.ingest.Logs.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.ingest.Fixtures;
import dev.keyheat.ingest.Logs;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class JsonTest {
    static Stream<String> layouts() {
        String joined = JSON_LINES.strip().replace("\n", ",");
        return Stream.of(
                JSON_LINES,
                JSON_LINES.replace("\n", ""),
                JSON_LINES.replace(",\"", ",\r\n  \""),
                JSON_LINES.replace("ë", "\\u00eb").replace("}", ",\"note\":null}"),
                JSON_LINES.replace("{", "INFO 13:00 {"),
                JSON_LINES.replace('"', '\''),
                "[" + joined + "]",
                "[\n" + joined.replace("},", "},\n") + "\n]\n",
                "{\"total\": 2, \"data\": [" + joined + "]}",
                JSON_LINES.replace("\"key\":", "\"request\":{\"key\":").replace(",\"op\"", "},\"op\""));
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void anyLayoutGivesTheSameAccesses(String text) {
        assertThat(read(text, ReadOptions.DEFAULTS.withStrict(true)).accesses()).isEqualTo(Fixtures.TWO_ACCESSES);
    }

    @Test
    void anArrayOfKeysIsSeveralAccesses() {
        String text =
                "{'at':'2025-01-15T13:00:00Z','q':{'rows':[{'id':18446744073709551615,'op':'put'},{'id':1.50,'op':'del'}]},'u':{'n':'x'}}\n";
        assertThat(read(text.replace('\'', '"'), ReadOption.KEY_COLUMN, "q.rows[].id")
                        .accesses())
                .containsExactly(
                        "2025-01-15T13:00:00Z|18446744073709551615|write|u.n=x",
                        "2025-01-15T13:00:00Z|1.50|delete|u.n=x");
    }

    @Test
    void aDamagedRecordTakesNoOtherWithIt() {
        String lines = "Starting up\n{\"ts\":17369\n" + JSON_LINES + "{\"ts\":1736946002000}\n{\"ts\":1,\"key\":\"cu";
        assertThat(read(lines).accesses()).isEqualTo(Fixtures.TWO_ACCESSES);
        assertThat(read(lines).skips())
                .containsExactly(
                        "1: it is not a JSON object",
                        "2: the JSON is cut short",
                        "5: the key is missing",
                        "6: the JSON is cut short");
        Logs.Result pretty = read("[\n  {\n    \"key\": \"cu\n" + JSON_LINES.replace("{", "  {\n    ") + "]");
        assertThat(pretty.accesses()).isEqualTo(Fixtures.TWO_ACCESSES);
        assertThat(pretty.skips()).containsExactly("2: the JSON is cut short");
    }

    @Test
    void aFieldThatFirstAppearsLateIsStillRead() {
        String late = "{\"ts\":1736946000000,\"key\":\"\\udc80\",\"table\":\"t\",\"city\":\"Oslo\"}\n";
        assertThat(read(JSON_LINES.repeat(2_000) + late).accesses())
                .contains("2025-01-15T13:00:00Z|\\xED\\xB2\\x80|read|@t|city=Oslo");
    }

    @Test
    void aLongBannerDoesNotHideTheRecords() {
        Logs.Result log = read("Starting up, please wait\n".repeat(400) + JSON_LINES.repeat(50));
        assertThat(log.accesses()).hasSize(100);
        assertThat(log.info().skipped().count()).isEqualTo(400);
    }

    @Test
    void nestingHasALimit() {
        String deep = "{\"a\":" + "[".repeat(100_000) + "]".repeat(100_000) + "}\n";
        assertThat(read(JSON_LINES + deep).skips())
                .containsExactly("3: the JSON is nested deeper than the limit of 200");
        assertThatThrownBy(() -> read(deep))
                .isInstanceOf(KeyheatException.class)
                .hasMessageContaining("limit of 200");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"version": 1, "extends": "hot-row", "duration": "1m"}     | is a scenario
            {"key": "{id}", "entities": {"count": 5}, "traffic": [{}]} | is a scenario
            {"ts": {"0": 1736946000}, "key": {"0": "a"}}               | orient='records'
            {"0": {"ts": 1736946000, "key": "a"}}                      | orient='records'
            {"columns": ["ts", "key"], "data": [[1736946000, "a"]]}    | orient='records'
            [[1736946000, "a"], [1736946001, "b"]]                     | orient='records'
            ["2025-01-15T13:00:00Z", "a", 12]                          | orient='records'
            """)
    void jsonThatIsNoLogIsNamedForWhatItIs(String text, String message) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(KeyheatException.class)
                .hasMessageContaining(message);
    }

    @Test
    void recordsThatOnlyResembleSuchJsonAreRead() {
        assertThat(read("{\"columns\":[\"c\"],\"ts\":1736946000,\"key\":\"a\",\"entities\":1,\"traffic\":2}\n"
                                .repeat(2))
                        .keys())
                .containsExactly("a", "a");
    }

    @Test
    void arraysOneALineAreNotTakenForCsv() {
        assertThatThrownBy(() -> read("[\"2025-01-15T13:00:00Z\", \"a\"]\n".repeat(2)))
                .hasMessageContaining("not a list of objects");
    }
}
