package dev.keyheat.ui;

import dev.keyheat.TestLog;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import java.util.Locale;
import java.util.function.Consumer;

/** Logs whose figures can be worked out by hand. */
public final class SmallLogs {
    private SmallLogs() {}

    public static AccessSource of(Consumer<AccessSink> body) {
        return (sinks, progress) -> {
            body.accept(sinks.get());
            return LogInfo.of("small.csv.gz", "csv");
        };
    }

    /** Each of the keys from {@code user#000} on is read once a second. */
    public static AccessSource even(int keys, int seconds) {
        return of(sink -> {
            for (int second = 0; second < seconds; second++) {
                for (int key = 0; key < keys; key++) {
                    sink.accept(TestLog.access(
                            1_000L * second, Operation.READ, String.format(Locale.ROOT, "user#%03d", key)));
                }
            }
        });
    }

    /** For 30 seconds, 400 sensors each write once a second, under {@code time#sensor}. */
    public static AccessSource timeFirst() {
        return of(sink -> {
            for (int write = 0; write < 12_000; write++) {
                long millis = write * 5L / 2;
                sink.accept(TestLog.access(
                        millis, Operation.WRITE, (TestLog.START + millis) + "#sensor" + (100 + write * 7 % 400)));
            }
        });
    }
}
