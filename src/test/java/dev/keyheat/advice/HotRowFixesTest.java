package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.with;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Store;
import dev.keyheat.cluster.Capacity;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is done to a hot row decides what helps. */
class HotRowFixesTest {
    private static final int ACCESSES = 24_000;

    /** The function gives null where the access is an ordinary one. */
    private static IntFunction<Access> amongCarts(IntFunction<Access> ofTheRow) {
        return i -> Optional.ofNullable(ofTheRow.apply(i))
                .orElseGet(() -> with(write(i, "cart#" + hex(mix(any(i, 5_000)), 8)), "app", "app" + any(-i, 5)));
    }

    private static Advice advise(IntFunction<Access> ofTheRow) {
        return Logs.advise(ACCESSES, amongCarts(ofTheRow));
    }

    private static Advice diagnose(IntFunction<Access> ofTheRow) {
        return Logs.diagnose(ACCESSES, amongCarts(ofTheRow));
    }

    @Test
    void aCacheThatLeavesMostOfTheLoadComesLast() {
        assertThat(advise(i -> i % 2 == 0 ? null : any(i, 3) == 0 ? read(i, "likes") : write(i, "likes"))
                        .findings()
                        .get(0)
                        .fixes())
                .extracting(Fix::title)
                .contains("Batch the writes")
                .endsWith("Cache the row");
    }

    @Test
    void aRowIsNotSplitByTheStatusOfItsWrites() {
        List<String> replies = List.of("OK", "PERMISSION_DENIED", "OUT_OF_RANGE", "UNAUTHENTICATED");
        Advice advice = advise(i -> i % 2 == 0
                ? null
                : with(write(i, "likes"), "reply", replies.get(any(i, 4))).status("reply", false));

        assertThat(titles(advice))
                .anyMatch(title -> title.startsWith("Shard"))
                .noneMatch(title -> title.contains("reply"));
    }

    @ParameterizedTest
    @CsvSource({"client_ip, 900, Shard", "user_agent, 12, Shard", "client_ip, 12, Split"})
    void aRowIsSplitByItsCallersOnlyIfTheyAreAFewServers(String column, int values, String fix) {
        Advice advice = advise(i -> i % 2 == 0 ? null : with(write(i, "likes"), column, "v" + any(i, values)));

        assertThat(advice.recommendation().title()).startsWith(fix);
    }

    @Test
    void theItemsOfAQueueAreNotAddedUp() {
        assertThat(titles(advise(i -> i % 2 == 0 ? null : write(i, "queue:default"))))
                .contains("Add and take items in batches")
                .doesNotContain("Batch the writes");
    }

    @Test
    void aLargeRowAmongRowsOfNoKnownSizeIsNotComparedWithThem() {
        assertThat(diagnose(i -> i % 3 == 0 ? write(i, "flags").bytes(90_000) : null)
                        .findings()
                        .get(0)
                        .summary()
                        .toString())
                .contains("90 kB on average, where most have no size in the log.");
    }

    @Test
    void aRowThatOutweighsANodeButSlowsNoPeriodIsAWarningWithShards() {
        try (AccessIndex index = Logs.of(
                ACCESSES,
                i -> write(i, i % 2 == 0 ? "ann@example.org" : hex(mix(any(i, 5_000)), 8) + "@example.org"))) {
            Advice advice = Advisor.advise(index, 3, Progress.NONE);

            assertThat(DiagnosisTest.describe(advice)).isEqualTo("healthy hot-row?");
            assertThat(advice.recommendation().trial().template())
                    .hasToString("{row:ann@example.org} {key}#{random:2}");
        }
    }

    private static List<String> titles(Advice advice) {
        return advice.findings().get(0).fixes().stream().map(Fix::title).toList();
    }

    @Test
    void theRangeAroundAHotRowIsNotBlamedForIt() {
        Advice advice = Logs.diagnose(
                ACCESSES,
                i -> write(
                        i,
                        i % 5 < 4
                                ? "m#" + hex(mix(i % 5 < 2 ? 7 : any(i, 1_300)), 8)
                                : "user#" + hex(mix(any(i, 3_000)), 8)));
        assertThat(advice.findings())
                .filteredOn(finding -> finding.severity() != Severity.NOTE)
                .extracting(Finding::kind)
                .containsExactly(Kind.HOT_ROW);
    }

    @Test
    void writesThatFindNothingGetNoShards() {
        Advice advice = advise(i -> with(
                        write(i, i % 2 == 0 ? "/admin.php" : "/" + hex(mix(any(i, 5_000)), 8)),
                        "status",
                        i % 2 == 0 ? "404" : "200")
                .status("status", false));
        assertThat(titles(advice)).containsExactly("Turn these requests away");
    }

    @Test
    void theAnswerThatARowIsMissingMustBeCachedToo() {
        Advice advice = advise(i -> i % 2 == 0
                ? with(Logs.read(i, "flag#override"), "status", "NOT_FOUND").status("status", false)
                : with(Logs.read(i, "flag#" + hex(mix(any(i, 5_000)), 8)), "status", "OK")
                        .status("status", false));

        assertThat(advice.findings().get(0).fixes().get(0).reason().toString())
                .endsWith("the cache must keep that answer too.");
    }

    @ParameterizedTest
    @CsvSource({"pending, Give each item a row of its own", "lock, Ask for the lock less often"})
    void aRowThatIsWrittenAndDeletedByTurnsIsNotSharded(String row, String fix) {
        Advice advice = advise(
                i -> i % 3 == 0 ? TestLog.access(i, i % 2 == 0 ? Operation.WRITE : Operation.DELETE, row) : null);

        assertThat(titles(advice)).containsExactly(fix);
        assertThat(advice.recommendation()).isNull();
    }

    @Test
    void aStormOfFailuresFromOneCallerIsPutDownToItBeforeAnyNewKey() {
        Advice advice = advise(i -> i > ACCESSES / 2 && i % 2 == 0
                ? with(with(write(i, "cart#deadbeef"), "app", "app3"), "status", i % 10 > 0 ? "UNAVAILABLE" : "OK")
                        .status("status", i % 10 > 0)
                : null);

        assertThat(titles(advice)).startsWith("Retry with backoff", "Start with the app that stands out");
        assertThat(advice.recommendation().title()).startsWith("Retry with backoff, or else shard the row");
        assertThat(advice.recommendation().reason().toString())
                .startsWith("Try this before any new key: retry with backoff. Otherwise, shard the row");
    }

    @ParameterizedTest
    @ValueSource(ints = {3_000, 12_000})
    void onHbaseShardsThatStayInOneRegionAreNotRecommended(int carts) {
        try (AccessIndex index = Logs.on(
                Store.HBASE, ACCESSES, i -> write(i, i % 2 == 0 ? "total" : "cart#" + hex(mix(any(i, carts)), 8)))) {
            Advice advice = Advisor.advise(index, 10, Progress.NONE);

            assertThat(titles(advice)).startsWith("Shard the row, and split its region by hand");
            assertThat(advice.recommendation()).isNull();
        }
    }

    @Test
    void tooFewShardsAreOneFindingAndAreRaisedTogether() {
        Advice advice = advise(i -> i % 5 < 3 ? write(i, "likes#shard-" + any(i, 2)) : null);

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot hot-row!");
        assertThat(titles(advice).get(0)).matches("Use [68] shards instead of 2");
        assertThat(advice.recommendation().trial().effectiveNodes().orElseThrow())
                .isGreaterThan(8);
    }

    @Test
    void numberedRowsAreNoShardsWithoutAWordOrAnEvenLoad() {
        assertThat(titles(advise(i -> i % 5 < 3 ? write(i, "sensor#" + any(i, 2)) : null))
                        .get(0))
                .startsWith("Shard each row");
        assertThat(titles(advise(i -> i % 5 < 3 ? write(i, "likes#shard-" + any(i, 5) / 3) : null))
                        .get(0))
                .startsWith("Shard the row");
    }

    @ParameterizedTest
    @ValueSource(strings = {"shard%d#likes", "likes#bucket-%02d#today"})
    void aShardsNumberMayStandAnywhere(String key) {
        Advice advice = advise(i ->
                i % 5 < 3 ? write(i, key.replace("%d", "" + any(i, 2)).replace("%02d", "0" + any(i, 2))) : null);

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot hot-row!");
        assertThat(titles(advice).get(0)).matches("Use \\d+ shards instead of 2");
    }

    @Test
    void evenRowsThatDifferInANumberShareAFindingThoughTheyMayBeNoShards() {
        Advice advice = advise(i -> i % 10 < 7 ? write(i, any(i, 3) + "#total") : null);

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot hot-row!");
        assertThat(advice.findings().get(0).summary().toString()).contains("If the 3 rows");
        assertThat(advice.recommendation().trial().template().toString()).startsWith("{row:0#total,1#total,2#total}");
    }

    @Test
    void shardsAreWeighedByTheirCounts() {
        Advice advice = advise(i -> i % 5 < 3 ? write(i, "likes#shard-" + i % 2).count(1 + i % 2) : null);

        assertThat(titles(advice)).noneMatch(title -> title.contains("instead of"));
    }

    @Test
    void aRowThatIsAlwaysHotIsSaidToTakeAllItsAccesses() {
        assertThat(diagnose(i -> i % (i / 1_000 == 12 ? 8 : 4) == 0 ? write(i, "total") : null)
                        .findings()
                        .get(0)
                        .summary()
                        .toString())
                .contains(": 5,875 accesses.");
    }

    @Test
    void steadyRowsThatSlowOnlySomePeriodsNeitherBeginNorEnd() {
        Advice advice = diagnose(i -> any(i, 100) < (i / 4_000 == 2 ? 95 : 68)
                ? write(i, "queue#" + List.of("a", "b", "c", "d", "e").get(any(-i, 5)))
                : null);

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot hot-row!");
        assertThat(advice.findings().get(0).summary().toString()).doesNotContain("began", "ends", "ended");
    }

    @Test
    void aRowThatIsReadInOrderToBeWrittenIsNotCached() {
        assertThat(titles(advise(i -> i % 4 == 0 ? Logs.read(i, "stock") : i % 4 == 1 ? write(i, "stock") : null)))
                .startsWith("Let the store do the arithmetic")
                .doesNotContain("Cache the row");
        assertThat(titles(advise(i -> i % 4 > 1 ? null : any(i, 2) == 0 ? Logs.read(i, "stock") : write(i, "stock"))))
                .startsWith("Cache the row");
    }

    @ParameterizedTest
    @CsvSource({"show#seats, Part the amount", "show#views, Let the store do the arithmetic"})
    void anIncrementComesSecondWhereWritersCompeteForALimitedAmount(String row, String first) {
        Advice advice = advise(i -> i % 4 == 0
                ? Logs.read(i, row)
                : i % 4 == 1
                        ? with(write(i, row), "status", any(i, 5) < 2 ? "ABORTED" : "OK")
                                .status("status", any(i, 5) < 2)
                        : null);

        assertThat(advice.findings().get(0).fixes().get(0).title()).startsWith(first);
        assertThat(titles(advice)).contains("Let the store do the arithmetic");
    }

    @Test
    void failuresOnOneHotRowAreNotSaidToBeEverywhere() {
        Advice advice = diagnose(i -> i % 3 == 0
                ? with(
                                write(9_000 + any(i, 1 + any(-i, 1_500)), "cart#deadbeef"),
                                "status",
                                any(i, 2) == 0 ? "ABORTED" : "OK")
                        .status("status", any(i, 2) == 0)
                : null);

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot hot-row!");
        assertThat(advice.findings().get(0).summary().toString()).contains("of the requests there fail");
    }

    @Test
    void aRowsOnlyUserIsNoSuspectIfItAlwaysWas() {
        Advice advice = advise(i -> i % 2 == 0 ? with(write(i, "total"), "app", "counter") : null);

        assertThat(titles(advice).get(0)).startsWith("Shard the row");
    }

    @Test
    void aSteadyRowThatPassesTheLimitNowAndThenNeitherBeginsNorEnds() {
        Advice advice = diagnose(i -> any(i, 100) < (i / 4_000 == 2 ? 21 : 14) ? Logs.read(i, "config") : null);

        assertThat(advice.findings().get(0).summary().toString())
                .containsPattern(
                        "takes 1[45][.\\d]*% of the accesses\\. It slows the cluster for .* and then has (19|2[012])")
                .doesNotContain("began", "ends");
    }

    @Test
    void onlyAKeyThatSpreadsTheLoadIsToldHowManyNodesWouldCarryIt() {
        Capacity capacity = Capacity.custom(50);
        Advice even = diagnose(i -> null);
        long needed = (long) Math.ceil(10 * even.peak(capacity).orElseThrow().rate() / 50);

        assertThat(even.headroom(capacity).orElseThrow()).endsWith("at least " + needed + " in all.");
        assertThat(even.headroom(Capacity.custom(500)).orElseThrow()).doesNotContain("more nodes");
        assertThat(diagnose(i -> i % 10 == 0 ? write(i, "total") : null)
                        .headroom(capacity)
                        .orElseThrow())
                .contains("cannot keep up")
                .doesNotContain("more nodes");
    }

    @ParameterizedTest
    @CsvSource({"likes:8c1f, Send increments", "stock:8c1f, Part the amount"})
    void writesThatConflictNeedPartsOnlyIfTheRowMayHaveALimit(String row, String first) {
        Advice advice = advise(i -> i % 2 == 0
                ? null
                : with(write(i, row), "status", any(i, 5) == 0 ? "ABORTED" : "OK")
                        .status("status", any(i, 5) == 0));

        assertThat(titles(advice)).first().asString().startsWith(first);
        assertThat(advice.headroom(Capacity.SSD).orElseThrow())
                .contains("requests fail already")
                .doesNotContain("harmless");
    }
}
