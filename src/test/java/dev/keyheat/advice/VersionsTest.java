package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.advise;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Keys that start with a value that gives way to the next now and then, as a version or a day does. */
class VersionsTest {
    private static final int ACCESSES = 30_000;
    private static final int STEP = 20;

    private static String id(int access) {
        return hex(mix(any(access, 2_000)), 12);
    }

    @Test
    void readersOfTheCurrentVersionAreNoJob() {
        Advice advice = advise(
                ACCESSES,
                i -> read((long) STEP * i, "v" + (41 + (i + 700) / 10_400) + "#" + hex(mix(any(i, 20_000)), 12)));
        assertThat(advice.findings()).extracting(Finding::kind).containsExactly(Kind.TIMESTAMP_FIRST);
        assertThat(advice.findings().get(0).summary().toString())
                .contains("\"v41\" gives way to \"v42\"")
                .doesNotContain("ends at");
        assertThat(advice.findings().get(0).fixes())
                .extracting(Fix::title)
                .startsWith("Put segment 2 ahead of the value that changes")
                .endsWith("Bring each new value into use by degrees");
    }

    @Test
    void oneChangeIsNoBulkLoad() {
        Finding change = advise(ACCESSES, i -> write((long) STEP * i, (i < 17_000 ? "v1#" : "v2#") + id(i)))
                .findings()
                .get(0);
        assertThat(change.summary().toString()).contains("changes once in this log");
        assertThat(change.extent().time().start() - TestLog.START).isBetween(17_000L * STEP, 17_010L * STEP);
        assertThat(change.fixes().get(0).title()).isEqualTo("Bring each new value into use by degrees");
    }

    @Test
    void midnightIsNoRelease() {
        long evening = Duration.ofHours(14).toMillis() - 17_000L * STEP;
        Advice advice = advise(
                ACCESSES,
                i -> write(
                        evening + (long) STEP * i,
                        Logs.second(evening + (long) STEP * i).substring(0, 10) + "#" + id(i)));
        assertThat(advice.findings().get(0).fixes().get(0).title()).isEqualTo("Put segment 2 ahead of the time");
    }
}
