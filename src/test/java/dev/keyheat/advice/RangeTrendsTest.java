package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.keyheat.TestLog;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parts of a table that brighten or fade by themselves. Each log has five tenants, and lasts for ten minutes. */
class RangeTrendsTest {
    private static final int SECONDS = 600;
    private static final int TENANTS = 5;
    private static final int ROWS = 600;
    private static final int USUAL_RATE = 10;

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "10 10 10 10 21 21 21 10 10 10; It is high from about 10:04:00 UTC to 10:07:00 UTC. The rest",
                "10 10 10 10 4 4 4 10 10 10; It is low from about 10:04:00 UTC to 10:07:00 UTC. The rest",
                "10 10 10 5 5 5 5 5 5 5; Near 10:03:00 UTC, the load on the 600 rows under \"t2#\" drops by a factor of 2,",
                "7 8 9 10 11 12 13 14 15 16; rises by a factor of 2.3, from about 7/s to 16/s."
            })
    void aGentleChangeOfOneTenantIsTheOnlyFinding(String rates, String told) {
        String[] each = rates.split(" ", -1);

        assertThat(ofOneTenant(second -> Double.parseDouble(each[second * each.length / SECONDS])))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.kind()).isEqualTo(Kind.TREND);
                    assertThat(finding.summary().toString()).contains("rows under \"t2#\"", told);
                });
    }

    @Test
    void aDimBlockIsMarkedWhereItLies() {
        assertThat(ofOneTenant(second -> second >= 240 && second < 420 ? 4 : 10)
                        .get(0)
                        .regions())
                .singleElement()
                .satisfies(region -> {
                    assertThat(region.time().start()).isCloseTo(TestLog.START + 240_000, within(4_000L));
                    assertThat(region.time().end()).isCloseTo(TestLog.START + 420_000, within(4_000L));
                });
    }

    @Test
    void aFaintFrontAcrossTheKeysIsOneSweep() {
        Random random = new Random(1);
        Advice advice = Logs.diagnose(80_000, i -> {
            int row = random.nextInt(8) == 0 ? i / 10 + random.nextInt(1_000) : random.nextInt(9_000);
            return Logs.read(8L * i, "u" + Logs.padded(row, 5));
        });

        assertThat(advice.findings()).extracting(Finding::kind).containsExactly(Kind.SWEEP);
    }

    @Test
    void aDipOfAllKeysToTwoFifthsIsNoBurstAtItsEnd() {
        assertThat(findings((tenant, second) -> second >= 270 && second < 330 ? 4 : USUAL_RATE))
                .extracting(finding -> finding.summary().toString())
                .singleElement(STRING)
                .contains("It is low from about 10:04:30 UTC to 10:05:30 UTC.");
    }

    @Test
    void aSlightChangeIsNone() {
        assertThat(ofOneTenant(second -> second < SECONDS / 2 ? 10 : 15)).isEmpty();
    }

    @Test
    void twoTenantsThatTakeTurnsShareANote() {
        assertThat(findings((tenant, second) -> tenant % 3 > 0 ? USUAL_RATE : (second / 60 + tenant) % 2 == 0 ? 7 : 14))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.kind()).isEqualTo(Kind.PERIODIC);
                    assertThat(finding.summary().toString())
                            .contains("swings between about 7", "/s, every 2 min", "goes the other way");
                });
    }

    @Test
    void aWaveIsGivenByItsTopAndItsBottom() {
        assertThat(findings((tenant, second) -> 10.5 + 6 * Math.sin(2 * Math.PI * second / 120)))
                .extracting(finding -> finding.summary().toString())
                .singleElement(STRING)
                .containsPattern("swings between about 2[0-2][.\\d]*/s and 7[7-9][.\\d]*/s");
    }

    @Test
    void aTenantThatStartsToGrowIsNotSaidToStayThere() {
        assertThat(ofOneTenant(second -> Math.max(1, (second - 300) / 8.0)))
                .extracting(finding -> finding.summary().toString())
                .singleElement(STRING)
                .contains("keeps growing");
    }

    @Test
    void aTenantThatGrowsBeneathARhythmIsNamedBesideIt() {
        assertThat(findings((tenant, second) -> (second / 30 % 2 + 1) * (tenant == 2 && second >= 300 ? 14 : 7)))
                .extracting(finding -> finding.summary().toString())
                .satisfiesExactly(
                        whole -> assertThat(whole).contains("every minute"),
                        part -> assertThat(part).contains("under \"t2#\" rises by a factor of 2,"));
    }

    @Test
    void aTenantThatPeaksBetweenTheOthersIsNamedBesideThem() {
        assertThat(findings((tenant, second) -> ((second / 30 + (tenant == 2 ? 1 : 0)) % 2 + 1) * 7))
                .extracting(finding -> finding.summary().toString())
                .hasSize(2)
                .last(STRING)
                .contains("under \"t2#\" swings");
    }

    @Test
    void keysThatDimWhileCallersWaitOnAHotRowGetNoNote() {
        Advice advice = Logs.diagnose(
                30_000, i -> Logs.read(20L * i, i > 20_000 && i % 5 < 3 ? "t2#hot" : key(any(i, TENANTS), -i)));

        assertThat(advice.findings()).extracting(Finding::kind).containsExactly(Kind.HOT_ROW);
    }

    /** A tenth to two fifths of the keys get 2.1 to 2.4 times their load, or as much less, for a seventh to two fifths of the log. */
    @Test
    void anyFaintBlockIsTheOnlyFinding() {
        Seeds.tryTables("have their faint block as the only finding", random -> {
            List<String> keys = Seeds.keys(6_000, random);
            int rows = random.nextInt(600, 2_400);
            int from = random.nextInt(keys.size() - rows);
            long millis = 1_000L * SECONDS;
            long length = random.nextLong(millis / 7, 2 * millis / 5);
            long start = random.nextLong(millis - length);
            double factor = Math.pow(random.nextDouble(2.1, 2.4), random.nextBoolean() ? 1 : -1);
            try (AccessIndex index =
                    TestLog.index(sink -> random.longs(120_000, 0, millis).forEach(time -> {
                        int row = random.nextInt(keys.size());
                        boolean inside = row >= from && row < from + rows && time >= start && time < start + length;
                        if (random.nextDouble(2.4) < (inside ? factor : 1)) {
                            sink.accept(Logs.read(time, keys.get(row)));
                        }
                    }))) {
                List<Finding> found = Advisor.diagnose(index, 10, Progress.NONE).findings();
                Region planted = Seeds.region(index, keys, from, rows, start, length);
                return found.size() == 1 && Seeds.isAt(planted, found.get(0).extent(), index)
                        ? Optional.empty()
                        : Optional.of(factor + " times on " + planted + ": "
                                + found.stream().map(Finding::summary).toList());
            }
        });
    }

    private static List<Finding> ofOneTenant(IntToDoubleFunction rate) {
        return findings((tenant, second) -> tenant == 2 ? rate.applyAsDouble(second) : USUAL_RATE);
    }

    private static List<Finding> findings(ToDoubleBiFunction<Integer, Integer> rateOfTenantAtSecond) {
        try (AccessIndex index = TestLog.index(sink -> {
            int accesses = 0;
            for (int second = 0; second < SECONDS; second++) {
                for (int tenant = 0; tenant < TENANTS; tenant++) {
                    for (int left = (int) rateOfTenantAtSecond.applyAsDouble(tenant, second); left > 0; left--) {
                        sink.accept(Logs.read(1_000L * second + any(-accesses, 1_000), key(tenant, accesses++)));
                    }
                }
            }
        })) {
            return Advisor.diagnose(index, 10, Progress.NONE).findings();
        }
    }

    private static String key(int tenant, int access) {
        return "t" + tenant + "#" + hex(mix(any(access, ROWS)), 8);
    }
}
