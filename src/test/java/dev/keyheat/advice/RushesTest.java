package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.with;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.keyheat.TestLog;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the advice makes of a sudden load, from what comes before it and from how it ends. */
class RushesTest {
    private static final int CALM = 24_000;
    private static final long MINUTE = 60_000;
    private static final long LENGTH = 120 * MINUTE;
    private static final int TENANTS = 8;
    private static final int ROWS_A_TENANT = 500;
    private static final TimeRange OUTAGE = new TimeRange(40 * MINUTE, 70 * MINUTE);

    /** The tenant misses about 750 accesses in the outage. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false |  750 | these rows are quiet, and makes up for what was missed | Send the backlog more slowly
            true  |  750 | requests for these rows fail, and makes up for         | Send the backlog more slowly
            false | 2000 | these rows are quiet, so their clients may all be      | Spread out the clients' return
            """)
    void aRushThatEndsAnOutageIsPutDownToIt(boolean failing, int rushed, String told, String fix) {
        List<Finding> findings = findings(
                (tenant, time) -> failing || tenant != 3 || !OUTAGE.contains(time),
                (tenant, time) -> tenant == 3 && OUTAGE.contains(time),
                rushed);

        assertThat(findings)
                .extracting(Finding::kind)
                .containsExactlyInAnyOrder(Kind.HOT_RANGE, failing ? Kind.FAILING_RANGE : Kind.QUIET_RANGE);
        Finding rush = ofKind(findings, Kind.HOT_RANGE);
        assertThat(rush.summary().toString())
                .containsPattern("It follows about (29|30|31) min")
                .contains(told);
        assertThat(rush.fixes().get(0).title()).isEqualTo(fix);
    }

    @Test
    void aRushThatIsMostlyFailuresIsToldToBackOff() {
        Advice advice = Logs.advise(16_000, i -> {
            boolean retry = i > 6_000 && i < 11_000 && i % 3 == 0;
            String key = Encodings.hex(Encodings.mix(Encodings.any(i, retry ? 250 : 4_000)), 8);
            return Logs.with(Logs.write(30L * i, retry ? "77" + key : key), "status", retry ? "UNAVAILABLE" : "OK")
                    .status("status", retry);
        });

        assertThat(advice.findings().get(0).kind()).isEqualTo(Kind.HOT_RANGE);
        assertThat(advice.findings().get(0).fixes().get(0).title()).isEqualTo("Retry with backoff");
    }

    @Test
    void aRushAfterAnOrdinaryTimeOrASlowFadeFollowsNoOutage() {
        for (double fade : new double[] {0, 1}) {
            List<Finding> findings = findings(
                    (tenant, time) -> tenant != 3
                            || !OUTAGE.contains(time)
                            || any(time, (int) OUTAGE.length()) >= fade * (double) (time - OUTAGE.start()),
                    (tenant, time) -> false,
                    1_500);

            assertThat(ofKind(findings, Kind.HOT_RANGE).summary().toString()).doesNotContain("It follows");
        }
    }

    @Test
    void readsThatJumpAndThenFadeLookLikeAColdCache() {
        SplittableRandom random = new SplittableRandom(1);
        long start = 61 * MINUTE + 30_000;

        Finding burst = ofKind(
                Logs.diagnose(
                                CALM + CALM / 2,
                                i -> read(
                                        i < CALM
                                                ? random.nextLong(LENGTH)
                                                : start + (long) (4 * MINUTE * random.nextExponential()),
                                        key(random.nextInt(TENANTS), random)))
                        .findings(),
                Kind.BURST);

        assertThat(burst.summary().toString()).contains("as when an emptied cache fills again");
        assertThat(burst.extent().time().start() - TestLog.START).isCloseTo(start, within(5_000L));
    }

    @Test
    void aRiseThatIsJustHighEnoughHasItsTrueStartAndItsCaller() {
        SplittableRandom random = new SplittableRandom(1);
        long start = 80 * MINUTE;

        Finding burst = ofKind(
                Logs.diagnose(
                                CALM + CALM * 11 / 20,
                                i -> with(
                                        read(
                                                random.nextLong(i < CALM ? 0 : start, LENGTH),
                                                key(random.nextInt(TENANTS), random)),
                                        "client",
                                        i < CALM ? "web" : "ios"))
                        .findings(),
                Kind.BURST);

        assertThat(burst.summary().toString()).contains("Most of those requests have client \"ios\"");
        assertThat(burst.extent().time().start() - TestLog.START).isCloseTo(start, within(10_000L));
    }

    @ParameterizedTest
    @CsvSource({"READ, only reads are missing", "WRITE, only writes are missing"})
    void aFallInOneOperationAloneSaysSo(Operation falling, String told) {
        SplittableRandom random = new SplittableRandom(1);
        Operation steady = falling == Operation.READ ? Operation.WRITE : Operation.READ;

        assertThat(ofKind(
                                Logs.diagnose(
                                                CALM,
                                                i -> TestLog.access(
                                                        random.nextLong(i % 4 == 0 ? LENGTH : LENGTH / 2),
                                                        i % 4 == 0 ? steady : falling,
                                                        key(random.nextInt(TENANTS), random)))
                                        .findings(),
                                Kind.QUIET_RANGE)
                        .summary()
                        .toString())
                .contains(told);
    }

    @Test
    void rowsThatAreRushedInTwoGroupsAreNotSaidToBeSoThroughout() {
        SplittableRandom random = new SplittableRandom(1);

        assertThat(ofKind(
                                Logs.diagnose(
                                                CALM + CALM / 4,
                                                i -> i < CALM
                                                        ? read(
                                                                random.nextLong(LENGTH),
                                                                key(random.nextInt(TENANTS), random))
                                                        : read(
                                                                (30 + i % 2 * 60) * MINUTE
                                                                        + random.nextLong(2 * MINUTE),
                                                                "t" + random.nextInt(TENANTS) + "/"
                                                                        + (100 + i % 2 * 200)))
                                        .findings(),
                                Kind.HOT_ROW)
                        .summary()
                        .toString())
                .contains("twice");
    }

    @Test
    void briefPeaksOnOnePrefixAreNamedAndPutDownToATimer() {
        SplittableRandom random = new SplittableRandom(1);

        assertThat(Logs.diagnose(
                                CALM + CALM / 2,
                                i -> i < CALM
                                        ? read(random.nextLong(LENGTH), key(random.nextInt(TENANTS), random))
                                        : write(
                                                random.nextLong(12) * 10 * MINUTE + random.nextLong(20_000),
                                                "quota/" + padded(random.nextInt(1_000), 3)))
                        .findings())
                .filteredOn(finding -> finding.kind() == Kind.PERIODIC)
                .singleElement()
                .extracting(finding -> finding.summary().toString(), STRING)
                .contains("every 10 min. The peaks are mostly on the 1,000 rows under \"quota/\".", "usually a timer");
    }

    /** An even load, of which some is logged and some of that fails, and a rush of writes on one tenant as the outage ends. */
    private static List<Finding> findings(
            BiPredicate<Integer, Long> logged, BiPredicate<Integer, Long> fails, int rush) {
        SplittableRandom random = new SplittableRandom(1);
        try (AccessIndex index = TestLog.index(sink -> {
            for (int i = 0; i < CALM + rush; i++) {
                int tenant = i < CALM ? random.nextInt(TENANTS) : 3;
                long time = i < CALM ? random.nextLong(LENGTH) : OUTAGE.end() + random.nextLong(2 * MINUTE);
                boolean failed = fails.test(tenant, time);
                if (logged.test(tenant, time)) {
                    sink.accept(with(write(time, key(tenant, random)), "status", failed ? "UNAVAILABLE" : "OK")
                            .status("status", failed));
                }
            }
        })) {
            return Advisor.advise(index, 10, Progress.NONE).findings();
        }
    }

    private static Finding ofKind(List<Finding> findings, Kind kind) {
        return findings.stream()
                .filter(finding -> finding.kind() == kind)
                .findFirst()
                .orElseThrow();
    }

    private static String key(int tenant, SplittableRandom random) {
        return "t" + tenant + "/" + padded(random.nextInt(ROWS_A_TENANT), 3);
    }
}
