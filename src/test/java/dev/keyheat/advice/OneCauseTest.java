package dev.keyheat.advice;

import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.second;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Store;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One cause is one finding, though it draws many blocks, or slows many periods of a store that splits late. */
class OneCauseTest {
    private static final int ACCESSES = 60_000;
    private static final long HOUR = 3_600_000;

    @Test
    void theCurrentHourOfABusyMetricIsItsTailAndThoseOfTheOthersShareANote() {
        List<Finding> findings = findings(Store.HBASE, byMetricHourAndHost());

        assertThat(findings).extracting(Finding::kind).containsExactly(Kind.HOT_PREFIX, Kind.CEILING);
        assertThat(findings.get(0).summary().toString())
                .contains(Math.round(100 * findings.get(0).impact().share()) + "% of the load");
        assertThat(findings.get(1).summary().toString()).contains("which draws a staircase. That one is the brightest");
    }

    @Test
    void whereSplitsKeepUpTheBusyMetricsAreNoHotRanges() {
        assertThat(findings(Store.BIGTABLE, byMetricHourAndHost()))
                .extracting(Finding::kind)
                .contains(Kind.CEILING)
                .doesNotContain(Kind.HOT_RANGE);
    }

    @ParameterizedTest
    @CsvSource({"3600000, ''", "86400000, d"})
    void hoursOrDaysSince1970DrawAStaircaseBehindEachOfManyTenants(long unit, String label) {
        SplittableRandom random = new SplittableRandom(1);

        assertThat(findings(Store.BIGTABLE, i -> {
                    long time = 3 * unit * i / ACCESSES;
                    int tenant = (int) Math.pow(300, Math.pow(random.nextDouble(), 0.7));
                    return write(
                            time,
                            "t" + padded(tenant, 3) + ":" + label + (TestLog.START + time) / unit + ":m"
                                    + padded(random.nextInt(200), 3));
                }))
                .singleElement()
                .extracting(finding -> finding.summary().toString(), STRING)
                .contains("a time that changes every " + (unit == HOUR ? "hour" : "day") + ", which draws a staircase");
    }

    @Test
    void theSlowPeriodsBehindARushAreNoSecondHotspot() {
        SplittableRandom random = new SplittableRandom(1);

        assertThat(findings(Store.S3, i -> {
                    long due = 4 * HOUR * i / ACCESSES;
                    boolean held = i % 3 == 1 && due / HOUR == 1;
                    return write(
                            held ? 2 * HOUR + (due - HOUR) / 6 : due,
                            "r" + i % 3 + "/" + padded(random.nextInt(2_000), 4));
                }))
                .extracting(Finding::kind)
                .containsExactly(Kind.HOT_RANGE, Kind.QUIET_RANGE);
    }

    private static IntFunction<Access> byMetricHourAndHost() {
        SplittableRandom random = new SplittableRandom(1);
        return i -> {
            long time = 3 * HOUR * i / ACCESSES;
            int metric = (int) Math.pow(41, Math.pow(random.nextDouble(), 1.6));
            return write(
                    time,
                    "m" + padded(metric, 2) + "#" + second(time).substring(0, 13) + "#h"
                            + padded(random.nextInt(800), 3));
        };
    }

    private static List<Finding> findings(Store store, IntFunction<Access> access) {
        try (AccessIndex index = Logs.on(store, ACCESSES, access)) {
            return Advisor.diagnose(index, 10, Progress.NONE).findings();
        }
    }
}
