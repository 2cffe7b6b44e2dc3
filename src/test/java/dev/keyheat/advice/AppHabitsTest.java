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
import dev.keyheat.advice.internal.fixes.Cache;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an app does with its table can need a word or a fix of its own, whatever the key. */
class AppHabitsTest {
    private static final int ACCESSES = 24_000;
    private static final long DAY = 86_400_000;

    private static List<String> titles(Advice advice) {
        return advice.findings().get(0).fixes().stream().map(Fix::title).toList();
    }

    private static Access ordinary(long millis, int i) {
        return read(millis, "user#" + hex(mix(any(i, 5_000)), 8));
    }

    @Test
    void channelsThatArePolledWhileTheyAreBusyAreOneHotPrefixWithACacheForTheScans() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            long at = 10L * i;
            String channel = "chat#" + hex(mix(i % 2 == 0 ? 3 * i / ACCESSES : 9 + any(i, 900)), 8);
            return i % 10 == 0
                    ? TestLog.access(at, Operation.SCAN, channel + "#")
                            .scan(new Scan(RowKey.of(channel + "$"), 50, 50, ""))
                            .bytes(9_000)
                    : write(at, channel + "#" + (Long.MAX_VALUE - TestLog.START - at))
                            .bytes(200);
        });

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot hot-prefix!");
        assertThat(titles(advice)).hasSize(2).endsWith("Cache the scans of the newest rows");
    }

    @ParameterizedTest
    @CsvSource({"2500, '2,501 prefixes'", "12000, 'at least 10,000 prefixes'"})
    void aHotAccountIsOneOfAllTheAccountsAndKeepsItsHistoryInOrder(int accounts, String counted) {
        Advice advice = Logs.advise(
                ACCESSES, i -> write(i, hex(mix(i % 2 == 0 ? -1 : i / 2 % accounts), 10) + "#" + (80_000_000 + i)));

        assertThat(advice.findings().get(0).summary().toString()).startsWith("Of " + counted);
        assertThat(titles(advice).get(0)).startsWith("Salt into");
    }

    @Test
    void calmAccountsThatAreScannedGetNoSalt() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            String account = "w:" + hex(mix(i % 4 < 2 ? -1 : any(i, 900)), 8);
            return i % 4 == 3
                    ? TestLog.access(i, Operation.SCAN, account + ":")
                            .scan(new Scan(RowKey.of(account + ";"), 20, 3, ""))
                    : write(i, account + ":" + (TestLog.START + i));
        });

        assertThat(titles(advice).get(0)).startsWith("Salt only the busy prefix");
        assertThat(advice.recommendation().trial().template().toString())
                .startsWith("{when:w:" + hex(mix(-1), 8) + ":}");
    }

    @Test
    void aCallerWhoseIdsComeInOrderAmongRandomOnesIsNamed() {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> Logs.with(
                        write(
                                10L * i,
                                "id:" + (i % 5 < 2 ? hex(TestLog.START + 10L * i, 12) : hex(mix(~i), 12))
                                        + hex(mix(i), 8)),
                        "sdk",
                        i % 5 < 2 ? "go" : "js"));

        assertThat(advice.headline().toString()).doesNotContain("since");
        assertThat(advice.findings().get(0).impact().share()).isBetween(0.38, 0.42);
        assertThat(titles(advice).get(0)).isEqualTo("Start with the sdk that stands out");
    }

    @ParameterizedTest
    @CsvSource({
        "seq/orders, false",
        "meta#next_invoice_id, false",
        "nextId, false",
        "sequel#likes, true",
        "counter#views, true"
    })
    void aRowThatHandsOutIdsIsNotSharded(String row, boolean sharded) {
        Advice advice = Logs.advise(ACCESSES / 4, i -> i % 2 == 0 ? write(i, row) : ordinary(i, i));

        assertThat(titles(advice).get(0)).startsWith(sharded ? "Shard the row" : "Hand out ids in blocks");
    }

    @ParameterizedTest
    @CsvSource({
        "locks:billing, Ask for the lock",
        "/leases/scheduler, Ask for the lock",
        "clock#skew, Shard the row",
        "leaderboard, Shard the row"
    })
    void aLockIsNotSharded(String row, String fix) {
        Advice advice = Logs.advise(ACCESSES / 6, i -> i % 2 == 0 ? write(i, row) : ordinary(i, i));

        assertThat(titles(advice).get(0)).startsWith(fix);
    }

    @Test
    void scansThatAreFewButMostOfARangesWorkGetACache() {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> i % 10 == 0
                        ? TestLog.access(i, Operation.SCAN, "geo#7c1:")
                                .scan(new Scan(RowKey.of("geo#7c1;"), Access.UNKNOWN, 600, ""))
                        : write(
                                i,
                                i % 2 == 0
                                        ? "geo#7c1:" + hex(mix(any(i, 1_200)), 6)
                                        : "geo#" + hex(any(i, 4_096), 3) + ":" + hex(mix(i), 6)));

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.HOT_RANGE)
                .flatExtracting(Finding::fixes)
                .extracting(Fix::title)
                .contains("Cache the scans");
    }

    @Test
    void theHeadOfAQueueIsNeverCached() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            int job = i % 3 == 1 ? Math.max(0, i - 61) : i;
            return i % 3 == 2
                    ? TestLog.access(i, Operation.SCAN, "jobs#")
                            .scan(new Scan(RowKey.of("jobs$"), 10, 10, ""))
                            .bytes(2_000)
                    : TestLog.access(
                                    i,
                                    i % 3 == 0 ? Operation.WRITE : Operation.DELETE,
                                    "jobs#" + any(job, 3) + "#" + (TestLog.START + job))
                            .bytes(200);
        });

        assertThat(advice.findings().stream()
                        .flatMap(finding -> finding.fixes().stream())
                        .map(Fix::title))
                .contains("Poll the queue less")
                .noneMatch(title -> title.startsWith("Cache"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCounterIsNotReversedUnderScansForItsFirstRows(boolean scanned) {
        Advice advice = Logs.advise(
                ACCESSES / 2,
                i -> scanned && i % 20 == 0
                        ? TestLog.access(i, Operation.SCAN, "v/").scan(new Scan(RowKey.of("v0"), 1, 1, ""))
                        : write(i, "v/" + Logs.padded(99_999_999 - i, 8)));

        assertThat(titles(advice).contains("Reverse the id")).isEqualTo(!scanned);
        assertThat(titles(advice))
                .anyMatch(title -> title.startsWith("Salt"))
                .doesNotContain("Add an identifier to the key");
    }

    @Test
    void partitionsWhoseScansASaltWouldMultiplyAreToldToBeMore() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            String partition = "topic#p" + any(i, 4);
            return i % 3 > 0
                    ? TestLog.access(i, Operation.SCAN, partition + "#" + (TestLog.START + i - 24))
                            .scan(new Scan(RowKey.of(partition + "$"), 2, 2, ""))
                    : write(i, partition + "#" + (TestLog.START + i));
        });

        assertThat(titles(advice)).containsExactly("Part the load among more prefixes, each with readers of its own");
    }

    @Test
    void rowsThatAreDeletedAtSomeAgeAreLeftToTheStore() {
        Advice advice = Logs.advise(
                ACCESSES / 2,
                i -> TestLog.access(
                        i,
                        i % 2 == 0 ? Operation.WRITE : Operation.DELETE,
                        (TestLog.START + i - i % 2 * (7 * DAY)) + "#" + Logs.vehicle(any(i, 400))));

        assertThat(advice.findings().get(0).fixes()).last().satisfies(fix -> {
            assertThat(fix.title()).isEqualTo("Let the store expire old rows");
            assertThat(fix.reason().toString()).contains("about 7 d old");
        });
    }

    @Test
    void aCallerThatAlwaysWritesToTheFirstBucketIsMendedFirst() {
        Advice advice = Logs.advise(
                ACCESSES / 2,
                i -> Logs.with(
                        write(i, Logs.padded(i % 3 == 0 ? 0 : any(i, 32), 2) + "#" + (TestLog.START + i)),
                        "client",
                        "v" + i % 3));

        assertThat(advice.findings().get(0).fixes().get(0).reason().toString())
                .contains("\"v0\"", "If the prefix is a salt");
    }

    @Test
    void aRowThatIsStormedAtEachStartSaysHowOftenAndHasNotEnded() {
        Advice advice = Logs.diagnose(
                2 * ACCESSES,
                i -> (i + 8_000) % 16_000 < 3_000 && i % 4 > 0 ? read(10L * i, "config#flags") : ordinary(10L * i, i));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot hot-row!");
        assertThat(advice.findings().get(0).summary().toString())
                .contains("takes 75% of the load", "It comes 3 times, for about 30 s each")
                .doesNotContain("ended");
    }

    @ParameterizedTest
    @CsvSource({"ABORTED, false", "409, false", "RESOURCE_EXHAUSTED, true"})
    void aRowThatWritersFightOverIsNotSharded(String status, boolean sharded) {
        Advice advice = Logs.advise(
                ACCESSES / 2,
                i -> Logs.with(
                                i % 3 == 0 ? write(i, "job#billing") : ordinary(i, i),
                                "status",
                                i % 3 == 0 && i % 5 > 0 ? status : "OK")
                        .status("status", false));

        assertThat(titles(advice).stream().anyMatch(title -> title.startsWith("Shard")))
                .isEqualTo(sharded);
        assertThat(titles(advice).contains("Give each item a row of its own")).isEqualTo(!sharded);
    }

    @Test
    void peaksThatAHotRowMakesAreLaidAtItsDoor() {
        Advice advice = Logs.diagnose(
                2 * ACCESSES,
                i -> i % 3 == 0 ? write(i / 9_600 * 96_000L + 30_000 + i % 9_600 * 3L, "total") : ordinary(10L * i, i));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot hot-row! periodic");
        assertThat(advice.findings().get(1).summary().toString()).contains("the load of the finding \"Hot row\"");
    }

    @Test
    void aBusyRowNextToAHotOneIsNamedToo() {
        Advice advice = Logs.diagnose(
                ACCESSES,
                i -> write(i, "acct#" + Logs.padded(i % 4 == 0 ? 1 : i % 12 == 1 ? 2 : 3 + any(i, 900_000), 8)));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot hot-row! hot-row");
        assertThat(advice.findings().get(1).summary().toString()).contains("8.33%", "acct#00000002");
    }

    /** In each tenth of the log, half of the accesses come within two seconds. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void peaksAreAStampedeOnlyIfTheyReadTheSameRows(boolean same) {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            int step = i % 2_400;
            long start = i / 2_400 * 60_000L;
            return step < 1_200
                    ? ordinary(start + 50L * step, i)
                    : ordinary(start + 30_000 + step * 5L / 3 - 2_000, same ? i % 40 : i);
        });

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.PERIODIC)
                .singleElement()
                .satisfies(finding -> assertThat(finding.summary().toString())
                        .contains(same ? "as when cached rows expire together" : "size the cluster for the peaks"));
    }

    @Test
    void aBurstEndsThoughTheLoadSettlesAboveItsOldLevel() {
        // 20 a second for 300 s, 200 a second for 60 s, and then 50 a second for 120 s.
        Advice advice = Logs.diagnose(
                ACCESSES, i -> ordinary(i < 6_000 ? 50L * i : i < 18_000 ? 270_000 + 5L * i : 20L * i, i));

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.BURST)
                .singleElement()
                .satisfies(burst -> assertThat(burst.extent().time().length()).isBetween(55_000L, 65_000L));
    }

    @Test
    void aCachedAnswerExpiresWithinAMinuteThatIsLoggedAsOneRecord() {
        try (AccessIndex index = Logs.of(10, i -> read(60_000L * i, "k").count(600))) {
            assertThat(Cache.of(index, Area.of(List.of(index.whole())), 1_000).ofAll())
                    .isEqualTo(0.9);
        }
    }

    @Test
    void aCacheIsCreditedWithTheOneBusyRowAmongVeryManyKeys() {
        try (AccessIndex index = Logs.of(120_000, i -> read(i / 2, i % 2 == 0 ? "k5" : "k" + hex(mix(i), 12)))) {
            assertThat(Cache.of(index, Area.of(List.of(index.whole()))).ofAll()).isBetween(0.49, 0.51);
        }
    }
}
