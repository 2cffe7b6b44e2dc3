package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import java.time.Duration;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs that work in key order, which no new key would change. */
class JobsTest {
    private static final int ROWS = 10_000;
    private static final int ACCESSES = 40_000;
    private static final int STEP = 20;
    private static final List<String> HASHES =
            IntStream.range(0, ROWS).mapToObj(row -> hex(mix(row), 12)).sorted().toList();

    private static List<Kind> kinds(Advice advice) {
        return advice.findings().stream().map(Finding::kind).toList();
    }

    private static String summaryOf(Kind kind, Advice advice) {
        return advice.findings().get(kinds(advice).indexOf(kind)).summary().toString();
    }

    /** One access in twenty is a read, and the rest write the next number. */
    private static Advice inOrder(IntUnaryOperator rowRead) {
        return Logs.diagnose(
                ACCESSES / 2,
                i -> i % 20 == 0
                        ? read((long) STEP * i, "sku" + (100_000 + 7 * rowRead.applyAsInt(i)))
                        : write((long) STEP * i, "sku" + (100_000 + 7 * i)));
    }

    @Test
    void numbersThatAreReadBeforeTheyAreWrittenAreRewrittenByAJob() {
        Advice advice = inOrder(i -> any(i, ACCESSES / 2));

        assertThat(advice.verdict()).isEqualTo(Verdict.HEALTHY);
        assertThat(kinds(advice)).containsExactly(Kind.SWEEP);
    }

    @Test
    void numbersThatAreReadOnlyAfterwardsAreNew() {
        assertThat(kinds(inOrder(i -> any(i, i + 1)))).first().isEqualTo(Kind.SEQUENTIAL_ID);
    }

    @Test
    void aCopyAndTheCutoverAfterItAreEachNamedOnce() {
        int start = ACCESSES / 4;
        int cutover = 3 * ACCESSES / 4;
        Advice advice = Logs.diagnose(ACCESSES + 2 * ROWS, i -> {
            int row = (i - ACCESSES) / 2;
            long ofTheCopy = (long) STEP * (start + row * 3L / 2);
            if (i >= ACCESSES) {
                return i % 2 == 0
                        ? read(ofTheCopy, "v1/" + HASHES.get(row))
                        : write(ofTheCopy, "v2/" + HASHES.get(row));
            }
            return read(
                    (long) STEP * i,
                    (i % 4 == 0 ? "quota/" : i < cutover ? "v1/" : "v2/")
                            + HASHES.get(any(i, i % 4 == 0 ? ROWS / 3 : ROWS)));
        });

        assertThat(advice.verdict()).isEqualTo(Verdict.HEALTHY);
        assertThat(summaryOf(Kind.SWEEP, advice))
                .containsPattern("reads the .* rows under \"v1/\" and writes the .* rows under \"v2/\" side by side");
        assertThat(summaryOf(Kind.QUIET_RANGE, advice)).contains("under \"v2/\" gain about as much, as in a migration");
    }

    @Test
    void aRangeThatIsSlowWhileAJobCrossesItIsPutDownToTheJob() {
        Advice advice = Logs.advise(
                ACCESSES + ROWS,
                i -> i < ACCESSES
                        ? read(
                                        (long) STEP * i,
                                        i % 2 == 0
                                                ? "item/" + HASHES.get(any(i, ROWS))
                                                : "user/" + hex(mix(any(i, 2 * ROWS)), 16) + "/v3")
                                .latencyMicros(3_000 + any(-i, 2_000))
                        : write((long) STEP * (i - ACCESSES + ACCESSES / 3), "item/" + HASHES.get(i - ACCESSES))
                                .latencyMicros(30_000 + any(-i, 9_000)));
        Finding slow = advice.findings().get(0);

        assertThat(slow.summary().toString()).contains("of the load meanwhile", "A sweep crosses the same rows");
        assertThat(slow.fixes()).extracting(Fix::title).containsExactly("Throttle the job, or run it apart");
    }

    @ParameterizedTest
    @CsvSource({"100, false", "128, false", "7, true"})
    void aScanWithNoEndThatReturnsARoundNumberOfRowsIsAPage(int returned, boolean wasteful) {
        Advice advice = Logs.diagnose(
                ACCESSES,
                i -> i % 400 == 0
                        ? TestLog.access((long) STEP * i, Operation.SCAN, HASHES.get(i / 4))
                                .scan(new Scan(null, Access.UNKNOWN, returned, ""))
                        : read((long) STEP * i, HASHES.get(any(i, ROWS))));

        assertThat(advice.findings().stream()
                        .anyMatch(one -> one.kind() == Kind.WIDE_SCAN && one.severity() == Severity.WARNING))
                .isEqualTo(wasteful);
    }

    @Test
    void pagesThatCrossEveryRowTypeBehindAnIdAreNotPinnedOnOne() {
        List<String> words = List.of("#POL", "#CLM#001", "#CLM#002");
        Advice advice = Logs.diagnose(
                ACCESSES,
                i -> i % 400 == 0
                        ? TestLog.access((long) STEP * i, Operation.SCAN, HASHES.get(i / 4))
                                .scan(new Scan(null, 250, 250, ""))
                        : read((long) STEP * i, HASHES.get(any(i, ROWS)) + words.get(any(-i, 3))));

        assertThat(summaryOf(Kind.WIDE_SCAN, advice)).startsWith("The whole table is read in about");
    }

    @Test
    void aQueueThatItsOwnScansHideIsToldOfItsTail() {
        assertThat(queue(Access.UNKNOWN).findings().get(0).fixes())
                .extracting(Fix::title)
                .containsExactly("Start each scan behind the last row taken", "Then part the queue among buckets");
    }

    @Test
    void pollsThatReturnFewRowsHideNoTailAndLetNoIdBeReversed() {
        Advice advice = queue(10);

        assertThat(advice.verdict()).isEqualTo(Verdict.HOTSPOT);
        assertThat(kinds(advice)).startsWith(Kind.SEQUENTIAL_ID, Kind.WIDE_SCAN);
        assertThat(advice.findings().get(0).fixes()).extracting(Fix::title).doesNotContain("Reverse the id");
    }

    @Test
    void aBriefSweepEndsWithItsLastAccessAndNotWithItsWindow() {
        int start = 4_000 * STEP;
        int length = 1_750 * STEP;
        Advice advice = Logs.diagnose(
                ACCESSES + ROWS,
                i -> i < ROWS
                        ? write(start + (long) length * i / ROWS, HASHES.get(i))
                        : read((long) STEP * (i - ROWS), HASHES.get(any(i, ROWS))));

        assertThat(advice.findings()
                                .get(kinds(advice).indexOf(Kind.SWEEP))
                                .extent()
                                .time()
                                .end()
                        - TestLog.START)
                .isBetween(start + length - 500L, start + length + 1_000L);
    }

    @Test
    void aNightlyRewriteOfASmallRowTypeIsASweepAndNoBrightBlock() {
        long day = Duration.ofDays(1).toMillis();
        int items = 1_000;
        Advice advice = Logs.diagnose(ACCESSES + 3 * items, i -> {
            if (i >= ACCESSES) {
                int done = i - ACCESSES;
                return write(
                        day * (done / items) + day / 12 + done % items * 5_000L, "item#" + HASHES.get(done % items));
            }
            long at = 3 * day * i / ACCESSES;
            return read(at, i % 8 == 0 ? "item#" + HASHES.get(any(i, items)) : "user#" + HASHES.get(any(i, ROWS)));
        });

        assertThat(kinds(advice)).contains(Kind.SWEEP).doesNotContain(Kind.HOT_RANGE);
        assertThat(summaryOf(Kind.SWEEP, advice)).contains("the 1,000 rows under \"item#\"", "It runs 3 times");
    }

    @Test
    void aReaderThatKeepsUpWithAStreamIsNoBatchJob() {
        Advice advice = Logs.diagnose(ACCESSES + 16 * 20, i -> {
            if (i < ACCESSES) {
                return write((long) STEP * i, Logs.padded(any(i, 16), 2) + "|" + (TestLog.START + (long) STEP * i));
            }
            String bucket = Logs.padded(i % 16, 2) + "|";
            long end = 40_000L * (1 + (i - ACCESSES) / 16);
            return TestLog.access(end, Operation.SCAN, bucket + (TestLog.START + end - 40_000))
                    .scan(new Scan(RowKey.of(bucket + (TestLog.START + end)), Access.UNKNOWN, 125, ""));
        });

        assertThat(kinds(advice)).doesNotContain(Kind.WIDE_SCAN);
    }

    private static Advice queue(long rowsReturned) {
        return Logs.advise(ACCESSES, i -> {
            long at = (long) STEP * i;
            return switch (i % 5) {
                case 0 -> write(at, "jobs#" + (5_000_000 + i / 5));
                case 1 -> TestLog.access(at, Operation.DELETE, "jobs#" + (5_000_000 + Math.max(0, i / 5 - 20)));
                case 2 ->
                    TestLog.access(at, Operation.SCAN, "jobs#")
                            .scan(new Scan(RowKey.of("jobs$"), Access.UNKNOWN, rowsReturned, ""));
                default -> read(at, "result#" + HASHES.get(any(i, ROWS)));
            };
        });
    }
}
