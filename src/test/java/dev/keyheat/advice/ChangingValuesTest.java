package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Operation;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows that move to a new key, and rows that only seem to. */
class ChangingValuesTest {
    private static final int ACCESSES = 8_000;
    private static final int ENTITIES = 400;
    private static final int MILLIS_A_MOVE = 40;
    private static final List<String> STATES = List.of("busy", "idle", "away");

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"car#ID#LAT#LON; car#\\w{8}", "STATE#ID#TIME; \\w{8}", "rank#SCORE#TIME#ID; rank#\\w{8}"})
    void twoValuesThatChangeTogetherBothGoToColumns(String form, String newKey) {
        Advice advice = Logs.advise(ACCESSES, i -> {
            int move = ENTITIES + i / 2;
            return i % 2 == 0
                    ? TestLog.access((long) MILLIS_A_MOVE * move, Operation.DELETE, key(form, move - ENTITIES))
                    : Logs.write((long) MILLIS_A_MOVE * move + 1, key(form, move));
        });

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.MUTABLE_KEY)
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.summary().toString()).contains("are values that change");
                    assertThat(finding.fixes().get(0).trial().example().after().toString())
                            .matches(newKey);
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"job#TENANT#FRESH", "job#TENANT#TIME#FRESH"})
    void shortLivedRowsOfOneTenantAreNoMoves(String form) {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            int job = i / 2;
            return TestLog.access(
                    10L * job + 25L * (i % 2), i % 2 == 0 ? Operation.WRITE : Operation.DELETE, key(form, job));
        });

        assertThat(advice.findings()).extracting(Finding::kind).doesNotContain(Kind.MUTABLE_KEY);
    }

    private static String key(String form, int move) {
        return form.replace("ID", hex(mix(move % ENTITIES), 8))
                .replace("TENANT", hex(mix(any(move, 40)), 8))
                .replace("FRESH", hex(mix(-move), 12))
                .replace("LAT", "37." + (1_000 + any(move, 9_000)))
                .replace("LON", "-122." + (1_000 + any(-move, 9_000)))
                .replace("SCORE", Logs.padded(any(move, 1_000_000), 7))
                .replace("STATE", STATES.get(move / ENTITIES % STATES.size()))
                .replace("TIME", Long.toString(TestLog.START + (long) MILLIS_A_MOVE * move));
    }
}
