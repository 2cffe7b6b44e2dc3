package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Logs.advise;
import static dev.keyheat.advice.Logs.diagnose;
import static dev.keyheat.advice.Logs.with;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scans that each keep to one entity or one bucket. */
class EntityScansTest {
    private static final int ACCESSES = 20_000;

    private static Access scan(long millis, String prefix, long returned, String filter) {
        return TestLog.access(millis, Operation.SCAN, prefix)
                .scan(new Scan(RowKey.of(prefix).prefixEnd(), Access.UNKNOWN, returned, filter));
    }

    private static Access reading(long millis, int device) {
        return write(millis, Logs.vehicle(device) + "#" + (TestLog.START + millis));
    }

    @Test
    void aFilteredColumnGoesBehindTheIdThatTheScansKeepTo() {
        Advice advice = advise(
                ACCESSES,
                i -> i > ACCESSES / 2 && i % 40 == 0
                        ? scan(i, Logs.vehicle(any(i, 80)) + "#", 8, "kind=k" + (char) ('a' + any(-i, 20)))
                        : with(reading(i, any(i, 80)), "kind", "k" + (char) ('a' + any(-i, 20))));
        assertThat(advice.recommendation().trial().template()).hasToString("{1}#{kind}#{2}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"row_key_regex=.*#ID$", "rowKeyRegex(\"^\\d+#ID\")", "vehicle = 'ID'", "key LIKE '%#ID'"})
    void aKeyThatLeadsWithWhatTheFiltersAskForCuresTheTailAndTheScans(String filter) {
        Advice advice = advise(
                ACCESSES,
                i -> i > 5_000 && i % 200 == 0
                        ? TestLog.access(i, Operation.SCAN, Long.toString(TestLog.START + i - 3_000))
                                .scan(new Scan(
                                        RowKey.of(Long.toString(TestLog.START + i)),
                                        Access.UNKNOWN,
                                        15,
                                        filter.replace("ID", Logs.vehicle(any(-i, 200)))))
                        : write(i, (TestLog.START + i) + "#" + Logs.vehicle(any(i, 200))));

        Trial trial = advice.recommendation().trial();
        assertThat(trial.template()).hasToString("{2}#{1}");
        assertThat(trial.readCost(Query.LOGGED_SCANS).after().requests()).isEqualTo(1);
        assertThat(trial.readCost(Query.LOGGED_SCANS).after().rowsCrossed()).isBetween(12.0, 18.0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "TIME#METRIC; row_key_regex=.*#mb$; 10; Move segment 3 forward in the key",
                "METRIC#TIME; row_key_regex=.*#mb#.*; 10; Put the condition into the scan's range",
                "TIME; timestamp_range=1736935200000..; 10; Put the condition into the scan's range",
                "TIME; row_key_regex; 10; Move what the pattern matches forward in the key",
                "TIME; ''; 1; Ask for the newest row alone",
                "TIME; value_regex; 10; Promote the field that the scans look for"
            })
    void theFixOfAWideScanFollowsFromWhatItAsksFor(String rest, String filter, int returned, String fix) {
        Advice advice = advise(
                ACCESSES / 2,
                i -> i > ACCESSES / 4 && i % 100 == 0
                        ? scan(i, Logs.vehicle(any(i, 50)) + "#", returned, filter)
                        : write(
                                i,
                                Logs.vehicle(any(i, 50)) + "#"
                                        + rest.replace("METRIC", "m" + (char) ('a' + any(-i, 12)))
                                                .replace("TIME", Long.toString(TestLog.START + i))));

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.WIDE_SCAN)
                .flatMap(Finding::fixes)
                .extracting(Fix::title)
                .containsExactly(fix);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "model=B AND site=s7; {1}_{site}_{model}_{2}; 1",
                "site IN (s7, s9); {1}_{site}_{2}; 2",
                "site=s7 AND price>50.5; {1}_{site}_{2}; 1"
            })
    void theKeyTakesAllThatAQueryFixesAndAnswersItInARequestForEachValue(String filter, String template, int requests) {
        Trial trial = adviseOnSites(filter).recommendation().trial();

        assertThat(trial.template()).hasToString(template);
        assertThat(trial.readCost(Query.LOGGED_SCANS).after().requests()).isEqualTo(requests);
    }

    @ParameterizedTest
    @CsvSource({
        "site=:site, Promote site into the key, do not show such values",
        "state=done, 'Keep a second table, keyed by state', changes during a row's life",
        "stage=pending, 'Keep a second table, keyed by stage', changes during a row's life"
    })
    void aFilterWithNoValuesOrOnAStateGetsItsFixInWords(String filter, String title, String reason) {
        assertThat(adviseOnSites(filter).findings())
                .filteredOn(finding -> finding.kind() == Kind.WIDE_SCAN)
                .flatMap(Finding::fixes)
                .singleElement()
                .satisfies(fix -> {
                    assertThat(fix.title()).isEqualTo(title);
                    assertThat(fix.reason().toString()).contains(reason);
                });
    }

    /** Each vehicle has one row, a site, a model and a stage, and a state and a price that change. */
    private static Advice adviseOnSites(String filter) {
        return advise(ACCESSES / 2, i -> {
            if (i > ACCESSES / 4 && i % 200 == 0) {
                return scan(i, "vehicle", 5, filter);
            }
            int vehicle = any(i, 1_500);
            Access access = with(
                    with(write(i, Logs.vehicle(vehicle)), "site", "s" + vehicle % 40),
                    "model",
                    vehicle / 40 % 2 == 0 ? "A" : "B");
            with(access, "stage", vehicle % 30 == 0 ? "pending" : "sold");
            return with(with(access, "state", any(-i, 2) == 0 ? "open" : "done"), "price", any(i, 99) + ".5");
        });
    }

    @ParameterizedTest
    @CsvSource({"product=p7, 4, product", "price>90.5, 0, price"})
    void aSecondQueryOrAMeasurementGetsASecondTable(String filter, int scansOfAnEntity, String column) {
        Advice advice = advise(ACCESSES / 2, i -> {
            if (i > ACCESSES / 4 && i % 200 <= scansOfAnEntity) {
                return i % 200 == 0
                        ? scan(i, "vehicle", 50, filter)
                        : scan(i, Logs.vehicle(any(i, 500)) + "#", Access.UNKNOWN, "");
            }
            return with(with(reading(i, any(i, 500)), "product", "p" + any(-i, 100)), "price", any(i, 99) + ".5");
        });

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.WIDE_SCAN)
                .flatMap(Finding::fixes)
                .extracting(Fix::title)
                .containsExactly("Keep a second table, keyed by " + column);
    }

    @Test
    void aTailThatScansComeToOutweighHasNotEndedAndSharesTheirFix() {
        Advice advice = advise(
                2 * ACCESSES,
                i -> i > ACCESSES / 2 && i % 70 == 0
                        ? scan(10L * i, "1", 60, "customer=c" + any(i, 400))
                        : with(write(10L * i, Long.toString(TestLog.START + 10L * i)), "customer", "c" + any(-i, 400)));

        assertThat(advice.findings().get(0).summary().toString())
                .startsWith("Keys start with the time")
                .doesNotContain("ends at");
        assertThat(advice.recommendation().trial().template()).hasToString("{customer}#{key}");
    }

    @Test
    void theScansOfASweepAreNoLargeRows() {
        int devices = 3_000;
        Advice advice = diagnose(
                2 * ACCESSES + devices,
                i -> i < devices
                        ? scan(300_000 + 25L * i, Logs.vehicle(i) + "#", Access.UNKNOWN, "")
                                .bytes(4_000)
                        : reading(any(i, 600_000), any(-i, devices)).bytes(200 + i % 700));
        assertThat(advice.findings()).extracting(Finding::kind).containsExactly(Kind.SWEEP);
    }

    @Test
    void manyQueriesOfEveryBucketAreNoRhythmOfTheirOwn() {
        int buckets = 100;
        int scans = 120 * buckets;
        Advice advice = diagnose(3 * ACCESSES + scans, i -> {
            long time = i < scans ? 15_000L * (i / buckets) + any(i, 100) : any(i, 1_800_000);
            String bucket = Logs.padded(i < scans ? i % buckets : any(-i, buckets), 2) + "#";
            return i < scans
                    ? TestLog.access(time, Operation.SCAN, bucket + (TestLog.START + time / 15_000 * 15_000 - 15_000))
                            .scan(new Scan(RowKey.of(bucket).prefixEnd(), Access.UNKNOWN, Access.UNKNOWN, ""))
                    : write(time, bucket + (TestLog.START + time) + "#" + Logs.vehicle(any(i + 1, 900)));
        });
        assertThat(advice.findings()).extracting(Finding::kind).containsExactly(Kind.OVER_SALTED);
    }
}
