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
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scans in a log decide which new key comes first. */
class LoggedQueriesTest {
    private static final int ACCESSES = 40_000;
    private static final long STEP = 30;

    private static Access scan(long millis, String from, String to, int rows, String filter) {
        return TestLog.access(millis, Operation.SCAN, from).scan(new Scan(RowKey.of(to), Access.UNKNOWN, rows, filter));
    }

    private static String recommended(Advice advice) {
        return advice.recommendation().trial().template().toString();
    }

    /** Notices with the newest first, and scans for those of one user, who may have none in the log. */
    private static Access ofNotices(int i) {
        long age = Long.MAX_VALUE - TestLog.START - STEP * i;
        return i % 200 == 0
                ? scan(
                        STEP * i,
                        "note#" + age,
                        "note#" + (age + 200_000),
                        any(i, 4),
                        "row_key_regex=.*#u" + padded(any(i, 1_800), 5) + "$")
                : write(STEP * i, "note#" + age + "#u" + padded(any(i, 1_500), 5));
    }

    @Test
    void aFilterForAnIdWithNoRowsIsAsCheapAsTheOthersOnceTheIdLeads() {
        Advice advice = Logs.advise(ACCESSES, LoggedQueriesTest::ofNotices);

        assertThat(recommended(advice)).isEqualTo("{1}#{3}#{2}");
        assertThat(advice.recommendation().trial().readCost())
                .filteredOn(cost -> cost.before() != null && cost.before().rowsCrossed() > 1_000)
                .isNotEmpty()
                .allSatisfy(cost -> assertThat(cost.after().rowsCrossed()).isLessThan(5));
    }

    @Test
    void aKeyThatSavesScansIsNotRefusedForLeavingAnotherHotspotALargerShare() {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> i % 3 == 1
                        ? write(STEP * i, "stats#" + (TestLog.START + STEP * i) / 60_000 * 60 + "#views")
                        : i % 3 == 2 ? read(STEP * i, "user#u" + padded(any(i, 4_000), 5)) : ofNotices(i));

        assertThat(recommended(advice)).contains("{when:note#} {1}#{3}#{2}");
    }

    @Test
    void scansOfBothBucketsOfANarrowSaltAreOneQuery() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            long now = TestLog.START + STEP * (i - i % 400);
            String asked = "clk#" + i % 2 + "#";
            return i % 400 < 2
                    ? scan(now - TestLog.START, asked + (now - 5_000), asked + now, 80, "")
                    : write(STEP * i, "clk#" + any(i, 2) + "#" + (TestLog.START + STEP * i) + "#" + hex(mix(i), 16));
        });

        Fix wider = advice.findings().get(0).fixes().get(0);
        assertThat(wider.title()).matches("Salt into \\d+ buckets instead of 2");
        assertThat(wider.trial().readCost())
                .filteredOn(cost -> cost.after() != null)
                .isNotEmpty()
                .allSatisfy(cost -> assertThat(cost.after().requests()).isLessThan(20));
    }

    @Test
    void aDaysScanIsNotTurnedIntoOneOfAllDays() {
        long step = 1_700;
        int aDay = (int) (86_400_000 / step);
        IntFunction<String> day = i -> "use#" + (20_250_115 + (36_000_000 + step * i) / 86_400_000);
        Advice advice = Logs.advise(
                3 * aDay,
                i -> i > aDay && i % 9_000 == 0
                        ? scan(step * i, day.apply(i - aDay) + "#", day.apply(i - aDay) + "$", 5_000, "")
                        : i % 4 == 1
                                ? read(step * i, "customer#c" + padded(any(i, 5_000), 6))
                                : write(step * i, day.apply(i) + "#c" + padded(any(i, 5_000), 6)));

        assertThat(recommended(advice)).contains("salt");
        assertThat(advice.headline().toString()).containsPattern("do the work, but only \\d\\.\\d at worst");
    }

    @Test
    void theRecommendationNamesWhatAQueuesScansStillNeed() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            IntFunction<String> job = n -> "q#" + (TestLog.START + STEP * n) + "#" + hex(mix(n), 12);
            return switch (i % 5) {
                case 0, 1 -> write(STEP * i, job.apply(i));
                case 2 -> TestLog.access(STEP * i, Operation.SCAN, "q#").scan(new Scan(RowKey.of("q$"), 10, 2, ""));
                default -> TestLog.access(STEP * i, Operation.DELETE, job.apply(i - 3));
            };
        });

        assertThat(advice.recommendation().reason().toString())
                .contains("need a step of their own: start each scan behind the last row taken");
    }

    @ParameterizedTest
    @CsvSource({"15-01-2025, true", "01/15/2025, true", "2025-01-15, false"})
    void aDateThatRangesOfTimeCannotUseIsMendedInTheSameMigration(String date, boolean mended) {
        Advice advice = Logs.advise(
                ACCESSES / 2,
                i -> write(
                        STEP * i, date + " " + Logs.second(STEP * i).substring(11) + "#" + Logs.vehicle(any(i, 900))));

        assertThat(advice.findings().get(0).fixes().stream()
                        .anyMatch(fix -> fix.title().equals("Write the date with its year first")))
                .isEqualTo(mended);
        assertThat(advice.recommendation().reason().toString().contains("year first"))
                .isEqualTo(mended);
    }
}
