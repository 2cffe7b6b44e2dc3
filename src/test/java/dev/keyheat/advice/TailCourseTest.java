package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.TimeRange;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Tails that begin, end or come back within the log. */
class TailCourseTest {
    private static final int ACCESSES = 40_000;
    private static final int MILLIS_EACH = 15;
    private static final int CHANGE = 16_000;

    private static Advice advise(IntFunction<Access> access) {
        return Logs.advise(ACCESSES, access);
    }

    private static Access written(int i, String key) {
        return write((long) i * MILLIS_EACH, key);
    }

    private static long now(int i) {
        return TestLog.START + (long) i * MILLIS_EACH;
    }

    private static String device(int i) {
        return "dev" + hex(mix(any(i, 2_000)), 6);
    }

    private static List<String> titles(Advice advice) {
        return advice.findings().get(0).fixes().stream().map(Fix::title).toList();
    }

    @Test
    void aReleaseThatPutsTheTimeFirstIsUndoneBeforeAnyNewKey() {
        Advice advice = advise(
                i -> written(i, i < CHANGE ? "ev#" + device(i) + "#" + now(i) : "ev#" + now(i) + "#" + device(i)));

        assertThat(titles(advice)).first().isEqualTo("Go back to the earlier keys");
        assertThat(advice.findings().get(0).fixes().get(0).reason().toString()).contains("such as \"ev#dev");
        assertThat(advice.findings().get(1).summary().toString())
                .endsWith("While they are quiet, the load is on the keys of the finding \"Timestamp first\".");
    }

    @Test
    void idsThatBecomeOrderedAreDatedFromTheChange() {
        Advice advice =
                advise(i -> written(i, "order/" + (i < CHANGE ? hex(mix(i), 12) : hex(now(i), 12)) + hex(mix(~i), 8)));

        assertThat(titles(advice)).first().isEqualTo("Go back to the earlier keys");
        assertThat(advice.findings().get(0).extent().time().start()).isCloseTo(now(CHANGE), within(8_000L));
    }

    @Test
    void aKeyThatWasMendedDuringTheLogIsKept() {
        assertThat(titles(advise(i ->
                        written(i, i < CHANGE ? "ev#" + now(i) + "#" + device(i) : "ev#" + device(i) + "#" + now(i)))))
                .first()
                .isEqualTo("Keep the later keys");
    }

    @Test
    void aMigrationThatWritesBothKeysForAWhileIsSeenThrough() {
        Advice advice = advise(i -> {
            int at = i < ACCESSES / 4 ? i : i < 3 * ACCESSES / 4 ? ACCESSES / 8 + i / 2 : i - ACCESSES / 4;
            boolean old = i < ACCESSES / 4 || (i < 3 * ACCESSES / 4 && i % 2 == 0);
            return written(at, old ? "at#" + now(at) + "#" + device(i) : "by#" + device(i) + "#" + now(at));
        });

        assertThat(titles(advice)).containsExactly("Keep the later keys");
        assertThat(advice.recommendation()).isNull();
    }

    @Test
    void aNewTenantDoesNotTakeOverTheOldRowsOfTheOthers() {
        Advice advice = advise(i -> {
            int at = i < ACCESSES / 4 ? i : ACCESSES / 8 + i / 2;
            String tenant = i >= ACCESSES / 4 && i % 2 == 0 ? "org50" : "org" + (10 + any(i, 30));
            return written(at, tenant + "#" + now(at) + "#" + hex(mix(i), 8));
        });

        assertThat(titles(advice)).first().asString().startsWith("Salt");
    }

    @Test
    void aJobThatFillsAMonthInKeyOrderIsASweep() {
        Advice advice = advise(i -> i / (ACCESSES / 4) == 1 && i % 2 == 0
                ? written(i, "stmt#202501#" + hex((i - ACCESSES / 4) * (4L << 40) / ACCESSES + any(i, 1 << 20), 10))
                : written(i, "bal#" + device(i)));

        assertThat(advice.findings().get(0).kind()).isEqualTo(Kind.SWEEP);
        assertThat(advice.findings().get(0).summary().toString()).contains("run it on many ranges at once");
        assertThat(advice.recommendation()).isNull();
    }

    @Test
    void aTailThatAddsLoadReplacesNoKeys() {
        Advice advice = advise(i ->
                i < ACCESSES / 2 ? written(2 * i, "user#" + device(i)) : written(i, "log#" + now(i) + "#" + device(i)));

        assertThat(titles(advice)).first().asString().startsWith("Put segment 3");
    }

    @Test
    void oneDeviceThatFloodsIsLimitedAndTimedByItsOwnAccesses() {
        int start = 10_000;
        int end = 24_000;
        Advice advice =
                advise(i -> written(i, (i >= start && i < end && i % 3 > 0 ? device(7) : device(i)) + "#" + now(i)));

        assertThat(titles(advice)).first().isEqualTo("Limit the rate of this one prefix");
        TimeRange time = advice.findings().get(0).extent().time();
        assertThat(time.start()).isCloseTo(now(start), within(3_000L));
        assertThat(time.end()).isCloseTo(now(end), within(3_000L));
    }

    @Test
    void aScheduledImportComesBackAndHasNotEnded() {
        int runs = 5;
        long apart = 3_600_000;
        Advice advice = advise(i -> {
            int row = i / 2;
            int each = ACCESSES / 2 / runs;
            return i % 2 == 0
                    ? write(row / each * apart + 600_000 + row % each * 75L, "txn#" + (5_000_000 + row))
                    : read(any(i, (int) (runs * apart)), "cust#" + device(i));
        });

        assertThat(advice.headline().toString()).doesNotContain("until");
        assertThat(advice.findings().get(0).summary().toString())
                .containsPattern("It comes 5 times, for about (4 min 5\\d s|5 min) each")
                .doesNotContain("ended");
        assertThat(advice.findings().get(0).fixes().get(0).reason().toString()).contains("as a scheduled import would");
    }

    @Test
    void aBackfillOfOneDeviceAfterAnotherIsLoadedInAnotherOrder() {
        long monthAgo = TestLog.START - 30 * 86_400_000L;
        Advice advice = advise(i -> i < 30_000
                ? write(120_000 + 6L * i, device(i / 2_500) + "#" + (monthAgo + i % 2_500 * 60_000L))
                : written(4 * (i - 30_000), device(i) + "#" + now(4 * (i - 30_000))));

        assertThat(titles(advice)).first().isEqualTo("Load the rows in another order");
    }

    @Test
    void indexesByTimeAndByReversedTimeAreRowTypesOfTheirOwn() {
        Advice advice = advise(i -> written(
                i,
                (i % 2 == 0 ? "by_time#" + now(i) : "feed#" + (9_999_999_999_999L - now(i))) + "#" + hex(mix(i), 12)));

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("hotspot timestamp-first! timestamp-first!");
    }
}
