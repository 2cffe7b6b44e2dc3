package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Store;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Entities whose rows are used many at a time. */
class BatchesTest {
    private static final int ACCESSES = 40_000;
    private static final int LENGTH = 600_000;
    private static final int TABLES_A_FAULT = 20;

    /** Makes the access to one row of a batch. */
    private interface Row {
        Access at(long millis, int batch, int row);
    }

    /** Batches come at random moments. */
    private static AccessIndex log(long seed, int size, Row row) {
        long[] moments =
                new Random(seed).longs(ACCESSES / size, 0, LENGTH).sorted().toArray();
        return Logs.of(moments.length * size, i -> row.at(moments[i / size], i / size, i % size));
    }

    private static Advice diagnose(int size, Row row) {
        try (AccessIndex index = log(size, size, row)) {
            return Advisor.diagnose(index, 10, Progress.NONE);
        }
    }

    private static Advice advise(int size, Row row) {
        try (AccessIndex index = log(size, size, row)) {
            return Advisor.advise(index, 10, Progress.NONE);
        }
    }

    private static String device(int batch) {
        return "d" + hex(mix(any(batch, 600)), 8);
    }

    /** {@code -Dtables=N} tries more. */
    @Test
    void aGoodKeyIsHealthyInAnySpelling() {
        int first = Integer.getInteger("first", 0);
        int tables = Integer.getInteger("tables", 2);
        int[] wrong = IntStream.range(first, first + tables)
                .filter(seed -> !isHealthyInBatches(seed))
                .toArray();
        System.out.printf(
                "%d of %d tables in batches are healthy; not those of the seeds %s%n",
                tables - wrong.length, tables, Arrays.toString(wrong));

        assertThat(wrong).hasSizeLessThanOrEqualTo(tables / TABLES_A_FAULT);
    }

    @Test
    void onALargerClusterOneMoreSlowPeriodAmongManyIsNoBurst() {
        long[] moments = new Random(11).longs(2_000, 0, LENGTH).sorted().toArray();
        try (AccessIndex index = Logs.of(
                100_000,
                i -> write(
                        moments[i / 50],
                        "d" + hex(mix(any(i / 50 + 440_000, 3_000)), 8) + "#"
                                + (TestLog.START + moments[i / 50] - 1_000L * (i % 50))))) {
            assertThat(DiagnosisTest.describe(Advisor.diagnose(index, 20, Progress.NONE)))
                    .isEqualTo("healthy batches");
        }
    }

    /** The note on batches must be the only finding. */
    private static boolean isHealthyInBatches(int seed) {
        Random random = new Random(mix(seed));
        int size = random.nextInt(25, 120);
        long gap = random.nextInt(4);
        int entities = random.nextInt(300, 5_000);
        char mark = "#/:|".charAt(random.nextInt(4));
        IntFunction<String> id = batch -> hex(mix(any(batch + (long) seed * ACCESSES, entities)), 10);
        Row row = switch (seed % 4) {
            case 0 -> (at, batch, n) -> write(at + n * gap, id.apply(batch) + mark + (TestLog.START + at - 1_000L * n));
            case 1 ->
                (at, batch, n) -> write(
                        at + n * gap,
                        "m" + mark + id.apply(batch) + mark + Logs.second(at) + mark + "metric" + padded(n, 3));
            case 2 ->
                (at, batch, n) -> read(
                        at + n * gap,
                        "cart" + mark + id.apply(batch) + mark
                                + hex(mix(id.apply(batch).hashCode() + n), 6));
            default ->
                (at, batch, n) -> write(
                        at + n * gap,
                        Encodings.bytes(mix(id.apply(batch).hashCode()), 8)
                                + Encodings.bytes(TestLog.START + at - 1_000L * n, 8));
        };
        try (AccessIndex index = log(seed, size, row)) {
            return DiagnosisTest.describe(Advisor.diagnose(index, 10, Progress.NONE))
                    .equals("healthy batches");
        }
    }

    @Test
    void theNoteSaysWhyFewNodesWorkAndThatAScanWouldDo() {
        Advice advice =
                advise(50, (at, batch, row) -> read(at + 2L * row, "cart#" + device(batch) + "#" + padded(row, 3)));

        assertThat(advice.headline().toString()).contains("held back by batches and not by the key");
        Region whole = advice.findings().get(0).extent();
        assertThat(advice.findingAt(new Region(new KeyRange(0, 50), whole.time()), whole))
                .contains(advice.findings().get(0));
        assertThat(advice.findings().get(0).summary().toString())
                .contains(
                        "Nearly all the accesses come in batches, such as the 50 under \"cart#d",
                        "one scan of the prefix would do",
                        "no fault of the key");
    }

    @Test
    void theDeviceLeadsAndNotTheMetricThoughItsReportsComeInBatches() {
        Advice advice = advise(
                30, (at, batch, row) -> write(at, (TestLog.START + at) + "#" + device(batch) + "#m" + padded(row, 2)));

        assertThat(advice.recommendation().trial().template()).hasToString("{2}#{1}#{3}");
        assertThat(advice.recommendation().reason().toString()).contains("by chance, since rows come in batches");
    }

    @Test
    void aTailBesideBatchesIsFoundAndCured() {
        Advice advice = advise(
                60,
                (at, batch, row) -> row < 40
                        ? write(at, "reading#" + device(batch) + "#" + (TestLog.START + at - 1_000L * row))
                        : write(
                                any(batch * 60L + row, LENGTH),
                                "alert#" + (TestLog.START + any(batch * 60L + row, LENGTH)) + "#"
                                        + hex(mix(batch * 60L + row), 6)));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot timestamp-first! batches");
        assertThat(advice.findings().get(0).fixes().get(0).title()).startsWith("Salt");
    }

    @Test
    void aRowThatIsWrittenManyTimesWhileItIsEditedIsNotHot() {
        Advice advice = diagnose(
                100,
                (at, batch, row) ->
                        write(at + 200L * row + any(batch * 100L + row, 200), "doc#" + hex(mix(batch), 10)));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("healthy batches");
        assertThat(advice.findings().get(0).summary().toString())
                .contains("the 100 to the row \"doc#", "gather its changes into one write");
    }

    @Test
    void aFaintTailIsNotBlamedForTheNodesThatBatchesLeaveIdle() {
        Advice advice = diagnose(
                50,
                (at, batch, row) -> write(
                        at,
                        row < 2
                                ? "status#" + (TestLog.START + at) + "#" + hex(mix(batch * 2L + row), 8)
                                : "order#" + hex(mix(batch), 12) + "#line#" + padded(row, 2)));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("healthy ceiling batches");
    }

    @Test
    void aHeavyTenantsTailIsAHotspotThoughItComesInBatches() {
        Advice advice = advise(
                40,
                (at, batch, row) -> write(
                        at, (any(~batch, 10) < 3 ? device(0) : device(batch)) + "#" + (TestLog.START + at - row)));

        assertThat(DiagnosisTest.describe(advice)).startsWith("hotspot hot-prefix!");
    }

    @Test
    void batchesOnOneRowEachAreNoHotRowUnderAHashEither() {
        try (AccessIndex index = log(1, 50, (at, batch, row) -> write(at + row, "count:" + hex(mix(batch), 10)))) {
            assertThat(DiagnosisTest.describe(Advisor.diagnose(index.withStore(Store.REDIS), 10, Progress.NONE)))
                    .isEqualTo("healthy batches");
        }
    }

    @Test
    void idsInARowThatAreFetchedTogetherAreABatch() {
        assertThat(DiagnosisTest.describe(diagnose(
                        50, (at, batch, row) -> read(at, padded(any(batch, 10_000_000) + row, 10)))))
                .isEqualTo("healthy batches");
    }

    @Test
    void behindALeadingDateOnlyTheChangeOfDateIsBlamed() {
        Advice advice = diagnose(
                25,
                (at, batch, row) -> write(
                        500 * at,
                        Logs.second(500 * at).substring(0, "2025-01-15".length()) + "#" + device(batch) + "#"
                                + (TestLog.START + 500 * at - 1_000L * row)));

        assertThat(advice.findings().get(0).summary().toString())
                .startsWith("Keys start with a time that changes every day.");
    }

    @Test
    void aHashOfTheSecondIsNoBatch() {
        try (AccessIndex index =
                Logs.of(ACCESSES, i -> write(i / 100 * 1_000L, hex(mix(i / 100), 8) + "#" + hex(mix(~i), 8)))) {
            assertThat(Advisor.diagnose(index, 10, Progress.NONE).verdict()).isEqualTo(Verdict.HOTSPOT);
        }
    }

    @Test
    void aFleetThatReportsInOrderAndInBatchesIsASweep() {
        try (AccessIndex index = Logs.of(72_000, i -> {
            long at = i / 30 * 375L;
            return write(at, "veh" + padded(i / 30 % 400, 4) + "#" + (TestLog.START + at) + "#m" + padded(i % 30, 2));
        })) {
            Advice advice = Advisor.diagnose(index, 10, Progress.NONE);

            assertThat(advice.verdict()).isEqualTo(Verdict.HEALTHY);
            assertThat(advice.findings())
                    .extracting(Finding::kind)
                    .contains(Kind.SWEEP)
                    .doesNotContain(Kind.BATCHES);
        }
    }
}
