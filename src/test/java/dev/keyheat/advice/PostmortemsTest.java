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
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Incidents whose side effects each make a shape of their own, and must be told as one. */
class PostmortemsTest {
    private static final int ACCESSES = 40_000;
    private static final long STEP = 25;
    private static final int USERS = 8_000;

    private static String user(int i) {
        return hex(mix(any(i, USERS)), 10);
    }

    private static Access ordinary(int i) {
        return sized(read(STEP * i, "user#" + user(i)), i);
    }

    private static Access sized(Access access, int i) {
        return access.bytes(400 + any(-i, 300)).latencyMicros(3_000 + any(3L * i, 2_000));
    }

    private static Access ending(Access access, String status) {
        return with(access, "status", status).status("status", status.equals("DEADLINE_EXCEEDED"));
    }

    /** Whether an access lies between two percentages of the log. */
    private static boolean isIn(int i, int from, int to) {
        return 100L * i >= (long) from * ACCESSES && 100L * i < (long) to * ACCESSES;
    }

    private static List<Kind> kinds(Advice advice) {
        return advice.findings().stream().map(Finding::kind).toList();
    }

    private static Finding find(Kind kind, Advice advice) {
        assertThat(kinds(advice)).contains(kind);
        return advice.findings().get(kinds(advice).indexOf(kind));
    }

    @Test
    void oneSlowRegionIsNamedThoughItRaisesTheMeanOnlyALittleAndFewOfItsRequestsFail() {
        Finding slow = find(Kind.SLOW_RANGE, Logs.advise(2 * ACCESSES, n -> {
            int i = n / 2;
            boolean far = any(7L * n, 4) == 0;
            boolean ailing = far && isIn(i, 70, 90);
            Access access = with(sized(read(STEP * i, "user#" + user(n)), n), "region", far ? "eu" : "us" + n % 2);
            return ending(
                    ailing ? access.latencyMicros(28_000 + any(n, 8_000)) : access,
                    ailing && any(5L * n, 30) == 0 ? "DEADLINE_EXCEEDED" : "OK");
        }));

        assertThat(slow.severity()).isEqualTo(Severity.WARNING);
        assertThat(slow.fixes().get(0).title()).isEqualTo("Start with the region that is affected");
    }

    @Test
    void aRetryStormIsNoStampedeNoFallInTheLoadAndNoLargeRows() {
        Advice advice = Logs.diagnose(4 * ACCESSES, n -> {
            int i = n / 4;
            int failures = isIn(i, 40, 43) ? 3 : isIn(i, 43, 80) ? any(-i, 3) : 0;
            int attempt = n % 4;
            Access access = sized(read(STEP * i + 100L * attempt, "user#" + user(i)), i);
            return attempt > failures
                    ? null
                    : attempt < failures ? ending(access.bytes(0), "DEADLINE_EXCEEDED") : ending(access, "OK");
        });

        assertThat(find(Kind.FAILING_RANGE, advice).summary().toString())
                .contains("as when failed requests are sent again");
        assertThat(kinds(advice)).doesNotContain(Kind.TREND, Kind.LARGE_ROW);
        assertThat(advice.findings()).noneMatch(one -> one.summary().toString().contains("cached rows"));
    }

    @Test
    void threeRangesThatFailTogetherPointToOneNode() {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> ending(
                        ordinary(i),
                        "27c".indexOf(user(i).charAt(0)) >= 0 && isIn(i, 35, 60) && i % 2 == 0
                                ? "DEADLINE_EXCEEDED"
                                : "OK"));

        assertThat(kinds(advice)).containsExactly(Kind.FAILING_RANGE);
        assertThat(advice.findings().get(0).summary().toString()).contains("as the tablets of one node would");
    }

    @Test
    void oneFailedQueryOverAllBucketsIsNoOutage() {
        Advice advice = Logs.diagnose(
                ACCESSES,
                i -> isIn(i, 50, 51) && i % 400 < 40
                        ? ending(
                                TestLog.access(STEP * (i - i % 400), Operation.SCAN, padded(i % 40, 2) + "#"),
                                "DEADLINE_EXCEEDED")
                        : ending(read(STEP * i, padded(any(-i, 40), 2) + "#" + user(i)), "OK"));

        assertThat(kinds(advice)).doesNotContain(Kind.FAILING_RANGE);
    }

    @Test
    void aBrightRowWhoseWritesAreSlowIsContended() {
        Finding slow = find(
                Kind.SLOW_RANGE,
                Logs.advise(
                        ACCESSES,
                        i -> i % 20 == 0
                                ? write(STEP * i, "user#c0ffee0000").latencyMicros(30_000 + any(i, 9_000))
                                : ordinary(i)));

        assertThat(slow.fixes()).extracting(Fix::title).containsExactly("Batch the writes, or shard the row");
    }

    @Test
    void aLightPrefixForAMissingIdIsAWarning() {
        Finding bright = find(
                Kind.HOT_RANGE,
                Logs.advise(
                        ACCESSES,
                        i -> read(
                                STEP * i,
                                (i % 23 == 0 && isIn(i, 50, 100) ? "null" : user(i))
                                        + (i % 2 == 0 ? "#profile" : "#counters"))));

        assertThat(bright.severity()).isEqualTo(Severity.WARNING);
        assertThat(bright.fixes().get(0).title()).isEqualTo("Give these requests a real id");
    }

    @ParameterizedTest
    @CsvSource({"true, Find out why the deletes stopped", "false, Find out what changed in these scans"})
    void scansThatComeToReturnFarMoreArePutDownToWhatChanged(boolean deleted, String first) {
        Advice advice = Logs.advise(ACCESSES, i -> {
            String bucket = "outbox#" + padded(any(i / 10, 16), 2);
            String row = bucket + "#" + hex(mix(i / 10), 12);
            return switch (i % 10) {
                case 0 -> write(STEP * i, row);
                case 1 -> TestLog.access(STEP * i, deleted && isIn(i, 0, 40) ? Operation.DELETE : Operation.READ, row);
                case 2 ->
                    TestLog.access(STEP * i, Operation.SCAN, bucket + "#")
                            .scan(new Scan(RowKey.of(bucket + "$"), Access.UNKNOWN, isIn(i, 0, 40) ? 8 : 400, ""));
                default -> read(STEP * i, "user#" + user(i));
            };
        });

        assertThat(find(Kind.WIDE_SCAN, advice).fixes())
                .extracting(Fix::title)
                .containsExactly(first, "Give the scans a limit");
    }

    @Test
    void writesThatStopAndCatchUpAreABacklogAndMakeNoLargeRows() {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            if (i % 3 == 0) {
                return i % 30 == 0 ? ordinary(i).bytes(12_000) : ordinary(i);
            }
            long late = isIn(i, 40, 52) ? STEP * (52L * ACCESSES / 100 + (i - 40L * ACCESSES / 100) / 3) : STEP * i;
            return sized(write(late, "user#" + user(i)), i);
        });

        assertThat(find(Kind.BURST, advice).summary().toString()).contains("it may be their backlog");
        assertThat(kinds(advice)).doesNotContain(Kind.LARGE_ROW);
    }

    @Test
    void aPurgeOfRowsThatAreStillReadIsNoHousekeeping() {
        List<String> accounts = IntStream.range(0, 4_000)
                .mapToObj(row -> "acct#" + hex(mix(row), 8))
                .sorted()
                .toList();
        Advice advice = Logs.diagnose(ACCESSES + accounts.size(), i -> {
            int row = i < ACCESSES ? any(i, accounts.size()) : i - ACCESSES;
            long deleted = STEP * (ACCESSES / 4 + row);
            if (i >= ACCESSES) {
                return ending(TestLog.access(deleted, Operation.DELETE, accounts.get(row)), "OK");
            }
            return i % 3 == 0
                    ? ending(read(STEP * i, accounts.get(row)), STEP * i > deleted ? "NOT_FOUND" : "OK")
                    : ending(read(STEP * i, "u#" + user(i) + "#prefs"), "OK");
        });

        assertThat(find(Kind.SWEEP, advice).summary().toString())
                .contains("they were still in use")
                .doesNotContain("time to live");
    }

    @Test
    void aNewTenantsImportIsSlowedBeforeItsKeyIsChanged() {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> i % 2 == 0 && isIn(i, 55, 100)
                        ? with(write(STEP * i, "northwind#contact#" + padded(i / 2, 8)), "client", "importer")
                        : with(
                                read(
                                        STEP * i,
                                        Long.toString(mix(any(-i, 90)) >>> 30, 36) + "#contact#"
                                                + hex(mix(any(i, 300)), 8)),
                                "client",
                                "web"));

        assertThat(find(Kind.SEQUENTIAL_ID, advice).fixes().get(0).reason().toString())
                .contains("If it is an import");
    }

    @Test
    void theLargestRowsOfALargeRangeAreNoFindingOfTheirOwn() {
        Advice advice = Logs.diagnose(
                ACCESSES,
                i -> i % 40 == 0
                        ? read(STEP * i, "user#f1les" + hex(mix(any(i, 700)), 5))
                                .bytes(2_000_000 + any(-i, 2_000_000))
                                .latencyMicros(200_000 + any(i, 9_000))
                        : ordinary(i).bytes(20_000));

        assertThat(advice.findings())
                .filteredOn(one -> one.severity() != Severity.NOTE)
                .extracting(Finding::kind)
                .containsExactly(Kind.LARGE_ROW);
    }
}
