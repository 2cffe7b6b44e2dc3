package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logs of a few days, in which people sleep and machines do not. */
class DaysAndTimersTest {
    private static final long HOUR = 3_600_000;
    private static final long DAY = 24 * HOUR;

    /** A moment within some days. The load is lowest three hours into each, and seven times as high twelve hours later. */
    private static long ofAPerson(int i, int days) {
        SplittableRandom random = new SplittableRandom(i);
        while (true) {
            long at = random.nextLong(days * DAY);
            if (1.75 * random.nextDouble() < 1 - 0.75 * Math.cos(2 * Math.PI * (double) (at - 3 * HOUR) / DAY)) {
                return at;
            }
        }
    }

    private static List<String> summaries(Advice advice) {
        return advice.findings().stream().map(one -> one.summary().toString()).toList();
    }

    private static Advice withAJob(LongUnaryOperator timeOfItsWrite) {
        return Logs.diagnose(
                100_000,
                i -> i < 60_000
                        ? read(ofAPerson(i, 2), "u." + hex(mix(any(i, 20_000)), 10))
                        : write(timeOfItsWrite.applyAsLong(i), "rollup.shop" + padded(i % 100, 3)));
    }

    @ParameterizedTest
    @CsvSource({"300000, 15000, 5 min", "120000, 10000, 2 min"})
    void aTimerThatIsTooQuickForThePictureIsNamedWithItsKeys(long cycle, int run, String told) {
        assertThat(summaries(withAJob(i -> cycle * any(i, (int) (2 * DAY / cycle)) + any(-i, run))))
                .anySatisfy(summary ->
                        assertThat(summary).startsWith("Every " + told).contains("under \"rollup.\""));
    }

    @Test
    void aSteadyWriterIsNoTimerAndTwoDaysAreToldAsDays() {
        assertThat(summaries(withAJob(i -> any(i, (int) (2 * DAY)))))
                .noneMatch(summary -> summary.startsWith("Every"))
                .anyMatch(summary -> summary.contains("It fits day and night"));
    }

    @Test
    void rowsThatGoOnAsBeforeWhenAllElseStopsAreNoEvent() {
        Advice advice = Logs.diagnose(
                80_000,
                i -> i % 4 == 0
                        ? write(90L * i, "drv:" + hex(mix(any(i, 7_000)), 8) + ":loc")
                        : write(89L * i, "trip:" + hex(mix(i / 3), 16)));

        assertThat(summaries(advice)).noneMatch(summary -> summary.contains("drv:") && summary.contains("It began"));
    }

    @Test
    void aBackfillOfHalfADayDoesNotHideTheDays() {
        List<String> rows = IntStream.range(0, 12_000)
                .mapToObj(row -> "user#" + hex(mix(row), 8))
                .sorted()
                .toList();
        Advice advice = Logs.diagnose(
                50_000 + rows.size(),
                i -> i < 50_000
                        ? read(ofAPerson(i, 5), rows.get(any(-i, rows.size())))
                        : write(2 * DAY + (i - 50_000) * (DAY / 2 / rows.size()), rows.get(i - 50_000)));

        assertThat(advice.findings()).extracting(Finding::kind).containsExactlyInAnyOrder(Kind.SWEEP, Kind.PERIODIC);
    }
}
