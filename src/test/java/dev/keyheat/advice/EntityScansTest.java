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
