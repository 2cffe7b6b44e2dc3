package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.with;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the note on a sweep says of the job. */
class SweepWordsTest {
    private static final int ROWS = 4_000;
    private static final int ACCESSES = 20_000;
    private static final int STEP = 20;

    @Test
    void aSweepTooSteepForADiagonalSaysHowOftenItRuns() {
        int accesses = 3 * ACCESSES;

        assertThat(summary(
                        accesses,
                        i -> i % ACCESSES < 3 * ROWS
                                ? write(
                                        (long) STEP * (i - i % ACCESSES + ACCESSES / 2) + i % ACCESSES,
                                        key(i % ACCESSES / 3))
                                : read(any(i, STEP * accesses), key(any(-i, ROWS)))))
                .contains("It runs 3 times, about 6 min 40 s apart from 10:03:20 UTC on, for about 12 s each.");
    }

    /** Three days of people, who are busiest at noon, and a job that reads 2,500 rows from two to four each night. */
    private static Advice withANightlyJob(IntUnaryOperator rowInTurn) {
        long day = 86_400_000;
        int ofPeople = 45_000;
        int rows = 2_500;
        return Logs.diagnose(ofPeople + 3 * rows, i -> {
            int ofJob = i - ofPeople;
            if (ofJob >= 0) {
                return read(
                        ofJob / rows * day + day / 12 + ofJob % rows * day / 12 / rows,
                        key(rowInTurn.applyAsInt(ofJob) % rows));
            }
            double days = 3.0 * i / ofPeople;
            return read((long) (day * (days + 0.09 * Math.sin(2 * Math.PI * days))), key(any(i, rows)));
        });
    }

    @Test
    void aNightlyJobInNoOrderIsTheDaysSecondPeak() {
        Advice advice = withANightlyJob(turn -> any(turn, ROWS * ROWS));

        assertThat(advice.findings()).extracting(Finding::kind).containsExactly(Kind.PERIODIC);
        assertThat(advice.findings().get(0).summary().toString())
                .contains("Each day has two peaks")
                .doesNotContain("timer");
    }

    @Test
    void aNightlySweepAndTheDaysOwnRhythmAreToldApart() {
        Advice advice = withANightlyJob(turn -> turn);

        assertThat(advice.findings()).extracting(Finding::kind).containsExactly(Kind.SWEEP, Kind.PERIODIC);
        assertThat(advice.findings().get(0).summary().toString()).contains("It runs 3 times");
        assertThat(advice.findings().get(1).summary().toString())
                .containsPattern(
                        "leaves out the runs of the finding \"Sweep\", in which the load is about 2[78][.\\d]*/min");
    }

    @ParameterizedTest
    @CsvSource({"DELETE, OK, a time to live would need no requests", "READ, 404, as a crawler that guesses ids does"})
    void itTellsWhatTheJobMayBe(Operation operation, String status, String told) {
        assertThat(summary(
                        ACCESSES,
                        i -> (i > ACCESSES / 2 && i % 2 == 0
                                        ? with(
                                                TestLog.access(
                                                        (long) STEP * i,
                                                        operation,
                                                        key((i - ACCESSES / 2) * 2 * ROWS / ACCESSES)),
                                                "status",
                                                status)
                                        : with(read((long) STEP * i, key(any(i, ROWS))), "status", "OK"))
                                .status("status", false)))
                .contains(told);
    }

    @Test
    void aSweepOfOnePrefixNamesIt() {
        assertThat(summary(
                        ACCESSES,
                        i -> i > ACCESSES / 2 && i % 2 == 0
                                ? TestLog.access((long) STEP * i, Operation.DELETE, "old/" + padded(i / 2, 5))
                                : read((long) STEP * i, key(any(i, ROWS)))))
                .contains("It covers the 4,999 rows under \"old/\".", "DropRowRange");
    }

    private static String summary(int accesses, IntFunction<Access> access) {
        return Logs.diagnose(accesses, access).findings().stream()
                .filter(finding -> finding.kind() == Kind.SWEEP)
                .findFirst()
                .orElseThrow()
                .summary()
                .toString();
    }

    private static String key(int row) {
        return "acct/" + padded(row, 4);
    }
}
