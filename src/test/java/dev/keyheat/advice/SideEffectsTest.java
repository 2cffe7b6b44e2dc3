package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.with;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What one part of the traffic does to another, and what that means for the fix. */
class SideEffectsTest {
    private static final int ACCESSES = 24_000;
    private static final long UNKNOWN = Access.UNKNOWN;

    private static String user(int i) {
        return "user#" + hex(mix(any(i, 2_000)), 8);
    }

    private static Access scan(long millis, String prefix, long limit, long returned, String filter) {
        return TestLog.access(millis, Operation.SCAN, prefix)
                .scan(new Scan(RowKey.of(prefix).prefixEnd(), limit, returned, filter));
    }

    private static List<Finding> of(Kind kind, IntFunction<Access> access) {
        return Logs.advise(ACCESSES, access).findings().stream()
                .filter(finding -> finding.kind() == kind)
                .toList();
    }

    private static List<String> titles(Finding finding) {
        return finding.fixes().stream().map(Fix::title).toList();
    }

    @ParameterizedTest
    @CsvSource({"20000, WARNING", "4000, NOTE"})
    void anExportIsAWarningOnlyIfItSlowsTheOtherRequests(long beside, Severity severity) {
        List<Finding> slow = of(Kind.SLOW_RANGE, i -> {
            boolean exporting = i / 2_000 % 4 == 2;
            return exporting && i % 3 == 0
                    ? scan(i, user(i).substring(0, 8), UNKNOWN, 1, "").latencyMicros(300_000 + any(-i, 999))
                    : read(i, user(i)).latencyMicros((exporting ? beside : 4_000) + any(-i, 999));
        });

        assertThat(slow).extracting(Finding::severity).containsExactly(severity);
        assertThat(titles(slow.get(0)).contains("Throttle the job, or run it apart"))
                .isEqualTo(severity == Severity.WARNING);
    }

    @Test
    void aTableThatIsSlowDuringAHotspotIsNotToldToAddNodes() {
        Finding slow = of(Kind.SLOW_RANGE, i -> {
                    boolean importing = i >= 8_000 && i < 16_000;
                    return (importing && i % 5 < 2 ? write(i, "invoice#" + padded(i, 8)) : read(i, user(i)))
                            .latencyMicros((importing ? 20_000 : 4_000) + any(-i, 999));
                })
                .get(0);

        assertThat(slow.summary().toString()).startsWith("The whole table is slow at once. That comes and goes with");
        assertThat(titles(slow)).containsExactly("End the hotspot first");
    }

    @Test
    void theRangesOfOneServerShareAFinding() {
        List<Finding> failing = of(Kind.FAILING_RANGE, i -> {
            int row = any(i, 4_000);
            int server = row / 200 % 7;
            boolean fails = server == 3 && i > 8_000 && any(-i, 3) == 0;
            return with(with(read(i, padded(row, 5)), "server", "rs" + server), "status", fails ? "UNAVAILABLE" : "OK")
                    .status("status", fails);
        });

        assertThat(failing).hasSize(1);
        assertThat(failing.get(0).regions()).hasSize(3);
        assertThat(titles(failing.get(0))).containsExactly("Check the server that stands out", "Retry with backoff");
    }

    @ParameterizedTest
    @CsvSource({"-1, 60, 1", "500, 60, 0", "-1, 600, 0"})
    void scansWithNoLimitThatReturnEverMoreRowsAreToldToPage(long limit, int slowness, int findings) {
        List<Finding> wide = of(
                Kind.WIDE_SCAN,
                i -> i % 5 == 0
                        ? scan(i, user(i) + "#", limit < 0 ? UNKNOWN : limit, 10 + i / slowness, "")
                                .latencyMicros(30_000)
                        : write(i, user(i) + "#" + (TestLog.START + i)).latencyMicros(4_000));

        assertThat(wide).hasSize(findings).allSatisfy(finding -> {
            assertThat(finding.summary().toString())
                    .startsWith("4,800 scans have no limit")
                    .endsWith("The scans there take about 30 ms on average, against 4 ms for other requests.");
            assertThat(titles(finding)).startsWith("Read the newest rows, a page at a time");
        });
    }

    @ParameterizedTest
    @CsvSource({"payer", "payee"})
    void ofTwoIdsFromOnePoolTheOneThatTheFilterNamesMovesForward(String sought) {
        IntFunction<String> account = i -> "acc" + hex(mix(any(i, 400)), 6);

        assertThat(titles(of(
                                Kind.WIDE_SCAN,
                                i -> i % 200 == 199
                                        ? scan(i, "17", UNKNOWN, 20, sought + "=" + account.apply(i - 50))
                                        : with(
                                                with(
                                                        write(
                                                                i,
                                                                (TestLog.START + i) + "#" + account.apply(i) + "#"
                                                                        + account.apply(-i)),
                                                        "payer",
                                                        account.apply(i)),
                                                "payee",
                                                account.apply(-i)))
                        .get(0)))
                .startsWith("Move " + sought + " forward in the key");
    }

    @ParameterizedTest
    @CsvSource({"true, Promote customer_id", "false, Salt into"})
    void aColumnThatPointReadsLackRanksBelowASalt(boolean carried, String first) {
        Finding tail = of(Kind.TIMESTAMP_FIRST, i -> {
                    int order = i - i % 3;
                    String key = "order#" + (TestLog.START + order);
                    Access access = i == order ? write(i, key) : i % 3 == 1 ? write(i, key) : read(i, key);
                    return carried || i % 3 < 2 ? with(access, "customer_id", user(order)) : access;
                })
                .get(0);

        assertThat(titles(tail).get(0)).startsWith(first);
    }

    @Test
    void conditionalWritesThatOftenLoseAreNotAddedUp() {
        Finding stock = of(Kind.HOT_ROW, i -> {
                    boolean lost = i % 2 == 0 && any(i, 3) == 0;
                    return with(i % 2 == 0 ? write(i, "stock#17") : read(i, user(i)), "status", lost ? "ABORTED" : "OK")
                            .status("status", lost);
                })
                .get(0);

        assertThat(titles(stock)).endsWith("Part the amount among several rows").doesNotContain("Batch the writes");
    }

    @Test
    void aSecondTailBehindAHeavierOneIsNotCalledHarmless() {
        assertThat(of(Kind.CEILING, i -> {
                    int draw = any(i, 100);
                    String service = draw < 54 ? "cart" : draw < 80 ? "auth" : "svc" + (char) ('a' + draw % 7);
                    return write(i, service + "/" + (TestLog.START + i));
                }))
                .map(finding -> finding.summary().toString())
                .singleElement()
                .asString()
                .containsPattern("would hold the cluster to the work of about (3\\.[6-9]|4\\.[01]) nodes");
    }

    @Test
    void rowsThatAreHotInTurnAreEachGivenTheirStart() {
        assertThat(of(Kind.HOT_ROW, i -> {
                    boolean viral = i / 1_000 % 6 >= 2 && i / 1_000 % 6 < 4 && i % 2 == 0;
                    return read(10L * i, viral ? user(i / 6_000) : user(i));
                }))
                .map(finding -> finding.summary().toString())
                .singleElement()
                .asString()
                .contains(user(0) + "\" from 10:00:20", user(3) + "\" from 10:03:20");
    }

    @Test
    void aRowTypeThatLosesItsCacheIsAHotRangeAndNoQuietOne() {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            boolean added = i >= 18_000;
            long time = added ? 90_000 + 15L * (i - 18_000) : 10L * i;
            return read(time, added || i % 8 == 0 ? "product#" + padded(any(i, 200), 6) : user(i));
        });

        assertThat(advice.findings())
                .extracting(Finding::kind, Finding::severity)
                .containsExactly(tuple(Kind.HOT_RANGE, Severity.WARNING));
    }

    @Test
    void aRiseOnOneWordBehindEveryIdNamesThatWord() {
        List<String> words = List.of("inbox", "prefs", "profile");

        assertThat(Logs.diagnose(
                                ACCESSES,
                                i -> i < 9_000
                                        ? read(10L * i, user(i) + "#" + words.get(i % 3))
                                        : read(60_000 + 2L * (i - 9_000), user(i) + "#prefs"))
                        .findings())
                .map(finding -> finding.summary().toString())
                .anySatisfy(summary -> assertThat(summary).contains("Keys like \"user#*#prefs\" have"));
    }

    @Test
    void theRowsUnderAMissingIdGetARealOneAndNoCache() {
        List<String> words = List.of("inbox", "prefs", "profile");
        Finding range = of(
                        Kind.HOT_RANGE,
                        i -> read(
                                i,
                                (i > 12_000 && any(-i, 5) == 0 ? "null" : user(i).substring(5)) + "#"
                                        + words.get(i % 3)))
                .get(0);

        assertThat(titles(range)).startsWith("Give these requests a real id");
    }

    @Test
    void theBoundOfAScanIsNoEmptyId() {
        assertThat(of(
                        Kind.HOT_RANGE,
                        i -> i > 12_000 && i % 4 == 0
                                ? scan(i, user(7).substring(5) + "#", UNKNOWN, 3, "")
                                : write(i, user(i).substring(5) + "#" + hex(mix(any(-i, 300)), 8))))
                .flatMap(SideEffectsTest::titles)
                .isNotEmpty()
                .doesNotContain("Give these requests a real id");
    }

    /** Two accesses in five are to the 300 menus, and a rush comes on top. */
    private static Access menus(int i, IntFunction<Access> rush) {
        return i >= 18_000
                ? rush.apply(i - 18_000)
                : read(10L * i, i % 5 < 2 ? "menu#" + padded(any(i, 300), 4) : user(i));
    }

    @Test
    void aRushOnRowsThatAreAlwaysPopularKeepsItsStartAndIsToldToWarmTheCache() {
        Finding rush = of(
                        Kind.HOT_RANGE,
                        i -> menus(
                                i,
                                n -> read(
                                        90_000 - Math.round(6_000 * Math.log(1 - n / 6_200.0)),
                                        "menu#" + padded(any(n, 300), 4))))
                .get(0);

        assertThat(rush.extent().time().start() - TestLog.START).isBetween(89_000L, 91_000L);
        assertThat(titles(rush)).startsWith("Warm the cache before it takes traffic");
    }

    @Test
    void aRowThatGetsHotAmongPopularOnesKeepsItsStart() {
        Finding row = of(Kind.HOT_ROW, i -> menus(i, n -> write(72_000 + 18L * n, "menu#0150")))
                .get(0);

        assertThat(row.extent().time().start() - TestLog.START).isBetween(71_000L, 73_000L);
    }

    @Test
    void aRowThatIsReadAndOneThatIsWrittenBesideItGetAFixEach() {
        assertThat(of(
                        Kind.HOT_ROW,
                        i -> i / 8_000 != 1 || i % 3 == 0
                                ? read(i, user(i))
                                : i % 3 == 1 ? read(i, user(1)) : write(i, user(2))))
                .map(finding -> titles(finding).get(0).split(" ", 2)[0])
                .containsExactlyInAnyOrder("Cache", "Shard");
    }

    @Test
    void aRangeThatFailsForAWhileIsNotBlamedOnItsUsualCaller() {
        Finding failing = of(Kind.FAILING_RANGE, i -> {
                    int row = any(i, 4_000);
                    boolean ailing = row / 500 == 3 && i / 8_000 == 1;
                    boolean fails = ailing && any(-i, 5) == 0;
                    return with(
                                    with(read(i, padded(row, 5)), "caller", row / 1_000 == 1 ? "quote" : "web"),
                                    "status",
                                    fails ? "UNAVAILABLE" : "OK")
                            .status("status", fails)
                            .latencyMicros((ailing ? 40_000 : 4_000) + any(~i, 999));
                })
                .get(0);

        assertThat(titles(failing))
                .startsWith("Check the node that serves them")
                .noneMatch(title -> title.contains("caller"));
    }

    @Test
    void aJobThatAlwaysFailsIsSetAsideAndItsRowGetsNoShards() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            boolean poison = i % 3 == 0;
            return with(write(i, poison ? "job#17" : user(i)), "status", poison ? "INTERNAL" : "OK")
                    .status("status", poison);
        });

        assertThat(titles(advice.findings().get(0)))
                .containsExactly("Retry with backoff", "Set aside what keeps failing");
        assertThat(advice.recommendation()).isNull();
    }

    @Test
    void rowsThatGrowAtOnceAreAWarningThoughTheyStayModest() {
        Finding grown = of(
                        Kind.LARGE_ROW,
                        i -> i % 5 == 0
                                ? write(i, "session#" + hex(mix(any(i, 600)), 16))
                                        .bytes(i < 12_000 ? 300 : 20_000)
                                : read(i, user(i)).bytes(500))
                .get(0);

        assertThat(titles(grown)).startsWith("Find out what made them grow");
    }

    @Test
    void aCallerThatDropsTheLimitOfItsScansIsNamed() {
        assertThat(of(Kind.WIDE_SCAN, i -> {
                    boolean unlimited = i % 10 == 0 && i > 12_000;
                    return i % 5 > 0
                            ? write(i, user(i) + "#" + (TestLog.START + i))
                            : with(
                                    scan(i, user(i) + "#", unlimited ? UNKNOWN : 20, unlimited ? 2_000 : 20, ""),
                                    "app",
                                    i % 10 == 0 ? "ios" : "web");
                }))
                .map(finding -> finding.summary().toString())
                .singleElement()
                .asString()
                .contains(
                        "return about 2,000 rows each, where the other scans of these histories stop at 20. Most of them have app \"ios\".");
    }

    @Test
    void aCallerOnATimerIsThrottledBeforeNodesAreAdded() {
        Finding slow = of(Kind.SLOW_RANGE, i -> {
                    boolean sync = i % 2 == 0;
                    long time = sync ? 20_000L * (i / 4_000) + 10_000 + i % 4_000 / 4 : 5L * i;
                    boolean during = time % 20_000 >= 10_000 && time % 20_000 < 11_000;
                    return with(read(time, user(i)), "caller", sync ? "sync" : "web")
                            .latencyMicros((during ? 30_000 : 4_000) + any(-i, 999));
                })
                .get(0);

        assertThat(titles(slow)).containsExactly("Spread out or throttle the caller that stands out");
    }

    @Test
    void aUrlBehindATimeMovesWithItsEnding() {
        Finding tail = of(
                        Kind.TIMESTAMP_FIRST,
                        i -> write(
                                i,
                                "fetch|" + (TestLog.START + i) + "|https://example.com/" + user(i).substring(5)
                                        + ".html"))
                .get(0);

        assertThat(tail.fixes().get(0).trial().template()).hasToString("{1}|{3}|{2}");
    }
}
