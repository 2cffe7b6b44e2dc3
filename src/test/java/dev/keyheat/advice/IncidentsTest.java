package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.with;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Store;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Incidents in which one thing hides another, or passes for another. */
class IncidentsTest {
    private static final int ACCESSES = 20_000;

    @ParameterizedTest
    @CsvSource({"BIGTABLE, stats:total, HOT_ROW", "REDIS, {shop}:cart:ID, HOT_SLOT"})
    void aLargeRowHidesNoOtherHotspot(Store store, String key, Kind kind) {
        List<Finding> findings = findings(
                store,
                ACCESSES,
                i -> i % 50 == 0
                        ? read(i, "board:all").bytes(30_000_000).latencyMicros(400_000)
                        : read(i, i % 3 == 0 ? key.replace("ID", id(i)) : "user:" + id(i))
                                .bytes(400)
                                .latencyMicros(4_000));

        assertThat(findings)
                .filteredOn(finding -> finding.severity() != Severity.NOTE)
                .allMatch(finding -> finding.severity() == Severity.HOTSPOT)
                .extracting(Finding::kind)
                .containsExactly(Kind.LARGE_ROW, kind);
        assertThat(findings.get(1).summary().toString()).contains("leave out the bytes of the large rows");
    }

    @Test
    void aSlowRangeDoesNotComeBackEachTimeTheWholeTableIsSlow() {
        List<Finding> findings = findings(Store.BIGTABLE, 2 * ACCESSES, i -> {
            int row = Encodings.any(i, 4_000);
            int tenth = 10 * i / (2 * ACCESSES);
            boolean ofAll = (tenth == 4 || tenth == 8) && i % 4_000 < 800;
            return read(10L * i, "user" + padded(row, 4))
                    .latencyMicros(tenth == 1 && row / 400 == 3 ? 60_000 : ofAll ? 25_000 : 4_000);
        });

        assertThat(findings)
                .extracting(finding -> finding.summary().toString())
                .satisfiesExactlyInAnyOrder(
                        range -> assertThat(range).contains("It began at").doesNotContain("It comes"),
                        all -> assertThat(all).contains("The whole table is slow at once", "It comes twice"));
    }

    @Test
    void largeRowsMakeNoSlowRangeOfTheRowsBetweenThem() {
        List<Finding> findings = findings(
                Store.BIGTABLE,
                ACCESSES,
                i -> i % 50 == 0
                        ? read(i, "doc" + padded(1_000 + i / 50 % 2 * 30, 4))
                                .bytes(30_000_000)
                                .latencyMicros(400_000)
                        : read(i, "doc" + padded(any(i, 8_000), 4)).bytes(400).latencyMicros(4_000));

        assertThat(findings).extracting(Finding::kind).contains(Kind.LARGE_ROW).doesNotContain(Kind.SLOW_RANGE);
    }

    @ParameterizedTest
    @CsvSource({"5, WARNING, S3 refuses the rest", "1000, NOTE, S3 has split it already"})
    void aPrefixOverTheLimitOfS3IsTheOneFindingOnItsFailures(int oneFailureIn, Severity severity, String told) {
        List<Finding> findings = findings(
                Store.S3,
                ACCESSES,
                i -> i % 6 == 0
                        ? status(read(i / 6, "tables/t" + any(i, 20) + "/p" + any(-i, 20)), false)
                        : status(write(i / 6, "raw/" + hex(mix(i), 12)), any(i, oneFailureIn) == 0));

        assertThat(findings)
                .filteredOn(finding -> finding.severity() != Severity.NOTE
                        || finding.summary().toString().contains("partitioned"))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.severity()).isEqualTo(severity);
                    assertThat(finding.summary().toString())
                            .contains("under \"raw/\" peak at 5k/s, which is 143%", told);
                });
    }

    @Test
    void failuresOnMostOfATableAreNotSaidToBeEven() {
        List<Finding> findings = findings(
                Store.BIGTABLE,
                ACCESSES,
                i -> i % 12 == 0
                        ? status(read(i, "a#" + hex(mix(i), 8)), false)
                        : status(read(i, "b#" + hex(mix(i), 8)), any(-i, 4) == 0));

        assertThat(findings)
                .filteredOn(finding -> finding.kind() == Kind.FAILING_RANGE)
                .extracting(finding -> finding.summary().toString())
                .singleElement(STRING)
                .contains("Requests fail on most of the table, but hardly on", "under \"a#\"");
    }

    @ParameterizedTest
    @CsvSource({"region_server, Check the region_server", "app, Start with the app"})
    void aSlowServerIsNoCaller(String column, String fix) {
        Advice advice = Logs.advise(ACCESSES, i -> {
            int row = any(i, 5_000);
            int server = any(row / 250, 5);
            return with(
                    read(i, "u" + padded(row, 4)).latencyMicros(server == 2 && i / 5_000 == 2 ? 90_000 : 4_000),
                    column,
                    "s" + (char) ('a' + server));
        });

        assertThat(advice.findings().get(0).fixes().get(0).title()).startsWith(fix);
    }

    @Test
    void callersThatFailOverAreNotLimited() {
        Advice advice = Logs.advise(2 * ACCESSES, i -> {
            String origin = List.of("ap", "ap", "eu", "eu", "eu", "us").get(i % 6);
            boolean moved = origin.equals("eu") && i / 8_000 == 2;
            return with(read(10L * i, (moved ? "us" : origin) + "#" + id(i)), "origin", origin);
        });

        assertThat(advice.findings())
                .extracting(finding -> finding.summary().toString())
                .satisfiesExactly(
                        hot -> assertThat(hot).contains("under \"us#\"", "under \"eu#\" lose about as much"),
                        dark -> assertThat(dark)
                                .endsWith(
                                        "While they are quiet, the load is on the keys of the finding \"Hot range\"."));
        assertThat(advice.findings().get(0).fixes())
                .extracting(Fix::title)
                .endsWith("Keep room for the load that moves here");
    }

    @Test
    void anOutageIsToldApartFromTheNights() {
        try (AccessIndex index = TestLog.index(sink -> IntStream.range(0, 3 * ACCESSES)
                .filter(i -> i % 3 > 0 || i / 3_000 != 13)
                .filter(i -> (i / 1_000 + 5 * (i % 3)) % 15 >= 5 || any(-i, 6) == 0)
                .forEach(i -> sink.accept(read(60L * i, (char) ('a' + i % 3) + "#" + id(i)))))) {
            assertThat(Advisor.diagnose(index, 10, Progress.NONE).findings())
                    .extracting(finding -> finding.summary().toString())
                    .anySatisfy(outage -> assertThat(outage)
                            .contains("under \"a#\"", "from 10:39:00 UTC to 10:4")
                            .doesNotContain("longest"));
        }
    }

    @Test
    void aMigrationWithABackfillIsOneMove() {
        List<Finding> findings = findings(Store.BIGTABLE, 2 * ACCESSES, i -> {
            int step = i / 5_000;
            boolean toNew = step >= 6 || (step == 2 && i % 2 == 0);
            return read(10L * i, (toNew ? "new#" : "old#") + id(i));
        });

        assertThat(findings)
                .filteredOn(finding -> finding.kind() == Kind.QUIET_RANGE)
                .extracting(finding -> finding.summary().toString())
                .singleElement(STRING)
                .startsWith("Load leaves the 1,500 rows under \"old#\"")
                .contains("from 10:05:00 UTC on");
    }

    @Test
    void theSameScansOfOneEntityGetACacheAndNoSalt() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            String prefix = "msg#" + (i % 3 > 0 ? id(0) : id(i)) + "#";
            return i % 3 == 0
                    ? write(i, prefix + (TestLog.START + i))
                    : TestLog.access(i, Operation.SCAN, prefix)
                            .scan(new Scan(RowKey.of(prefix).prefixEnd(), 50, 50, ""));
        });

        assertThat(advice.findings().get(0).severity()).isEqualTo(Severity.HOTSPOT);
        assertThat(advice.findings().get(0).fixes().get(0).title()).startsWith("Cache");
        assertThat(advice.recommendation()).isNull();
    }

    @Test
    void aTailWithOneSurgeDoesNotComeAndGo() {
        int[] orders = {0};
        List<Finding> findings = findings(
                Store.BIGTABLE,
                2 * ACCESSES,
                i -> any(-i, 100) < (i / 10_000 == 2 ? 50 : 9)
                        ? write(10L * i, "order#" + (8_000_000 + orders[0]++))
                        : read(10L * i, "user#" + id(i)));

        assertThat(findings.get(0).kind()).isEqualTo(Kind.SEQUENTIAL_ID);
        assertThat(findings.get(0).summary().toString()).doesNotContain("It comes");
    }

    @Test
    void rowsThatAreHotTogetherAreOneFindingWithTheirFailures() {
        List<Finding> findings = findings(
                Store.BIGTABLE,
                2 * ACCESSES,
                i -> i % 2 == 0
                        ? status(read(20L * i, "blob/" + id(i)), false).latencyMicros(4_000)
                        : status(read(200_000 + 3L * i, "blob/" + hex(mix(-1 - any(i, 5)), 8)), any(-i, 10) == 0)
                                .latencyMicros(400_000));

        assertThat(findings)
                .extracting(finding -> finding.summary().toString())
                .singleElement(STRING)
                .startsWith("5 rows are busy together for 2 min")
                .contains("of the requests there fail");
    }

    @Test
    void aRowTypeThatFailsUnderMostOfTheLoadIsNotTheWholeTable() {
        List<Finding> findings = findings(
                Store.BIGTABLE,
                2 * ACCESSES,
                i -> i % 2 == 0
                        ? status(read(10L * i, "a#" + hex(mix(i), 8)), false)
                        : status(write(200_000 + i / 2, "b#" + id(i) + "#" + id(-i)), any(-i, 2) == 0));

        assertThat(findings)
                .extracting(finding -> finding.summary().toString())
                .noneMatch(summary -> summary.contains("across the whole table"))
                .anyMatch(summary -> summary.contains("under \"b#\"") && summary.contains("requests there fail"));
    }

    @Test
    void readsThatStaySlowAfterAPurgeStepOverItsDeletes() {
        Advice advice = Logs.advise(3 * ACCESSES, i -> {
            int row = any(i, 20_000);
            return i / 12_000 == 1 && i % 2 == 0
                    ? TestLog.access(10L * i, Operation.DELETE, "u" + padded((i - 12_000) / 2, 5))
                            .latencyMicros(4_000)
                    : read(10L * i, "u" + padded(row, 5)).latencyMicros(row < 6_000 && i > 16_000 ? 60_000 : 4_000);
        });

        assertThat(advice.findings()).extracting(Finding::kind).containsExactly(Kind.SLOW_RANGE, Kind.SWEEP);
        assertThat(advice.findings().get(0).impact().ongoing()).isTrue();
        assertThat(advice.findings().get(0).fixes())
                .extracting(Fix::title)
                .containsExactly("Clear away what was deleted");
    }

    @Test
    void aPurgeAndItsRestoreAreTwoSweeps() {
        List<Finding> findings = findings(
                Store.BIGTABLE,
                3 * ACCESSES,
                i -> i / 12_000 % 2 == 1 && i % 2 == 0
                        ? TestLog.access(
                                10L * i,
                                i < 30_000 ? Operation.DELETE : Operation.WRITE,
                                "u" + padded(i % 12_000 / 2, 5))
                        : read(10L * i, "u" + padded(any(i, 12_000), 5)));

        assertThat(findings)
                .extracting(finding -> finding.summary().toString().split(" ", -1)[1])
                .containsExactlyInAnyOrder("deletes", "writes");
    }

    @Test
    void writesThatFailLongAfterAReleaseAreNotPutDownToIt() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            boolean session = i % 3 == 0;
            Access access =
                    session && any(-i, 2) == 0 ? write(i, "s#" + id(i)) : read(i, (session ? "s#" : "t#") + id(i));
            return with(
                    status(access, access.operation() == Operation.WRITE && i / 2_000 == 8),
                    "build",
                    i < 10_000 ? "old" : "new");
        });

        assertThat(advice.findings().get(0).standsOut())
                .noneMatch(one -> one.column().equals("build"));
        assertThat(advice.findings().get(0).fixes().get(0).title()).isEqualTo("Look at what only writes depend on");
    }

    @Test
    void fullScansThatBeginWithASlowdownAreItsCauseAndGetAnIndex() {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> i > 8_000 && i % 200 == 0
                        ? with(TestLog.access(i, Operation.SCAN, "0"), "app", "support")
                                .scan(new Scan(null, Access.UNKNOWN, 1, "order_id=" + i))
                        : with(read(i, id(i)), "app", "shop").latencyMicros(i > 8_000 ? 20_000 : 4_000));

        assertThat(advice.findings())
                .filteredOn(finding -> finding.severity() == Severity.WARNING)
                .extracting(finding -> finding.fixes().get(0).title())
                .containsExactlyInAnyOrder(
                        "Keep a second table, keyed by order_id", "Throttle the job, or run it apart");
        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.WIDE_SCAN)
                .flatMap(Finding::standsOut)
                .extracting(one -> one.value().toString())
                .containsExactly("support");
    }

    @Test
    void aTenantThatIsMostlyWrittenIsNoSlowRangeWhereAllWritesAreSlow() {
        List<Finding> findings = findings(Store.BIGTABLE, ACCESSES, i -> {
            String key = "t" + padded(any(i, 12), 2) + "#" + id(-i);
            return any(~i, 100) < (any(i, 12) == 5 ? 95 : 6)
                    ? write(i, key).latencyMicros(28_000)
                    : read(i, key).latencyMicros(4_000);
        });

        assertThat(findings).singleElement().satisfies(finding -> {
            assertThat(finding.severity()).isEqualTo(Severity.NOTE);
            assertThat(finding.summary().toString())
                    .startsWith("A write takes longer")
                    .contains("under \"t05#\"");
        });
    }

    @Test
    void ofTwoNeighbouringPrefixesOnlyTheFarSlowerAndLargerIsNamed() {
        List<Finding> findings = findings(Store.BIGTABLE, ACCESSES, i -> {
            int sort = any(-i, 10) < 6 ? 2 : any(-i, 10) < 9 ? 0 : 1;
            return read(i, List.of("profile#", "report#", "session#").get(sort) + hex(mix(any(i, 9_000)), 8))
                    .latencyMicros(List.of(7_000, 28_000, 2_000).get(sort))
                    .bytes(List.of(2_400, 54_000, 500).get(sort));
        });

        assertThat(findings)
                .filteredOn(finding -> finding.kind() == Kind.SLOW_RANGE || finding.kind() == Kind.LARGE_ROW)
                .hasSize(2)
                .allMatch(finding -> finding.summary().toString().contains("under \"report#\""));
    }

    @Test
    void aRangeThatIsBusyEachNightIsNoWarning() {
        long step = 4 * 86_400_000L / (2 * ACCESSES);
        List<Finding> findings = findings(
                Store.BIGTABLE,
                2 * ACCESSES,
                i -> i * step / 3_600_000 % 24 / 2 == 1 && i % 10 > 0
                        ? write(i * step, "a#" + id(i))
                        : read(i * step, (char) ('a' + any(-i, 5)) + "#" + id(i)));

        assertThat(findings)
                .allMatch(finding -> finding.severity() == Severity.NOTE)
                .extracting(finding -> finding.summary().toString())
                .anyMatch(summary -> summary.startsWith("While it lasts, ") && summary.contains("It comes 4 times"));
    }

    @Test
    void articlesThatAreEachReadForAFewHoursAreOneBusyRange() {
        SplittableRandom random = new SplittableRandom(35);
        long hour = 3_600_000;
        try (AccessIndex index = TestLog.index(sink -> {
            for (int article = 0; article < 900; article++) {
                String key = "article#" + hex(mix(article), 8);
                long published = random.nextLong(-24 * hour, 72 * hour);
                random.doubles((long) Math.min(700, 30 * Math.exp(random.nextExponential() / 1.5)))
                        .mapToLong(chance -> published - (long) (4.0 * hour * Math.log(chance)))
                        .filter(time -> time >= 0 && time < 72 * hour)
                        .forEach(time -> sink.accept(read(time, key)));
            }
            random.longs(50_000, 0, 72 * hour)
                    .forEach(time -> sink.accept(read(time, "user#" + hex(mix(any(time, 30_000)), 8))));
        })) {
            assertThat(Advisor.diagnose(index, 10, Progress.NONE).findings())
                    .filteredOn(finding -> finding.severity() == Severity.WARNING)
                    .extracting(finding -> finding.extent().keys().size())
                    .singleElement()
                    .matches(keys -> keys > 750);
        }
    }

    private static String id(int access) {
        return hex(mix(any(access, 1_500)), 8);
    }

    private static Access status(Access access, boolean fails) {
        return with(access, "status", fails ? "503" : "200").status("status", fails);
    }

    private static List<Finding> findings(Store store, int accesses, IntFunction<Access> access) {
        try (AccessIndex index = Logs.on(store, accesses, access)) {
            return Advisor.diagnose(index, 10, Progress.NONE).findings();
        }
    }
}
