package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.advise;
import static dev.keyheat.advice.Logs.diagnose;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Logs of a few records a minute over days, in which a tick lasts for hours and dates change. */
class SparseLogsTest {
    private static final int ACCESSES = 30_000;
    private static final long HOUR = 3_600_000;

    private static long at(int access, int hours) {
        return hours * HOUR * access / ACCESSES;
    }

    private static String day(long millis) {
        return Logs.second(millis).substring(0, "2025-01-15".length());
    }

    @Test
    void aTimeLateInItsTickIsNoDeadline() {
        Advice advice =
                advise(ACCESSES, i -> write(at(i, 72), (TestLog.START + at(i, 72)) + "#" + Logs.vehicle(any(i, 400))));
        assertThat(advice.recommendation().trial().template()).hasToString("{2}#{1}");
    }

    @Test
    void aChangeOfTheDateMovesAllTheLoadAndTheSaltIsForThat() {
        Advice advice = advise(ACCESSES, i -> write(at(i, 80), day(at(i, 80)) + "#" + hex(mix(i), 12)));
        assertThat(advice.findings().get(0).summary().toString()).contains("all the load moves");
        assertThat(advice.recommendation().trial().template().toString()).matches("\\{key\\|salt:(8|9|10)}#\\{key}");
    }

    @Test
    void oneTenantUnderSeveralDatesIsNamedOnce() {
        Advice advice = diagnose(
                ACCESSES,
                i -> write(
                        at(i, 72),
                        "t" + padded(any(i, 5) < 2 ? 17 : any(-i, 90), 3) + "/" + day(at(i, 72)) + "/"
                                + (TestLog.START + at(i, 72))));
        assertThat(advice.findings().get(0).summary().toString())
                .startsWith("Of 90 prefixes, \"t017/\", under one date after another, takes");
    }

    @Test
    void theCalmTenantsOfTwoDaysAreNoHotRange() {
        Advice advice = diagnose(
                ACCESSES,
                i -> write(
                        at(i, 38),
                        day(at(i, 38)) + "#t" + padded(any(i, 5) < 2 ? 17 : any(-i, 90), 3) + "#"
                                + (TestLog.START + at(i, 38))));
        assertThat(advice.findings())
                .extracting(Finding::kind)
                .contains(Kind.HOT_PREFIX)
                .doesNotContain(Kind.HOT_RANGE);
    }

    @Test
    void aDateBehindAFewRegionsDrawsAStaircaseForEach() {
        Advice advice = diagnose(
                ACCESSES,
                i -> write(
                        at(i, 38),
                        List.of("ap", "eu", "sa", "us").get(any(i, 4)) + "#" + day(at(i, 38)) + "#" + hex(mix(i), 12)));

        assertThat(advice.findings())
                .extracting(finding -> finding.summary().toString())
                .singleElement()
                .asString()
                .startsWith("Behind each prefix such as")
                .contains("changes every day, which draws a staircase");
    }

    @Test
    void aSaltBehindADateIsNoHour() {
        try (AccessIndex index = Logs.of(
                ACCESSES / 10,
                i -> write(at(i, 720), day(at(i, 720)) + "#" + padded(any(i, 4), 2) + "#" + hex(mix(i), 12)))) {
            assertThat(Schemas.of(index).at(0).schema().fields())
                    .extracting(KeyField::kind)
                    .containsExactly(FieldKind.TIME, FieldKind.CATEGORY, FieldKind.UNIQUE);
        }
    }

    @Test
    void smallBatchesFromOneWriterMakeNoShape() {
        long[] times = new Random(40).longs(ACCESSES, 0, 40 * HOUR).sorted().toArray();
        Advice advice = diagnose(
                ACCESSES, i -> write(times[i], Logs.vehicle(any(i / 8, 2_000)) + "#" + (TestLog.START + times[i])));
        assertThat(advice.findings()).isEmpty();
    }
}
