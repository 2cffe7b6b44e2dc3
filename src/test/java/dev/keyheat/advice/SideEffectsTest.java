package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.titles;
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

        assertThat(titles(stock)).containsExactly("Part the amount among 5 rows");
    }

    @Test
    void aRowThatIsReadToBeWrittenGetsNoShardsThatWritersCouldNotRead() {
        Finding stock = of(
                        Kind.HOT_ROW,
                        i -> i % 4 == 0 ? read(i, "stock#17") : i % 4 == 1 ? write(i, "stock#17") : read(i, user(i)))
                .get(0);

        assertThat(titles(stock))
                .noneMatch(title -> title.startsWith("Shard"))
                .first()
                .isEqualTo("Let the store do the arithmetic");
    }

    @ParameterizedTest
    @CsvSource({"INVALID_ARGUMENT", "400", "PERMISSION_DENIED"})
    void aWriteThatIsAlwaysRejectedGetsNoShards(String status) {
        Finding poison = of(
                        Kind.HOT_ROW,
                        i -> with(write(i, i % 2 == 0 ? "ship#17" : user(i)), "status", i % 2 == 0 ? status : "OK")
                                .status("status", false))
                .get(0);

        assertThat(titles(poison)).containsExactly("Set aside what keeps failing");
    }

    @Test
    void theServiceBehindASaleIsNotToldToSlowDown() {
        Finding stock = of(Kind.HOT_ROW, i -> {
                    boolean sale = i > ACCESSES / 2 && i % 2 == 0;
                    boolean lost = sale && any(i, 3) == 0;
                    Access access = write(i, sale ? "user#00000017" : user(i));
                    return with(with(access, "client", sale ? "checkout" : "shop"), "status", lost ? "ABORTED" : "OK")
                            .status("status", lost);
                })
                .get(0);

        assertThat(titles(stock)).singleElement().asString().startsWith("Part the amount");
    }

    @Test
    void serversThatFailInTurnAreNamedThoughTheirRangesAreScattered() {
        List<Finding> findings = Logs.advise(3 * ACCESSES, i -> {
                    String key = hex(mix(any(i, 20_000)), 8);
                    int server = Integer.parseInt(key.substring(0, 1), 16) % 5;
                    boolean down = i / 6_000 == 2 * server + 1;
                    boolean failed = down && any(-i, 3) == 0;
                    return with(with(read(i, key), "server", "rs" + server), "status", failed ? "UNAVAILABLE" : "OK")
                            .status("status", failed)
                            .latencyMicros((down ? 60_000 : 4_000) + any(i + 1, 999));
                })
                .findings();

        assertThat(findings).extracting(Finding::kind).containsExactly(Kind.FAILING_RANGE);
        assertThat(findings.get(0).summary().toString()).contains("Each time it is on one server: \"rs0\", \"rs1\"");
        assertThat(titles(findings.get(0))).first().isEqualTo("See what visits one node after another");
    }

    @Test
    void aFailoverNamesTheRegionThatTakesTheLoad() {
        List<Finding> quiet = of(Kind.QUIET_RANGE, i -> {
            int region = any(i, 3);
            boolean moved = region == 1 && i / (ACCESSES / 4) == 1;
            return read(i, List.of("asia/", "euro/", "west/").get(moved ? 2 : region) + hex(mix(any(-i, 2_000)), 8));
        });

        assertThat(quiet.get(0).summary().toString()).containsPattern("rows under \"west/\" gain about as much");
    }

    @Test
    void theEndOfALoadIsNoReasonToFearStaleAnswers() {
        List<Finding> changes = of(Kind.WRITE_CHANGE, i -> {
            String entry = "index#" + hex(mix(any(i, 2_000)), 8);
            return i % 2 == 0 ? read(i, user(i)) : i < ACCESSES / 2 ? write(i, entry) : read(i, entry);
        });

        assertThat(changes.get(0).summary().toString()).endsWith("rows are loaded first, and then come into use.");
    }

    @Test
    void retriesOfReadsThatAllFailGetNoCache() {
        List<Finding> storms = of(Kind.HOT_RANGE, i -> {
            boolean retry = i / (ACCESSES / 4) == 2 && i % 3 == 0;
            String key = retry ? "user#8" + hex(mix(any(i, 40)), 7) : user(i);
            return with(read(i, key), "status", retry ? "UNAVAILABLE" : "OK").status("status", retry);
        });

        assertThat(titles(storms.get(0))).containsExactly("Retry with backoff");
    }

    @Test
    void aColumnWithFewerValuesThanNodesRanksBelowASalt() {
        Finding tail = of(
                        Kind.HOT_PREFIX,
                        i -> with(
                                write(
                                        i,
                                        (any(i, 3) == 0 ? "acme" : hex(mix(any(-i, 2_000)), 8)) + "#"
                                                + (TestLog.START + i)),
                                "shop",
                                List.of("north", "south", "east", "west").get(any(i + 7, 4))))
                .get(0);

        assertThat(titles(tail)).hasSize(2).endsWith("Promote shop ahead of the time");
    }

    @ParameterizedTest
    @CsvSource({"100, false", "100, true", "5000, false"})
    void anExportInPiecesIsNamedThoughTheLogHasFewOfItsRows(long rows, boolean byLimit) {
        int pieces = 64;
        IntFunction<String> start = piece -> piece == pieces ? "user$" : "user#" + hex(piece * 256L / pieces, 2);
        List<Finding> findings = Logs.advise(ACCESSES, i -> {
                    int piece = Math.floorDiv(i - 8_000, 100);
                    boolean exporting = piece >= 0 && piece < pieces;
                    return exporting && i % 100 == 0
                            ? TestLog.access(i, Operation.SCAN, start.apply(piece))
                                    .scan(
                                            byLimit
                                                    ? new Scan(null, rows, rows, "")
                                                    : new Scan(RowKey.of(start.apply(piece + 1)), UNKNOWN, rows, ""))
                                    .bytes(1_000 * rows)
                            : read(i, user(i)).bytes(1_000).latencyMicros((exporting ? 20_000 : 4_000) + any(-i, 999));
                })
                .findings();

        assertThat(findings).extracting(Finding::kind).containsExactly(Kind.SLOW_RANGE, Kind.WIDE_SCAN);
        assertThat(titles(findings.get(0))).containsExactly("Throttle the job, or run it apart");
        assertThat(findings.get(1).summary().toString()).startsWith("The whole table is read in about 64 pieces");
    }

    @Test
    void scansOfTenantsAtRandomAreNoJobThoughOneHasMostRows() {
        assertThat(of(Kind.WIDE_SCAN, i -> {
                    String tenant = "t" + padded(any(i, 10) < 9 && i % 50 > 0 ? 0 : any(-i, 20), 2) + "#";
                    return i % 50 == 0
                            ? scan(i, tenant, UNKNOWN, 300, "")
                            : read(i, tenant + hex(mix(any(i + 1, 3_000)), 8));
                }))
                .noneMatch(finding -> finding.summary().toString().contains("pieces"));
    }

    @Test
    void aHeavyExportThatSlowsTheOthersIsStillSaidTo() {
        List<Finding> findings = Logs.advise(ACCESSES, i -> {
                    boolean exporting = i / 1_536 % 4 == 2;
                    return exporting && i % 6 == 0
                            ? scan(i, "user#" + hex(i / 6 % 256, 2), UNKNOWN, 4_000, "")
                                    .latencyMicros(900_000 + any(-i, 999))
                            : read(i, user(i)).latencyMicros((exporting ? 20_000 : 4_000) + any(-i, 999));
                })
                .findings();

        assertThat(findings.subList(0, 2))
                .extracting(finding -> titles(finding).get(0))
                .containsExactly("Run them apart", "Throttle the job, or run it apart");
    }

    @Test
    void readsOfEarlierDaysDoNotMoveWithTheDate() {
        int accesses = 4 * ACCESSES;
        Finding tail = Logs.diagnose(accesses, i -> {
                    long millis = i * (6 * 86_400_000L / accesses);
                    boolean old = any(i, 4) == 0;
                    String key = Logs.second(millis - (old ? 1 + any(-i, 3) : 0) * 86_400_000L)
                                    .substring(0, 10) + "#" + user(i);
                    return old ? read(millis, key) : write(millis, key);
                })
                .findings()
                .get(0);

        assertThat(tail.summary().toString()).containsPattern("At each change, 7[3-7]% of the load moves");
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
                .flatMap(Logs::titles)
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
                        "return about 2,000 rows each, where the other scans of such rows stop at 20. Most of them have app \"ios\".");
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
