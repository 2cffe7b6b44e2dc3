package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.with;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.RowKey;
import dev.keyheat.contrast.internal.Area;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What comes and goes, grows, takes turns or crosses in the picture is told as it is, and not as its outline. */
class CoursesTest {
    private static final int ACCESSES = 30_000;
    private static final int TENANTS = 12;
    private static final int ROWS = 3_000;

    /** The milliseconds between accesses, so that a log lasts for ten minutes. */
    private static final int STEP = 20;

    private static final int MINUTE = ACCESSES / 10;

    private static String key(int row) {
        return "t" + padded((long) row * TENANTS / ROWS, 2) + "#" + hex(mix(row), 8);
    }

    private static int tenant(int i) {
        return any(i, ROWS) * TENANTS / ROWS;
    }

    private static Access ordinary(int i) {
        return read((long) STEP * i, key(any(i, ROWS)));
    }

    private static Advice slowed(IntToDoubleFunction factor) {
        return Logs.advise(
                ACCESSES, i -> ordinary(i).latencyMicros(Math.round(factor.applyAsDouble(i) * (2_000 + any(~i, 500)))));
    }

    private static Advice failing(IntPredicate fails) {
        return Logs.advise(
                ACCESSES,
                i -> with(ordinary(i), "status", fails.test(i) ? "503" : "200").status("status", fails.test(i)));
    }

    private static Finding only(Advice advice, Kind kind) {
        assertThat(advice.findings()).extracting(Finding::kind).containsExactly(kind);
        return advice.findings().get(0);
    }

    /** Each time's start and end, in whole minutes. */
    private static List<String> minutes(Finding finding) {
        return Area.of(finding.regions()).times().stream()
                .map(time -> minute(time.start()) + "-" + minute(time.end()))
                .toList();
    }

    private static long minute(long time) {
        return Math.round((time - TestLog.START) / 60_000.0);
    }

    private static boolean isInAnEpisode(int i) {
        return Set.of(2, 3, 5, 6).contains(i / MINUTE);
    }

    @Test
    void twoOutagesAreNotOneLongOne() {
        assertThat(minutes(only(failing(i -> tenant(i) == 4 && isInAnEpisode(i)), Kind.FAILING_RANGE)))
                .containsExactly("2-4", "5-7");
    }

    @Test
    void twoSurgesAreNotOneLongOne() {
        Advice advice = Logs.diagnose(
                ACCESSES,
                i -> isInAnEpisode(i) && i % 3 == 0 ? read((long) STEP * i, key(any(i, ROWS / TENANTS))) : ordinary(i));

        assertThat(minutes(only(advice, Kind.HOT_RANGE))).containsExactly("2-4", "5-7");
    }

    @Test
    void twoLullsAreNotOneLongOne() {
        Advice advice = Logs.diagnose(
                ACCESSES,
                i -> isInAnEpisode(i) && tenant(i) == 4
                        ? read((long) STEP * i, key(ROWS / 2 + any(~i, ROWS / 2)))
                        : ordinary(i));

        assertThat(minutes(only(advice, Kind.QUIET_RANGE))).containsExactly("2-4", "5-7");
    }

    @Test
    void rangesThatAreSlowInTurnAreNotTheWholeTable() {
        Finding finding = only(slowed(i -> tenant(i) / 2 == i / MINUTE - 2 ? 25 : 1), Kind.SLOW_RANGE);

        assertThat(finding.regions())
                .hasSize(6)
                .allMatch(region -> region.keys().size() < ROWS / 5);
        assertThat(minutes(finding)).first().asString().startsWith("2-");
        assertThat(finding.fixes().get(0).title()).isEqualTo("See what visits one node after another");
    }

    @Test
    void aRangeThatFailsFarMoreThanAFailingTableIsNamedToo() {
        Advice advice = failing(i -> isInAnEpisode(i) && any(~i, 100) < (tenant(i) == 7 ? 90 : 8));

        assertThat(advice.findings())
                .allMatch(finding -> finding.kind() == Kind.FAILING_RANGE)
                .extracting(
                        finding -> Math.round((double) finding.extent().keys().size() * TENANTS / ROWS))
                .containsExactlyInAnyOrder(12L, 1L);
    }

    @Test
    void latencyThatGrowsByDegreesIsNoEvent() {
        Finding finding = only(slowed(i -> 1 + 30 * Math.pow((double) i / ACCESSES, 3)), Kind.SLOW_RANGE);

        assertThat(finding.summary().toString()).contains("It keeps getting worse");
        assertThat(finding.fixes()).extracting(Fix::title).containsExactly("Find what builds up");
    }

    @Test
    void latencyThatJumpsIsOne() {
        Finding finding = only(slowed(i -> i < 7 * MINUTE ? 1 : 20), Kind.SLOW_RANGE);

        assertThat(finding.summary().toString()).doesNotContain("keeps");
        assertThat(finding.fixes()).extracting(Fix::title).containsExactly("See what changed at that time");
    }

    @Test
    void theSlowNeighboursOfAHotRangeAreNamed() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            boolean surge = i / MINUTE >= 6;
            int row = surge && i % 2 == 0 ? ROWS / 2 + any(i, ROWS / TENANTS) : any(i, ROWS);
            return read((long) STEP * i, key(row))
                    .latencyMicros(surge && Math.abs(row * TENANTS / ROWS - 6) <= 2 ? 40_000 : 2_000);
        });

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.SLOW_RANGE)
                .extracting(finding -> finding.fixes().get(0).title())
                .containsExactly("Relieve their busy neighbour");
    }

    /** Half of the accesses are two jobs', which walk the same hex keys from a fifth of the way through the log. */
    @ParameterizedTest
    @CsvSource({"true, 'the runs overlap'", "false, 'It runs on 2 ranges at once'"})
    void jobsThatCrossOrShareTheKeysAreSweeps(boolean crossing, String words) {
        List<String> keys = IntStream.range(0, 4 * ROWS)
                .mapToObj(row -> hex(mix(row), 10))
                .sorted()
                .toList();
        int all = 2 * ACCESSES;
        Advice advice = Logs.diagnose(all, i -> {
            double done = Math.max(0, (i - all / 5.0) / (all * 0.6));
            double second = crossing ? 1.25 - done : 0.5 + done / 2;
            double place = i % 4 == 0 ? (crossing ? done : done / 2) : second;
            boolean job = i % 2 == 0 && done > 0 && place > 0 && place < 1 && (crossing || done < 1);
            return read((long) STEP * i, keys.get(job ? (int) (place * keys.size()) : any(i, keys.size())));
        });

        assertThat(advice.verdict()).isEqualTo(Verdict.HEALTHY);
        assertThat(only(advice, Kind.SWEEP).summary().toString()).contains(words);
    }

    /** For a fifth of the log every request is slow, and three in four are extra: a job's, or just more of the same. */
    @ParameterizedTest
    @CsvSource({"true, 'Throttle the job, or run it apart'", "false, 'Add nodes, or shed load'"})
    void aSlowTableIsLaidAtWhatAddsToItsLoad(boolean job, String fix) {
        List<String> keys =
                IntStream.range(0, ROWS).mapToObj(CoursesTest::key).sorted().toList();
        int extra = 6 * MINUTE;
        Advice advice = Logs.advise(ACCESSES + extra, i -> {
            long time = i < ACCESSES ? (long) STEP * i : 300_000 + 120_000L * (i - ACCESSES) / extra;
            int row = job && i >= ACCESSES ? (i - ACCESSES) * ROWS / extra : any(i, ROWS);
            return write(time, keys.get(row)).latencyMicros(time >= 300_000 && time < 420_000 ? 30_000 : 2_000);
        });

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.SLOW_RANGE)
                .flatExtracting(Finding::fixes)
                .extracting(Fix::title)
                .containsExactly(fix);
    }

    @Test
    void aJobThatTakesOneTenantAfterAnotherIsNoBatches() {
        List<String> keys = IntStream.range(0, 8_000)
                .mapToObj(row -> "org" + padded(row % 40, 2) + "/" + hex(mix(row), 8))
                .sorted()
                .toList();
        Advice advice = Logs.diagnose(
                ACCESSES + 2 * keys.size(),
                i -> i < ACCESSES
                        ? read((long) STEP * i, keys.get(any(i, keys.size())))
                        : read(300_000 + 7L * (i - ACCESSES), keys.get((i - ACCESSES) / 2)));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("healthy sweep");
    }

    @Test
    void aRiseThatFollowsAGapIsABacklog() {
        Advice advice = Logs.diagnose(
                ACCESSES, i -> read(i / MINUTE == 5 ? 360_000 + i % MINUTE * 2L : (long) STEP * i, key(any(i, ROWS))));

        assertThat(only(advice, Kind.BURST).summary().toString())
                .contains("It follows about 1 min with next to no load");
    }

    @Test
    void aBroadFrontThatDriftsAcrossTheKeysIsOneSweep() {
        Advice advice = Logs.diagnose(
                2 * ACCESSES,
                i -> read(
                        (long) STEP * i / 2,
                        hex(1_000_003L * (i % 3 == 0 ? any(i, ROWS) : i * 3 / 80 + any(i, ROWS / 4)), 8) + "x"));
        assertThat(only(advice, Kind.SWEEP).summary().toString()).containsPattern("with up to 7\\d");
    }

    @Test
    void aRangeThatWidensWasNotQuietBefore() {
        Advice advice = Logs.diagnose(4 * ACCESSES, i -> {
            int width = 10 + (i - ACCESSES) / 120;
            return read(
                    (long) STEP * i,
                    hex(
                                    1_000_003L
                                            * (i > ACCESSES && i % 2 == 0
                                                    ? ROWS / 2 - width / 2 + any(i, width)
                                                    : any(i, ROWS)),
                                    8)
                            + "x");
        });
        assertThat(advice.findings())
                .extracting(Finding::kind)
                .contains(Kind.HOT_RANGE)
                .doesNotContain(Kind.QUIET_RANGE);
    }

    @Test
    void calmKeysBetweenTwoStripesBelongToNeither() {
        IntPredicate struck = i -> i > 4 * MINUTE && i < 8 * MINUTE && (tenant(i) == 3 || tenant(i) == 5);
        Advice busy = Logs.diagnose(
                ACCESSES,
                i -> i > 4 * MINUTE && i % 2 == 0
                        ? read((long) STEP * i, key(ROWS / TENANTS * (i % 4 + 3) + any(i, ROWS / TENANTS)))
                        : ordinary(i));
        Advice dark = Logs.diagnose(
                ACCESSES,
                i -> struck.test(i)
                        ? ordinary(i)
                                .key(RowKey.of(key(any(-i, ROWS / TENANTS * 3)
                                        + (i % 3 == 0 ? 0 : i % 3 == 1 ? ROWS / 2 : ROWS * 3 / 4))))
                        : ordinary(i));
        for (Advice advice : List.of(slowed(i -> struck.test(i) ? 12 : 1), failing(struck), busy, dark)) {
            assertThat(advice.findings().stream()
                            .flatMap(finding -> finding.regions().stream())
                            .map(region -> Math.round((double) region.keys().size() * TENANTS / ROWS)))
                    .containsExactly(1L, 1L);
        }
    }

    @Test
    void latencyThatCreepsUpOnAllKeysIsNamed() {
        assertThat(only(slowed(i -> 1 + 2.5 * i / ACCESSES), Kind.SLOW_RANGE).fixes())
                .extracting(Fix::title)
                .containsExactly("Find what builds up");
    }

    @Test
    void slownessOnAScheduleIsPutDownToATimer() {
        Finding slow = only(slowed(i -> i % (2 * MINUTE) < MINUTE / 4 ? 12 : 1), Kind.SLOW_RANGE);
        assertThat(slow.summary().toString()).contains("Those times are about 2 min apart.");
        assertThat(slow.fixes().get(0).title()).isEqualTo("Find what runs on that schedule");
    }

    @Test
    void rangesThatTurnSlowTogetherPointToTheirNode() {
        assertThat(only(
                                slowed(i -> i > 6 * MINUTE
                                                && tenant(i) % 2 == 0
                                                && key(any(i, ROWS)).charAt(4) < '8'
                                        ? 12
                                        : 1),
                                Kind.SLOW_RANGE)
                        .fixes())
                .extracting(Fix::title)
                .containsExactly("Check the node that serves them");
    }

    @Test
    void whereOnlyWritesAreSlowTheFindingSaysSo() {
        Finding slow = only(
                Logs.advise(
                        ACCESSES,
                        i -> (i % 3 == 0 ? write((long) STEP * i, key(any(i, ROWS))) : ordinary(i))
                                .latencyMicros(i % 3 == 0 && i > 6 * MINUTE ? 40_000 : 2_000)),
                Kind.SLOW_RANGE);
        assertThat(slow.summary().toString()).contains("Of the slow requests there, 100% are writes");
        assertThat(slow.fixes().get(0).title()).isEqualTo("Look at what only writes depend on");
    }

    @Test
    void theCallerThatFailsIsNamedAndNotItsError() {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            boolean fails = i % 4 == 0 && any(-i, 2) == 0;
            return with(
                            with(with(ordinary(i), "app", "a" + i % 4), "error", fails ? "reset" : "none"),
                            "status",
                            fails ? "503" : "200")
                    .status("status", fails);
        });
        assertThat(only(advice, Kind.FAILING_RANGE).summary().toString()).contains("100% have app \"a0\"");
    }

    @Test
    void newRowsDoNotFailBeforeTheyAreMade() {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            boolean fails = i >= 7 * MINUTE && any(i, 3) == 0;
            return with(
                            write((long) STEP * i, "q#" + (TestLog.START + (long) STEP * i)),
                            "status",
                            fails ? "429" : "200")
                    .status("status", fails);
        });

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.FAILING_RANGE)
                .flatExtracting(CoursesTest::minutes)
                .containsExactly("7-10");
    }

    @Test
    void aReaderBehindATailIsPartOfItsFinding() {
        Advice advice = Logs.diagnose(
                ACCESSES,
                i -> i % 2 == 1 && i > 2 * MINUTE
                        ? read((long) STEP * i, "ev#" + (TestLog.START + (long) STEP * (i - 1 - 2 * MINUTE)))
                        : write((long) STEP * i, "ev#" + (TestLog.START + (long) STEP * i)));

        assertThat(advice.findings()).extracting(Finding::kind).doesNotContain(Kind.SWEEP);
        assertThat(advice.findings().get(0).summary().toString()).contains("Later reads of the same rows");
    }
}
