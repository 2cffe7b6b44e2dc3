package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.advice.internal.fixes.Placeholder;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.RowType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlaceholderTest {
    private static final String REAL_ID = "Give these requests a real id";

    /** Two accesses in five have the one id. */
    private static Advice advise(String id, boolean timeBehind) {
        try (AccessIndex index = Logs.writes(
                12_000,
                i -> "session#" + (i % 5 < 2 ? id : hex(mix(any(i, 900)), 16))
                        + (timeBehind ? "#" + (TestLog.START + i) : ""))) {
            return Advisor.advise(index, 10, Progress.NONE);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"undefined", "NULL", "None", "[object Object]", "0000000000000000", ""})
    void aHotRowOrPrefixThatLacksItsIdIsPutDownToTheCodeThatBuildsTheKey(String id) {
        Advice ofARow = advise(id, false);
        Advice ofAPrefix = advise(id, true);

        assertThat(ofARow.findings().get(0).fixes()).extracting(Fix::title).containsExactly(REAL_ID);
        assertThat(ofARow.recommendation()).isNull();
        assertThat(ofAPrefix.findings().get(0).fixes().get(0).title()).isEqualTo(REAL_ID);
        assertThat(ofAPrefix.recommendation().trial().template().toString())
                .contains("{when:session#" + id.replaceAll("\\W.*", ""));
        assertThat(ofAPrefix.recommendation().reason().toString())
                .startsWith("Try this before any new key: give these requests a real id. Otherwise, ");
    }

    @Test
    void aRowForAllGuestsMayBeMeantAndCanBeSharded() {
        Advice advice = advise("guest", false);

        assertThat(advice.findings().get(0).fixes().get(0).title()).isEqualTo(REAL_ID);
        assertThat(advice.recommendation().trial().template().toString()).contains("{row:session#guest}");
    }

    @ParameterizedTest
    @CsvSource({"null, WARNING, " + REAL_ID, "admin, NOTE, 'Before it sets the limit, cache the row'"})
    void aMissingIdCallsForActionBeforeItSlowsAnything(String id, Severity severity, String advice) {
        Finding finding = Logs.advise(
                        30_000, i -> Logs.read(i, "user/" + (any(-i, 11) == 0 ? id : hex(mix(any(i, 9_000)), 12))))
                .findings()
                .get(0);

        assertThat(finding.severity()).isEqualTo(severity);
        assertThat(finding.summary()
                        + finding.fixes().stream().map(Fix::title).toList().toString())
                .contains(advice);
    }

    @ParameterizedTest
    @CsvSource({
        "d41d8cd98f00b204, the MD5 of an empty text",
        "37A6259CC0C1DAE2, the MD5 of the word null",
        "e3b0c44298fc1c14, the SHA-256 of an empty text"
    })
    void soIsTheHashOfAMissingId(String id, String told) {
        Fix fix = advise(id, false).findings().get(0).fixes().get(0);

        assertThat(fix.title()).isEqualTo(REAL_ID);
        assertThat(fix.reason().toString()).contains(told);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "000000", "nullable", "9f2c00000000beef"})
    void anIdThatMayBeRealIsNoPlaceholder(String id) {
        Advice advice = advise(id, false);

        assertThat(advice.findings().get(0).fixes())
                .extracting(Fix::title)
                .isNotEmpty()
                .doesNotContain(REAL_ID);
        assertThat(advice.recommendation().reason().toString()).doesNotContain("before any new key");
    }

    @Test
    void anOddKeyWhoseMovingFieldComesFirstLacksNoId() {
        try (AccessIndex index = Logs.writes(2_000, i -> TestLog.START + i + "#" + Logs.vehicle(any(i, 90)))) {
            RowType type = Schemas.of(index).rowTypes().get(0);
            RowKey odd = RowKey.of(Long.toString(TestLog.START));

            assertThat(type.schema().spans(odd)).isEmpty();
            assertThat(Placeholder.lead(List.of(), Schemas.of(index), type, odd, 0))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"org, true", "/org/, false"})
    void aKeyThatStartsWithTheDelimiterLacksItsIdUnlessAllDo(String lead, boolean lacks) {
        try (AccessIndex index = Logs.writes(
                12_000, i -> (i % 5 < 2 ? "" : lead + hex(mix(any(i, 900)), 6)) + "/" + (TestLog.START + i))) {
            assertThat(Advisor.advise(index, 10, Progress.NONE)
                            .findings()
                            .get(0)
                            .fixes()
                            .get(0)
                            .title()
                            .equals(REAL_ID))
                    .isEqualTo(lacks);
        }
    }

    @Test
    void thePlaceholderIsHiddenWithTheKeys() {
        Fix fix = advise("undefined", false).findings().get(0).fixes().get(0);

        assertThat(fix.reason().show(KeyStyle.TEXT)).contains("undefined");
        assertThat(fix.reason().show(KeyStyle.REDACTED)).doesNotContain("undefined");
    }
}
