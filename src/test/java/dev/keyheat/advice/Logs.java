package dev.keyheat.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Store;
import dev.keyheat.index.AccessIndex;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Small logs for the advisor's tests. */
final class Logs {
    private Logs() {}

    /** The function gives null for a number that has no access. */
    static AccessIndex of(int count, IntFunction<Access> access) {
        return TestLog.index(sink -> {
            IntStream.range(0, count).mapToObj(access).filter(Objects::nonNull).forEach(sink::accept);
        });
    }

    static AccessIndex on(Store store, int count, IntFunction<Access> access) {
        return AccessIndex.of(
                (sinks, progress) -> {
                    IntStream.range(0, count).mapToObj(access).forEach(sinks.get()::accept);
                    return LogInfo.of("test.csv", "csv").withStore(store);
                },
                Progress.NONE);
    }

    /** The advice for such a log on ten nodes. Replaying its fixes takes most of the time. */
    static Advice advise(int count, IntFunction<Access> access) {
        try (AccessIndex index = of(count, access)) {
            return Advisor.advise(index, 10, Progress.NONE);
        }
    }

    /** The same without the fixes, for a test that reads none. */
    static Advice diagnose(int count, IntFunction<Access> access) {
        try (AccessIndex index = of(count, access)) {
            return Advisor.diagnose(index, 10, Progress.NONE);
        }
    }

    /** One write a millisecond. */
    static AccessIndex writes(int count, IntFunction<String> key) {
        return of(count, i -> write(i, key.apply(i)));
    }

    static Access write(long millis, String key) {
        return TestLog.access(millis, Operation.WRITE, key);
    }

    static Access read(long millis, String key) {
        return TestLog.access(millis, Operation.READ, key);
    }

    static Access with(Access access, String column, String value) {
        access.columns().add(column, value);
        return access;
    }

    static String padded(long number, int width) {
        String digits = Long.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    static String vehicle(int number) {
        return "vehicle_" + padded(number, 5);
    }

    /** The second of a time, as {@code 2025-01-15-10:00:01}. */
    static String second(long millis) {
        return Instant.ofEpochSecond((TestLog.START + millis) / 1_000)
                .toString()
                .replace('T', '-')
                .replace("Z", "");
    }

    static List<Finding> all(Kind kind, Advice advice) {
        return advice.findings().stream()
                .filter(finding -> finding.kind() == kind)
                .toList();
    }

    static Finding only(Kind kind, Advice advice) {
        assertThat(all(kind, advice)).hasSize(1);
        return all(kind, advice).get(0);
    }

    static List<String> titles(Finding finding) {
        return finding.fixes().stream().map(Fix::title).toList();
    }
}
