package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the whole load's course is told. Each log lasts for ten minutes. */
class LoadTrendTest {
    private static final int SECONDS = 600;

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "20 20 20 20 20 20 40 40 40 40; Near 10:06:00 UTC, the whole load steps up by a factor of 2, from about 20/s to 40/s.",
                "40 40 40 20 20 20 20 20 20 20; Near 10:03:00 UTC, the whole load drops by a factor of 2, from about 40/s to 20/s.",
                "15 20 25 30 35 40 40 40 40 40; to 40/s. That comes from the clients, and not from the key. Size the cluster for the peak.",
                "15 20 30 40 45 45 40 30 20 15; The whole load goes up and down by a factor of",
                "20 20 20 40 40 40 40 20 20 20; It is high from about 10:03:00 UTC to 10:07:00 UTC."
            })
    void aVisibleCourseIsTheOnlyFinding(String rates, String told) {
        assertThat(summaries(rates)).singleElement().asString().contains(told);
    }

    @ParameterizedTest
    @ValueSource(strings = {"20 22 24 26 28 30 28 26 24 22", "30 30 30 0 0 30 30 30 30 30"})
    void aSlightSwellOrAGapIsNoTrend(String rates) {
        assertThat(summaries(rates)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void pagesThatEachReadManyRowsMakeNoTrendOrBurstByChance(int seed) {
        assertThat(Logs.diagnose(
                                8_000,
                                i -> Logs.read(
                                        any(seed * 1_000L + i / 40, 1_000 * SECONDS) + i % 40,
                                        hex(mix(any(i, 3_000)), 8)))
                        .findings())
                .extracting(Finding::kind)
                .doesNotContain(Kind.TREND, Kind.BURST);
    }

    @Test
    void aGentleRhythmShowsInASparseLog() {
        SplittableRandom random = new SplittableRandom(1);
        long[] times = random.longs(0, 12 * 3_600_000L)
                .filter(time -> time / 3_600_000 % 2 == 0 || random.nextInt(5) < 3)
                .limit(20_000)
                .toArray();

        assertThat(Logs.diagnose(times.length, i -> Logs.read(times[i], hex(mix(any(i, 3_000)), 8)))
                        .findings())
                .extracting(finding -> finding.summary().toString())
                .singleElement()
                .asString()
                .contains("every 2 h");
    }

    @Test
    void anOutageAtNoonIsNamedBesideTheDay() {
        assertThat(findings(second -> (int) (day(second) * (second >= 280 && second < 300 ? 0.1 : 1)), 0))
                .extracting(
                        Finding::kind,
                        finding -> finding.kind() == Kind.TREND
                                ? 0
                                : (finding.extent().time().start() - TestLog.START) / 1_000)
                .containsExactly(tuple(Kind.TREND, 0L), tuple(Kind.QUIET_RANGE, 280L));
    }

    @Test
    void aSunriseIsNoBurst() {
        assertThat(findings(second -> (int) day(second) - 9, 0))
                .extracting(Finding::kind)
                .containsExactly(Kind.TREND);
    }

    @Test
    void aWeekendShowsBeneathTheRhythmOfTheDays() {
        assertThat(findings(second -> (int) (day(6 * second) / (second < 400 ? 1 : 3)), 0))
                .extracting(Finding::kind)
                .containsExactlyInAnyOrder(Kind.PERIODIC, Kind.TREND);
    }

    @Test
    void aPopularRowDoesNotPauseForABurst() {
        assertThat(findings(second -> second >= 200 && second < 230 ? 600 : 30, 2))
                .filteredOn(finding -> finding.kind() == Kind.HOT_ROW)
                .singleElement()
                .satisfies(row -> assertThat(row.regions()).hasSize(1));
    }

    private static double day(int second) {
        return 10 + 60 * Math.pow(Math.sin(Math.PI * second / SECONDS), 2);
    }

    /** From the accesses in each second, of which so many go to one row. */
    private static List<Finding> findings(IntUnaryOperator rate, int toOneRow) {
        List<Access> accesses = new ArrayList<>();
        for (int second = 0; second < SECONDS; second++) {
            for (int at = 0, all = rate.applyAsInt(second); at < all; at++) {
                accesses.add(Logs.read(
                        1_000L * second + 1_000L * at / all,
                        hex(mix(at < toOneRow ? 0 : any(accesses.size(), 3_000)), 8)));
            }
        }
        return Logs.diagnose(accesses.size(), accesses::get).findings();
    }

    /** From the accesses a second in each minute. */
    private static List<String> summaries(String rates) {
        int[] byMinute =
                Stream.of(rates.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
        return findings(second -> byMinute[second / 60], 0).stream()
                .map(finding -> finding.summary().toString())
                .toList();
    }
}
