package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hot rows whose key holds the minute or the day, so that each gives way to the next. */
class RowsInTurnTest {
    private static final int ACCESSES = 36_000;
    private static final long MINUTE = 60_000;
    private static final long DAY = 86_400_000;

    /** Seven in ten are views. */
    private static String metric(int i) {
        return List.of("views", "clicks", "errors").get(Math.max(0, any(i, 10) - 7) % 3);
    }

    private static String day(long millis) {
        return Logs.second(millis).substring(0, "2025-01-15".length());
    }

    private static String user(int i) {
        return "user/" + hex(mix(any(i, 5_000)), 8);
    }

    private static Advice advise(long span, BiFunction<Integer, Long, Access> access) {
        try (AccessIndex index = Logs.of(ACCESSES, i -> access.apply(i, span * i / ACCESSES))) {
            return Advisor.advise(index, 10, Progress.NONE);
        }
    }

    private static void assertCuredBy(Advice advice, String template) {
        Trial trial = advice.recommendation().trial();
        assertThat(trial.template().toString().replaceAll("random:\\d+", "random"))
                .isEqualTo(template);
        assertThat(trial.effectiveNodes().orElseThrow()).isGreaterThanOrEqualTo(8);
    }

    @ParameterizedTest
    @ValueSource(longs = {MINUTE, 60 * MINUTE, DAY})
    void countersForEachStretchOfTimeAreOneFindingAndAreShardedAheadOfTheTime(long stretch) {
        Advice advice = advise(
                6 * stretch,
                (i, at) -> write(at, "stats/" + (TestLog.START + at) / stretch * stretch / 1_000 + "/" + metric(i)));

        assertThat(advice.findings()).hasSize(1);
        assertThat(advice.findings().get(0).summary().toString()).contains("/views\"", "A row is never split");
        assertThat(advice.findings().get(0).fixes())
                .extracting(Fix::title)
                .contains("Batch the writes")
                .doesNotContain("Add an identifier to the key");
        assertCuredBy(advice, "{1}/{random}/{2..}");
    }

    @Test
    void aRowThatStaysAmongRowsThatTakeTurnsHasAFindingOfItsOwn() {
        Advice advice = advise(
                30 * MINUTE,
                (i, at) -> write(
                        at,
                        "stats/" + (TestLog.START + (i % 3 == 0 ? 10 * MINUTE : at)) / MINUTE * 60
                                + (i % 3 == 0 ? "/all" : "/views")));

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.HOT_ROW)
                .anySatisfy(finding -> assertThat(finding.summary().toString()).contains("/all\""));
    }

    @Test
    void aRowForEachDayThatIsOnlyReadIsCachedAndKeepsItsKey() {
        Advice advice = advise(3 * DAY, (i, at) -> i % 2 == 0 ? read(at, "board/" + day(at)) : write(at, user(i)));

        assertThat(advice.findings()).hasSize(1);
        assertThat(advice.findings().get(0).fixes()).extracting(Fix::title).containsExactly("Cache these rows");
        assertThat(advice.recommendation()).isNull();
    }

    @Test
    void ofManyDevicesWithARowForEachDayOnlyTheBusyOneIsSharded() {
        Advice advice =
                advise(3 * DAY, (i, at) -> write(at, Logs.vehicle(i % 5 < 2 ? 17 : any(i, 900)) + "#" + day(at)));

        assertCuredBy(advice, "{when:vehicle_00017#} {1}#{random}#{2}");
    }

    @Test
    void todaysCountersInAShortLogGetARuleThatHoldsTomorrow() {
        Advice advice =
                advise(30 * MINUTE, (i, at) -> write(at, i % 2 == 0 ? "stats/" + day(at) + "/" + metric(i) : user(i)));

        assertThat(advice.findings().get(0).summary().toString()).contains("a new row takes over");
        assertCuredBy(advice, "{when:stats/} {1}/{random}/{2..}");
    }

    @Test
    void rowsThatTakeTurnsShareARuleThoughTheirTimeCannotBeRead() {
        Advice advice =
                advise(21 * DAY, (i, at) -> write(at, i % 2 == 0 ? "top/2025-W0" + (3 + at / (7 * DAY)) : user(i)));

        assertThat(advice.findings()).hasSize(1);
        assertCuredBy(advice, "{when:top/} {1}/{random}/{2}");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rowsThatAreEachHotForAWhileAreOneFindingWhateverTheirIds(boolean inOrder) {
        Advice advice = advise(20 * MINUTE, (i, at) -> {
            int row = 2 * ((i + i % 2 * ACCESSES / 16) / (ACCESSES / 8)) + i % 2;
            return write(at, "doc/" + (inOrder ? "" + (7_000 + row) : hex(mix(row), 8)));
        });

        assertThat(advice.findings()).hasSize(1);
        assertThat(advice.findings().get(0).summary().toString())
                .contains("hot only for a while")
                .doesNotContain("the time in the key");
        assertCuredBy(advice, "{1}/{random}/{2}");
    }

    @Test
    void whereAllRowsAreReadOnlyThoseThatAreHotAreSharded() {
        Advice advice = advise(
                20 * MINUTE,
                (i, at) -> i % 3 == 0
                        ? write(at, "item/" + hex(mix(12 * i / ACCESSES), 8))
                        : Logs.read(at, "item/" + hex(mix(any(i, 9_000)), 8)));

        assertThat(advice.findings().get(0).fixes().get(0).title()).isEqualTo("Shard a row only while it is hot");
    }

    @Test
    void aRowWithAnOldDateIsShardedAlone() {
        Advice advice = advise(
                30 * MINUTE, (i, at) -> write(at, i % 2 == 0 ? "stats/" + day(-5 * DAY) + "/" + metric(i) : user(i)));

        assertThat(advice.findings().get(0).summary().toString()).doesNotContain("takes over");
        assertCuredBy(advice, "{row:stats/2025-01-10/views} {key}/{random}");
    }

    @Test
    void oneUserWhoIsHotEveryDayIsOneFindingAndTheOtherUsersKeepTheirKeys() {
        Advice advice =
                advise(2 * DAY, (i, at) -> write(at, day(at) + "#" + Logs.vehicle(i % 5 < 2 ? 17 : any(i, 900))));

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.HOT_ROW)
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.summary().toString()).contains("3 rows", "pick them by the rest of the key");
                    assertThat(finding.fixes().get(0).trial().splitKeys()).isEqualTo(3);
                });
    }
}
