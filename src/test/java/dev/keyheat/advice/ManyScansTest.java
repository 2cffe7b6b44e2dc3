package dev.keyheat.advice;

import static dev.keyheat.TestLog.access;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.Scan;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManyScansTest {
    private static final int NODES = 50;

    @Test
    void aSaltIsNotReplayedBesideAGoodFixWhereItsScansWouldMakeTheLogLarge() {
        assertThat(templatesWith(10))
                .hasSize(2)
                .startsWith("{2}#{1}")
                .last()
                .asString()
                .contains("salt");
        assertThat(templatesWith(20_000)).containsExactly("{2}#{1}");
    }

    @Test
    void aTailThatScansOutweighIsNotCalledBrief() {
        Random random = new Random(1);
        try (AccessIndex index = TestLog.index(sink -> {
            for (int at = 0; at < 30_000; at++) {
                sink.accept(
                        at % 3 == 0
                                ? access(at, Operation.SCAN, String.valueOf(TestLog.START))
                                        .scan(new Scan(null, Access.UNKNOWN, Access.UNKNOWN, ""))
                                : access(
                                        at,
                                        Operation.WRITE,
                                        TestLog.START + at + "#device_" + (1_000 + random.nextInt(2_000))));
            }
        })) {
            assertThat(Advisor.advise(index, 10, Progress.NONE).findings())
                    .filteredOn(finding -> finding.kind() == Kind.CEILING)
                    .anySatisfy(finding ->
                            assertThat(finding.summary().toString()).contains("scans and large rows elsewhere"));
        }
    }

    private static List<String> templatesWith(int scans) {
        Random random = new Random(1);
        try (AccessIndex index = TestLog.index(sink -> {
            for (int at = 0; at < 30_000; at++) {
                sink.accept(
                        access(at, Operation.WRITE, TestLog.START + at + "#device_" + (1_000 + random.nextInt(2_000)))
                                .count(100_000));
            }
            random.ints(scans, 20_000, 30_000)
                    .forEach(at -> sink.accept(access(at, Operation.SCAN, String.valueOf(TestLog.START))
                            .scan(new Scan(null, Access.UNKNOWN, Access.UNKNOWN, ""))));
        })) {
            return Advisor.advise(index, NODES, Progress.NONE).findings().get(0).fixes().stream()
                    .flatMap(fix -> Stream.ofNullable(fix.trial()))
                    .map(trial -> trial.template().toString())
                    .toList();
        }
    }
}
