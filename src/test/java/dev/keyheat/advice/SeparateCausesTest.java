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

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.schema.internal.Schemas;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where two things happen in one log, each gets its own cause and cure, and neither hides the other. */
class SeparateCausesTest {
    private static final int ACCESSES = 30_000;
    private static final int STEP = 20;

    private static String id(int i) {
        return hex(mix(any(i, 4_000)), 10);
    }

    private static long at(int i) {
        return (long) STEP * i;
    }

    private static long now(int i) {
        return TestLog.START + at(i);
    }

    private static boolean isInTheRush(int i) {
        return i > 12_000 && i < 16_000 && i % 2 == 1;
    }

    @Test
    void aPrefixThatFloodsHasAFindingApartFromOneThatIsAlwaysHot() {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> write(at(i), (isInTheRush(i) ? "u_bot" : i % 4 == 0 ? "anonymous" : "u_" + id(i)) + ":" + now(i)));

        assertThat(Logs.all(Kind.HOT_PREFIX, advice))
                .extracting(finding -> titles(finding).get(0))
                .containsExactly("Give these requests a real id", "Limit the rate of this one prefix");
    }

    @ParameterizedTest
    @CsvSource({"1, true", "3000, false"})
    void aRushOfManyUsersIsNoLoop(int users, boolean limited) {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> with(
                        write(at(i), "room#" + (isInTheRush(i) ? id(0) : id(i)) + "#" + now(i)),
                        "user_id",
                        "u" + any(-i, isInTheRush(i) ? users : 3_000)));

        assertThat(titles(Logs.only(Kind.HOT_PREFIX, advice)).contains("Limit the rate of this one prefix"))
                .isEqualTo(limited);
    }

    @Test
    void aColumnThatDiffersBetweenARowsWriteAndItsDeleteIsNotPromoted() {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> i % 2 == 0 || i < 400
                        ? with(write(at(i), "pending#" + now(i)), "shop", "shop" + any(i, 300))
                        : with(
                                TestLog.access(at(i), Operation.DELETE, "pending#" + now(i - 301)),
                                "shop",
                                "shop" + any(i, 300)));

        assertThat(titles(advice.findings().get(0))).isNotEmpty().noneMatch(title -> title.contains("shop"));
    }

    @Test
    void anOutageOfAllTailsIsNotPutDownToTheKeysOfThatMoment() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            boolean fails = i > 12_000 && i < 15_000 && any(-i, 10) < 3;
            return with(write(at(i), any(i, 4) + "_" + now(i)), "status", fails ? "UNAVAILABLE" : "OK")
                    .status("status", fails);
        });
        Finding outage = Logs.only(Kind.FAILING_RANGE, advice);

        assertThat(outage.summary().toString()).startsWith("Requests fail across the whole table at once.");
        assertThat(titles(outage)).doesNotContain("Find what these keys share");
    }

    @Test
    void aScanJobIsNamedBesideAHotRangeAndSlowsNothingButItself() {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            int piece = i % 10_000 / 20 - 100;
            if (i % 20 == 0 && piece >= 0 && piece < 16) {
                return TestLog.access(at(i), Operation.SCAN, "page#" + hex(piece, 1))
                        .scan(new Scan(RowKey.of("page#" + hex(piece, 1)).prefixEnd(), Access.UNKNOWN, 2_000, ""))
                        .latencyMicros(9_000_000);
            }
            return write(at(i), "page#" + (isInTheRush(i) ? "77" + id(i % 400) : hex(mix(any(i, 12_000)), 12)))
                    .latencyMicros(4_000);
        });

        assertThat(Logs.only(Kind.HOT_RANGE, advice).severity()).isNotEqualTo(Severity.NOTE);
        assertThat(Logs.only(Kind.WIDE_SCAN, advice).summary().toString()).contains("about 16 pieces");
        assertThat(Logs.all(Kind.SLOW_RANGE, advice)).isEmpty();
    }

    @Test
    void aJobThatSlowsTheOthersIsAWarningThoughItsOwnQuickWritesKeepTheMeanLow() {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            int night = i / 10_000;
            int within = i % 10_000;
            boolean runs = within >= 6_000;
            long time = 2_000_000L * night + (runs ? 1_800_000 + 50L * (within - 6_000) : 300L * within);
            return runs && i % 6 != 0
                    ? write(time, "user#" + padded(within - 6_000, 4)).latencyMicros(5_000)
                    : read(time, "user#" + padded(any(i, 4_000), 4)).latencyMicros(runs ? 20_000 : 4_000);
        });
        Finding slow = Logs.only(Kind.SLOW_RANGE, advice);

        assertThat(slow.severity()).isEqualTo(Severity.WARNING);
        assertThat(slow.summary().toString()).contains("the other requests then take 5 times as long");
    }

    @Test
    void largeRowsUnderEachNewDateAreNotSlowOnATimer() {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            long time = 11_520L * i;
            boolean large = i % 40 == 0;
            String key = Logs.second(time).substring(0, 10) + "#" + id(large ? i / 40 % 5 : i);
            return read(time, key).bytes(large ? 2_000_000 : 1_000).latencyMicros(large ? 90_000 : 4_000);
        });

        assertThat(Logs.all(Kind.LARGE_ROW, advice)).isNotEmpty();
        assertThat(Logs.all(Kind.SLOW_RANGE, advice)).isEmpty();
    }

    @Test
    void aRowThatIsHotOnlyBetweenAJobsRunsGivesItsShareOfThoseTimes() {
        Advice advice = Logs.diagnose(2 * ACCESSES, i -> {
            int within = i % 10_000;
            boolean runs = within >= 5_500;
            long time = 1_000_000L * (i / 10_000) + (runs ? 955_000 + 10L * (within - 5_500) : 173L * within);
            return read(time, any(-i, runs ? 100 : 6) == 0 ? "defaults" : "user#" + id(i));
        });

        assertThat(Logs.only(Kind.HOT_ROW, advice).summary().toString()).containsPattern("more than [56]\\.\\d nodes");
    }

    @Test
    void aRecommendationSaysWhenItLeavesScansWide() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            if (i % 200 == 1 && i > 4_000) {
                return TestLog.access(at(i), Operation.SCAN, Long.toString(now(i - 3_000)))
                        .scan(new Scan(
                                RowKey.of(Long.toString(now(i))), Access.UNKNOWN, 20, "tenant_id=t" + any(i, 100)));
            }
            return i % 3 == 0
                    ? TestLog.access(at(i), Operation.DELETE, (now(i) - 90 * 86_400_000L) + "/" + hex(mix(i), 8))
                    : with(write(at(i), now(i) + "/" + hex(mix(i), 8)), "tenant_id", "t" + any(i, 100));
        });

        assertThat(Objects.requireNonNull(advice.recommendation()).reason().toString())
                .contains("The scans of finding 2 stay wide");
        assertThat(Logs.only(Kind.WIDE_SCAN, advice).fixes().get(0).reason().toString())
                .contains("keep their old keys in the replay");
    }

    @Test
    void likeKeysWhoseRowsAreUsedInOtherWaysAreRowTypesBesideOthers() {
        IntFunction<Access> others = i -> write(at(i), "trip#" + id(i) + "#" + now(i));
        Function<Boolean, Integer> types = sameUse -> Schemas.of(Logs.of(ACCESSES, i -> switch (i % 3) {
                    case 0 -> others.apply(i);
                    case 1 -> read(at(i), "rider#" + id(i));
                    default -> sameUse ? read(at(i), "driver#" + id(i)) : write(at(i), "driver#" + id(i));
                }))
                .rowTypes()
                .size();

        assertThat(types.apply(true)).isEqualTo(2);
        assertThat(types.apply(false)).isEqualTo(3);
    }

    @Test
    void aRowThatIsReadAndWrittenByTurnsIsNotCachedWithOneThatIsOnlyRead() {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> i < 10_000 || i > 20_000 || i % 8 > 5
                        ? read(at(i), "item#" + id(i))
                        : i % 8 < 4
                                ? read(at(i), "item#" + id(1))
                                : i % 8 == 4 ? read(at(i), "item#" + id(2)) : write(at(i), "item#" + id(2)));

        assertThat(Logs.all(Kind.HOT_ROW, advice))
                .extracting(finding -> titles(finding).get(0))
                .hasSize(2)
                .containsOnlyOnce("Cache the row");
    }

    @ParameterizedTest
    @CsvSource({
        "idem#a41c09, ALREADY_EXISTS, Stop sending what is already done",
        "idem#a41c09, ABORTED, Give each item a row of its own",
        "lock#scheduler, ALREADY_EXISTS, Ask for the lock less often"
    })
    void aRowWhoseWritesLoseGetsTheFixForWhyTheyDo(String row, String status, String fix) {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> with(write(at(i), i % 3 == 0 ? row : "user#" + id(i)), "status", i % 3 == 0 ? status : "OK")
                        .status("status", false));

        assertThat(titles(Logs.only(Kind.HOT_ROW, advice))).containsExactly(fix);
    }

    @Test
    void aRowOfUnknownsThatBeginsInTheLogIsAMistakeAndGetsNoShards() {
        Advice advice = Logs.advise(ACCESSES, i -> write(at(i), "dev#" + (isInTheRush(i) ? "unknown" : id(i))));

        assertThat(titles(Logs.only(Kind.HOT_ROW, advice))).containsExactly("Give these requests a real id");
    }

    @Test
    void aFewScansWithNoLimitAreNamedAmongManyPages() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            boolean whole = i % 150 == 0;
            String prefix = "follow#" + id(whole ? i / 150 % 3 : i) + "#";
            return i % 3 == 0
                    ? TestLog.access(at(i), Operation.SCAN, prefix)
                            .scan(new Scan(
                                    RowKey.of(prefix).prefixEnd(),
                                    whole ? Access.UNKNOWN : 100,
                                    whole ? 40_000 : 20,
                                    ""))
                    : write(at(i), prefix + id(-i));
        });

        assertThat(titles(Logs.only(Kind.WIDE_SCAN, advice))).containsExactly("Give the scans a limit");
    }

    @Test
    void aTailWithAGapPausesAndIsNotSaidToComeTwice() {
        Advice advice = Logs.diagnose(
                ACCESSES,
                i -> i % 3 == 0 || (i > 10_000 && i < 12_000)
                        ? read(at(i), "state#" + id(i))
                        : write(at(i), "tel#" + now(i)));

        assertThat(Logs.only(Kind.TIMESTAMP_FIRST, advice).summary().toString())
                .contains("It pauses from 10:03:20 UTC to 10:04:00 UTC.");
    }

    @Test
    void aTailThatSendsWhatItHeldAfterAPauseIsSaidToJump() {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            boolean held = i > 10_000 && i < 12_000;
            return i % 3 == 0
                    ? read(at(i), "state#" + id(i))
                    : write(held ? at(12_000) + (at(i) - at(10_000)) / 4 : at(i), "tel#" + now(i));
        });

        assertThat(Logs.only(Kind.TIMESTAMP_FIRST, advice).summary().toString())
                .contains("10:04:00 UTC, and the load then jumps, as when a backlog is sent.");
    }

    @Test
    void aPaddedSerialNumberIsNoReversedTime() {
        long seconds = Integer.MAX_VALUE - TestLog.START / 1_000;
        Advice advice = Logs.diagnose(ACCESSES, i -> write(at(i), "txn#" + padded(seconds + 20_000_000 + 2L * i, 12)));

        assertThat(advice.findings()).extracting(Finding::kind).containsExactly(Kind.SEQUENTIAL_ID);
    }

    @Test
    void aStepThatSparesOneKeyIsNotOfferedInPlaceOfAnother() {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> write(
                        at(i),
                        i % 3 == 0
                                ? "order#" + (5_000_000 + i)
                                : "log#" + (i % 3 == 1 ? "anonymous" : "u" + id(i)) + "#" + now(i)));

        assertThat(Objects.requireNonNull(advice.recommendation()).reason().toString())
                .contains("Some rows may need no new key if you first give these requests a real id")
                .doesNotContain("Otherwise");
    }

    @Test
    void dayAndNightAreNamedThoughAHotRowSwingsWithThem() {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            double phase = 4 * Math.PI * i / ACCESSES;
            long time = (long) ((phase + 0.6 * Math.sin(phase)) / (2 * Math.PI) * 86_400_000L);
            return read(time, "budget#" + id(any(-i, 10) < 6 ? 0 : i));
        });

        assertThat(advice.findings()).extracting(Finding::kind).contains(Kind.HOT_ROW, Kind.TREND);
    }
}
