package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.advise;
import static dev.keyheat.advice.Logs.diagnose;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.with;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tails whose cause or size is not what it first seems. */
class TailCausesTest {
    private static final int ACCESSES = 36_000;
    private static final long HOUR = 3_600_000;

    private static String template(Advice advice) {
        return advice.recommendation().trial().template().toString().replaceAll("salt:\\d+", "salt");
    }

    @Test
    void aSaltThatGoesByTheTimeIsReplacedByOneOfTheWholeKey() {
        for (IntUnaryOperator bucket : List.<IntUnaryOperator>of(step -> step % 12, step -> any(step, 12))) {
            Advice advice = advise(
                    ACCESSES,
                    i -> write(
                            2L * i,
                            padded(bucket.applyAsInt(i / 1_500), 2) + "#" + (TestLog.START + 2L * i) + "#"
                                    + hex(mix(i), 8)));

            assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot timestamp-first!");
            assertThat(advice.findings().get(0).summary().toString()).contains("a salt, but it goes by the time");
            assertThat(template(advice)).isEqualTo("{2..|salt}#{2..}");
        }
    }

    @Test
    void aHashOfTheSecondAheadOfThatSecondIsStillTheTime() {
        Advice advice = advise(
                ACCESSES,
                i -> with(
                        write(3L * i, hex(mix(3L * i / 1_000), 4) + "#" + (TestLog.START + 3L * i) / 1_000),
                        "sensor",
                        "s" + any(i, 300)));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot timestamp-first!");
        assertThat(template(advice)).isEqualTo("{sensor}#{key}");
    }

    @Test
    void aSaltOfACountersUpperDigitsIsASequentialId() {
        Advice advice = advise(ACCESSES, i -> write(2L * i, padded(i / 1_500 % 12, 2) + "#" + padded(i, 9)));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot sequential-id!");
        assertThat(template(advice)).isEqualTo("{2|salt}#{2}");
    }

    @Test
    void aPositionInTwoFieldsIsOneTailWithOneKeyForAll() {
        int rowsOfASegment = 2_000;
        Advice advice = advise(
                30_000,
                i -> write(
                        8_000L * i,
                        String.format(Locale.ROOT, "%08x/%08x", i / rowsOfASegment, i % rowsOfASegment * 512)));

        assertThat(advice.findings()).hasSize(1);
        assertThat(template(advice)).doesNotContain("when:");
        assertThat(advice.recommendation().trial().effectiveNodes().orElseThrow())
                .isGreaterThan(8);
    }

    @Test
    void theLongNumberOfADayIsNoSalt() {
        Advice advice = diagnose(30_000, i -> {
            long at = 72 * HOUR * i / 30_000;
            return write(
                    at, (46_083 + i / 10_000) + "." + padded(at / 1_000 % 86_400, 5) + ".atm" + padded(any(i, 700), 3));
        });

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot sequential-id!");
        assertThat(advice.findings().get(0).summary().toString()).doesNotContain("salt");
    }

    @Test
    void aLeadingHourComesBackAtEachChangeAndHasNotEnded() {
        Advice advice = diagnose(72_000, i -> {
            long at = 4 * HOUR * i / 72_000;
            return write(
                    at,
                    Logs.second(at).substring(0, "2025-01-15-10".length()) + "#" + Logs.vehicle(any(i, 400)) + "#"
                            + (TestLog.START + at));
        });

        Finding finding = advice.findings().get(0);
        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot timestamp-first!");
        assertThat(finding.summary().toString()).contains("changes every hour").doesNotContain("ended");
        assertThat(advice.headline().toString()).doesNotContain("until");
        assertThat(finding.regions()).hasSize(4);
    }

    @Test
    void aStaircaseIsMarkedWholeThoughOnlyOneOfItsChangesIsSlow() {
        int accesses = 60_000;
        Advice advice = advise(accesses, i -> {
            long at = 5 * HOUR * i / accesses;
            boolean rush = at >= 3 * HOUR && at < 3 * HOUR + HOUR / 12;
            String tenant = any(i, 100) < (rush ? 35 : 6) ? "t200" : "t" + (100 + any(-i, 300));
            return write(
                    at, tenant + "/" + Logs.second(at).substring(0, "2025-01-15-10".length()) + "/" + hex(mix(i), 8));
        });

        Finding finding = advice.findings().get(0);
        assertThat(advice.verdict()).isEqualTo(Verdict.BURST);
        assertThat(finding.summary().toString()).contains("changes every hour").doesNotContain("ended");
        assertThat(finding.regions()).hasSize(5);
        assertThat(advice.recommendation().trial().describeGain(advice.replay()))
                .hasValue("this traffic with no slow period");
    }

    @Test
    void hoursWithNoPaddingComeBackTooAndAreSaltedAheadOfTheWholeDate() {
        Advice advice = advise(72_000, i -> {
            long at = 5 * HOUR * i / 72_000;
            return write(at, "t/year=2025/month=1/day=15/hour=" + (7 + at / HOUR) + "/" + hex(mix(i), 12));
        });

        assertThat(advice.findings().get(0).summary().toString())
                .contains("changes about every hour")
                .doesNotContain("ended");
        assertThat(advice.findings().get(0).regions()).hasSize(5);
        assertThat(template(advice)).isEqualTo("{1}/salt={2..|salt}/{2..}");
    }

    @Test
    void theBusiestOfAFewPrefixesAreTheOnesNamedAndMarked() {
        try (AccessIndex index = Logs.writes(
                ACCESSES,
                i -> (any(i, 10) < 8 ? "web" : List.of("audit", "billing").get(i % 2)) + "/" + any(-i, 3) + "/"
                        + (TestLog.START + i))) {
            Finding finding =
                    Advisor.diagnose(index, 10, Progress.NONE).findings().get(0);

            assertThat(finding.summary().toString()).contains("\"web/0/\"").doesNotContain("audit");
            assertThat(index.key(finding.landmark().keys().from()).toString()).startsWith("web/");
        }
    }

    @Test
    void aColumnThatDiffersBetweenARowsWriterAndItsReadersIsNotPromoted() {
        IntFunction<List<String>> titles = readersOwn -> advise(ACCESSES, i -> {
                    int row = i / 2;
                    String key = Long.toString(TestLog.START + row);
                    return Logs.with(
                            i % 2 == 0 ? write(row, key) : Logs.read(row + 5, key),
                            "host",
                            "h" + any(row + i % 2 * readersOwn, 300));
                })
                .findings()
                .get(0)
                .fixes()
                .stream()
                .map(Fix::title)
                .toList();

        assertThat(titles.apply(0)).first().isEqualTo("Promote host ahead of the time");
        assertThat(titles.apply(77))
                .noneMatch(title -> title.contains("host"))
                .anyMatch(title -> title.startsWith("Salt"));
    }

    @Test
    void aFieldThatIsMovedFromAheadOfAnExtensionLeavesItInPlace() {
        Advice advice = advise(
                ACCESSES,
                i -> write(
                        i,
                        "in/" + (TestLog.START + i) + "/" + UUID.nameUUIDFromBytes(new byte[] {(byte) any(i, 250)})
                                + ".json"));

        assertThat(template(advice)).endsWith("in/{id}/{timestamp}.json");
    }

    @Test
    void uploadsThatEachCountUpAreOneFindingAndAreSaltedAheadOfTheirId() {
        List<String> chunks = IntStream.range(0, 80)
                .boxed()
                .flatMap(file -> IntStream.range(0, 300 + any(file, 400))
                        .mapToObj(chunk -> "blob/" + hex(mix(file), 12) + "/" + padded(chunk, 5)))
                .toList();
        int half = chunks.size() / 2;
        Advice advice = advise(2 * half, i -> write(2L * i, chunks.get(i % 2 * half + i / 2)));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot low-cardinality-prefix!");
        assertThat(advice.findings().get(0).summary().toString())
                .contains("only a few series are written at a time")
                .doesNotContain("began");
        assertThat(advice.findings().get(0).fixes()).hasSize(1);
        assertThat(template(advice)).isEqualTo("{1}/{2..|salt}/{2..}");
    }

    @Test
    void oneEntityThatSuddenlyGetsNewRowsIsNoTimestamp() {
        Advice advice = diagnose(
                ACCESSES,
                i -> write(
                        2L * i,
                        hex(mix(i > ACCESSES / 2 && i % 3 == 0 ? -1 : any(i, 3_000)), 8) + "|follows|"
                                + hex(mix(7L * i), 8)));

        assertThat(advice.findings())
                .extracting(Finding::kind)
                .contains(Kind.BURST)
                .doesNotContain(Kind.TIMESTAMP_FIRST);
    }

    @ParameterizedTest
    @CsvSource({"90000, 20, false", "50000, 36, false", "50000, 36, true"})
    void aTimeThatWrapsAroundIsOneTailFromTheStart(int accesses, long millisEach, boolean lookedForFirst) {
        Advice advice = diagnose(accesses, i -> {
            int row = lookedForFirst ? i - i % 2 : i;
            String key = hex((12_219_292_800_000L + TestLog.START + row * millisEach) * 10_000 + any(row, 9_000), 8)
                    + "-d32c-11ef-9cd2-0242ac120002";
            return lookedForFirst && i == row
                    ? read(i * millisEach, key).bytes(0)
                    : write(i * millisEach, key).bytes(400);
        });

        assertThat(advice.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(Kind.TIMESTAMP_FIRST);
            assertThat(finding.summary().toString()).doesNotContain("began", "another diagonal");
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {10_000, 23_000, 36_000})
    void aCounterWithNoPaddingLastsToTheEnd(int rows) {
        assertThat(diagnose(rows, i -> write(i, "user" + i))
                        .findings()
                        .get(0)
                        .summary()
                        .toString())
                .doesNotContain("began", "ends");
    }

    @Test
    void streamsThatEachCountFromZeroOneAfterAnotherAreOneFinding() {
        int each = ACCESSES / 6;
        Advice advice =
                diagnose(ACCESSES, i -> write(50L * i, "live#" + hex(mix(i / each), 10) + "#" + padded(i % each, 7)));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot low-cardinality-prefix!");
    }

    @Test
    void aBackfillOfOneDeviceAfterAnotherIsDatedByItsOwnRows() {
        // The live devices upload 50 readings at a time.
        Advice advice = diagnose(2 * ACCESSES, i -> {
            long live = any(i / 300, 1_800_000);
            return i % 6 == 0
                    ? write(live, "d" + hex(mix(any(i / 300 + 99, 4_000)), 8) + "#" + (TestLog.START + live - i % 300))
                    : write(
                            600_000 + 5L * i,
                            "d" + hex(mix(any(i / 3_000, 4_000)), 8) + "#" + (TestLog.START - 700 * HOUR + 1_000L * i));
        });

        TimeRange time = advice.findings().get(0).extent().time();
        assertThat(time.start() - TestLog.START).isBetween(598_000L, 602_000L);
        assertThat(time.end() - TestLog.START).isBetween(958_000L, 962_000L);
    }

    @Test
    void aBackfillOfOneDeviceIsFirstToldToLoadInAnotherOrder() {
        Advice advice = advise(
                ACCESSES,
                i -> write(
                        2L * i,
                        i > 6_000 && i < 20_000 && i % 3 > 0
                                ? Logs.vehicle(42) + "#" + (TestLog.START - 700 * HOUR + 1_000L * i)
                                : Logs.vehicle(any(i, 2_000)) + "#" + (TestLog.START + 2L * i)));

        assertThat(advice.findings().get(0).fixes().get(0).reason().toString()).contains("backfill");
    }

    @Test
    void rowsThatAreFiledUnderWhenTheyAreDueKeepTheirOrder() {
        LongFunction<String> under = ahead -> template(advise(
                ACCESSES, i -> write(i, (TestLog.START + ahead + i) + "#" + Logs.vehicle(any(i, 400)))));

        assertThat(under.apply(0)).isEqualTo("{2}#{1}");
        assertThat(under.apply(HOUR)).isEqualTo("{key|salt}#{key}");
    }

    @Test
    void prefixesThatHoldTheDayAreCountedAtATime() {
        Advice advice = diagnose(
                ACCESSES,
                i -> write(
                        72 * HOUR * i / ACCESSES,
                        List.of("LON", "NYC", "TYO").get(i % 3) + "-2025011" + (5 + 3 * i / ACCESSES) + "-"
                                + padded(i / 3 % (ACCESSES / 9), 5)));

        assertThat(advice.findings().get(0).summary().toString()).startsWith("Only 3 prefixes at a time");
    }

    @ParameterizedTest
    @CsvSource({
        "NOT_FOUND, hotspot low-cardinality-prefix!",
        "404, hotspot low-cardinality-prefix!",
        "OK, healthy sweep"
    })
    void aRowThatIsLookedForInVainAndThenWrittenIsNew(String answer, String expected) {
        Advice advice = diagnose(ACCESSES, i -> {
            String key = "req:api-" + List.of("0a1f", "0b77", "c3d2").get(i / 2 % 3) + "-" + (10_000 + i / 6);
            return i % 2 == 0
                    ? Logs.with(Logs.read(i, key), "status", answer).status("status", false)
                    : Logs.with(write(i, key), "status", "OK").status("status", false);
        });

        assertThat(DiagnosisTest.describe(advice)).isEqualTo(expected);
    }

    @Test
    void aCalmRowTypeIsNotBlamedForThePeriodAfterABulkLoadElsewhere() {
        IntToLongFunction at = i -> 720 * HOUR * (i / 12_000)
                + (i % 12_000 < 5_000 ? 500L * (i % 12_000) : HOUR + 719 * HOUR * (i % 12_000 - 5_000) / 7_000);
        Advice advice = diagnose(
                ACCESSES,
                i -> i % 12_000 < 5_000
                        ? write(at.applyAsLong(i), "inv#20250" + (1 + i / 12_000) + "#" + padded(i % 12_000, 6))
                        : Logs.read(at.applyAsLong(i), "acct#" + padded(any(i, 9_000), 6)));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot sequential-id!");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void briefSeriesAreOneFindingWhetherTheirIdsAreRandomOrInOrder(boolean inOrder) {
        Advice advice = advise(ACCESSES, i -> {
            int lane = i % 3;
            int series = 3 * ((i + 700 * lane) / 2_100) + lane;
            return write(
                    2L * i,
                    "rec#" + (inOrder ? "" + (48_000 + series) : hex(mix(series), 12)) + "#"
                            + (TestLog.START + 2L * i));
        });

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot low-cardinality-prefix!");
        assertThat(template(advice)).isEqualTo("{1}#{2..|salt}#{2..}");
    }

    @Test
    void aDayNumberChangesEveryDayThoughItsRowsAreReadOnTheNext() {
        Advice advice = diagnose(72_000, i -> {
            long at = 6 * 24 * HOUR * i / 72_000;
            long day = 1_103 + at / (24 * HOUR);
            return i % 4 == 0 ? Logs.read(at, (day - 1) + ":" + hex(mix(i), 4)) : write(at, day + ":" + hex(mix(i), 4));
        });

        assertThat(advice.findings().get(0).summary().toString()).contains("changes about every day: ");
    }

    @Test
    void reversedSecondsAreSharedByAllWritersAndAreNoPrefixes() {
        Advice advice = diagnose(
                150_000,
                i -> write(
                        2L * i,
                        new StringBuilder(Long.toString((TestLog.START + 2L * i) / 1_000 * 1_000)).reverse() + "#"
                                + hex(mix(i), 6)));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot timestamp-first!");
    }

    @Test
    void lightCountersWithNoPaddingDrawNoSweepsOrRanges() {
        List<String> pods = List.of("0a1f", "0b77", "c3d2", "e9e9");
        try (AccessIndex index = Logs.of(100_000, i -> {
            String key = "req:api-" + pods.get(i / 2 % 4) + "-" + (1 + i / 8);
            return i % 2 == 0 ? write(12L * i, key) : Logs.read(12L * i, key);
        })) {
            assertThat(Advisor.diagnose(index, 3, Progress.NONE).findings())
                    .extracting(Finding::kind)
                    .containsExactly(Kind.UNPADDED_NUMBER, Kind.CEILING);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 16_800})
    void weekdaysThatTakeTurnsAreNoHotPrefix(long millisEach) {
        List<String> days = List.of("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun");
        Advice advice = diagnose(
                ACCESSES,
                i -> write(
                        millisEach * i,
                        days.get(i * days.size() / ACCESSES) + "#" + (TestLog.START + millisEach * i) + "#"
                                + Logs.vehicle(any(i, 400))));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot timestamp-first!");
        assertThat(advice.findings().get(0).summary().toString())
                .containsPattern("(share at each moment|start with the time), so all the load lands on one tablet");
    }

    @Test
    void matchesThatAreOpenSideBySideAreACounterAndKeepTheirRowsTogether() {
        Advice advice = advise(
                ACCESSES,
                i -> write(i, "match#" + padded(5_000 + i / 100 - any(i, 25), 6) + "#p" + padded(any(-i, 30), 2)));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot sequential-id!");
        assertThat(template(advice)).isEqualTo("{1}#{2|reverse}#{3}");
    }

    @Test
    void aQueueCrowdsATabletForEachOfItsDelays() {
        Advice advice = diagnose(
                ACCESSES, i -> write(i, "due#" + (TestLog.START + i + HOUR * any(i, 3)) + "#" + hex(mix(i), 8)));

        assertThat(advice.findings().get(0).summary().toString()).contains("lands on 3 tablets");
    }

    @Test
    void aRowForEachSecondGetsAnIdentifierOrShardsAndNoSalt() {
        Advice advice = advise(ACCESSES, i -> write(10L * i, "hits#" + (TestLog.START + 10L * i) / 1_000));

        assertThat(advice.findings().get(0).fixes())
                .extracting(fix -> fix.title().replaceAll("\\d+", "N"))
                .containsExactly("Add an identifier to the key", "Shard each row N ways");
    }

    @Test
    void aTailOfFewButLargeWritesHasItsShareOfTheWork() {
        Advice advice = diagnose(
                ACCESSES,
                i -> i % 25 == 0
                        ? write(i, "blob#" + (TestLog.START + i) + "#" + hex(mix(i), 8))
                                .bytes(900_000)
                        : read(i, "meta#" + hex(mix(any(i, 5_000)), 8)).bytes(400));

        // A write is 70.5 requests, against 24 reads.
        assertThat(advice.findings().get(0).summary().toString()).containsPattern("7[3-6]% of the load");
    }

    @ParameterizedTest
    @ValueSource(ints = {33, 200})
    void oneLargeRowDoesNotMakeItsCalmNeighboursAHotRange(int oneIn) {
        try (AccessIndex index = Logs.of(
                120_000,
                i -> any(i, oneIn) == 0
                        ? read(15L * i, "chat#general").bytes(200_000 + 120L * i)
                        : read(15L * i, "chat#" + hex(mix(any(-i, 40_000)), 8)).bytes(500))) {
            for (int nodes : List.of(3, 10)) {
                assertThat(DiagnosisTest.describe(Advisor.diagnose(index, nodes, Progress.NONE)))
                        .isEqualTo("hotspot large-row!");
            }
        }
    }

    @Test
    void aLeadingDateThatSlowsNothingIsANoteAndDoesNotHideTheLinesInItsBlocks() {
        try (AccessIndex index = Logs.of(72_000, i -> {
            long at = 14 * HOUR + 72 * HOUR * i / 72_000;
            return write(
                    at,
                    Logs.second(at).substring(0, "2025-01-15".length()) + "#"
                            + Logs.vehicle(i % 5 < 2 ? 17 : any(i, 2_000)));
        })) {
            // One node is never held back, wherever in a period the date changes.
            Advice advice = Advisor.diagnose(index, 1, Progress.NONE);

            assertThat(advice.findings())
                    .filteredOn(finding -> finding.kind() == Kind.HOT_ROW)
                    .flatExtracting(Finding::regions)
                    .extracting(region -> index.key(region.keys().from()).toString())
                    .containsOnly("2025-01-16#vehicle_00017", "2025-01-17#vehicle_00017", "2025-01-18#vehicle_00017");
            assertThat(advice.findings())
                    .as(DiagnosisTest.describe(advice))
                    .last()
                    .satisfies(note -> {
                        assertThat(note.summary().toString()).contains("changes every day, which draws a staircase");
                        assertThat(note.regions()).hasSize(3);
                    });
        }
    }

    @Test
    void aStormOnOldRowsIsNamedBesideATail() {
        IntFunction<String> key = i -> TestLog.START + 10L * i + "#" + Logs.vehicle(any(i, 400));
        Advice advice = diagnose(
                ACCESSES,
                i -> i > 20_000 && i < 30_000 && i % 5 == 0
                        ? read(10L * i, key.apply(5_000 + any(i, 100)))
                        : write(10L * i, key.apply(i)));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot timestamp-first! hot-range?");
        assertThat(advice.findings().get(1).summary().toString()).contains("the 100 rows");
    }

    @Test
    void aStormOnOneStepOfAStaircaseIsNamedBesideIt() {
        Advice advice = diagnose(100_000, i -> {
            long at = 14 * HOUR + 72 * HOUR * i / 100_000;
            String day = Logs.second(at).substring(0, "2025-01-15".length());
            return i > 53_000 && i < 60_000 && i % 2 == 0
                    ? read(at, day + "#" + Logs.vehicle(1_000 + any(i, 30)))
                    : write(at, day + "#" + Logs.vehicle(any(i, 2_000)));
        });

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.HOT_RANGE)
                .singleElement()
                .satisfies(storm -> assertThat(storm.summary().toString()).contains("the 30 rows"));
    }

    @Test
    void aLoadInKeyOrderThatIsLongOverNeedsNoNewKey() {
        IntFunction<String> key = i -> "u#" + hex(i * 40_009L, 8);
        Advice over = advise(ACCESSES, i -> i < 20_000 ? write(i, key.apply(i)) : read(i, key.apply(any(i, 20_000))));
        Advice going = advise(ACCESSES, i -> write(i, key.apply(i)));

        assertThat(over.findings().get(0).fixes().get(0).title()).isEqualTo("Load the rows in another order");
        assertThat(going.findings().get(0).fixes().get(0).trial()).isNotNull();
    }

    @Test
    void readsOfTheNewestRowAreCachedFirst() {
        Advice advice = advise(
                ACCESSES,
                i -> TestLog.access(
                        i, i % 50 == 0 ? Operation.WRITE : Operation.READ, "price#" + (TestLog.START + i / 50 * 50L)));

        assertThat(advice.findings().get(0).fixes().get(0).title()).isEqualTo("Cache these rows");
    }

    @Test
    void oldDatesThatAreAllInUseDrawNoStaircase() {
        Advice advice = diagnose(
                ACCESSES,
                i -> read(
                        i,
                        Logs.second(-24 * HOUR * any(i, 6)).substring(0, "2025-01-15".length()) + "#"
                                + Logs.vehicle(any(-i, 2_000))));

        assertThat(advice.findings()).isEmpty();
    }

    @Test
    void aSaltThatOnlyMultipliesTheSameScanIsNoFix() {
        Advice advice = advise(ACCESSES, i -> {
            if (i % 5 < 2) {
                return TestLog.access(i, Operation.SCAN, "feed#all#").scan(new Scan(RowKey.of("feed#all$"), 2, 2, ""));
            }
            return i % 20 == 2
                    ? write(i, "feed#all#" + (Long.MAX_VALUE - TestLog.START - i))
                    : read(i, "user#" + hex(mix(any(i, 5_000)), 8));
        });

        assertThat(advice.findings().get(0).fixes()).extracting(Fix::title).containsExactly("Cache these rows");
    }
}
