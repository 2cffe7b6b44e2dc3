package dev.keyheat.ui;

import dev.keyheat.TestLog;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.BiFunction;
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

    /** For 30 seconds, one write every 2.5 ms, to the key that a function gives for its number and its time. */
    public static AccessSource writes(BiFunction<Integer, Long, String> key) {
        return of(sink -> {
            for (int write = 0; write < 12_000; write++) {
                long millis = write * 5L / 2;
                sink.accept(TestLog.access(millis, Operation.WRITE, key.apply(write, TestLog.START + millis)));
            }
        });
    }

    /** Healthy {@code member#<id>} keys, beside the tails of {@code ticket#<counter>} and {@code ping#<time>#<id>}. */
    public static AccessSource threeRowTypes() {
        return writes((write, time) -> switch (write % 10) {
            case 0, 1, 2 -> "ping#" + time + "#gate" + (100 + write * 7 % 293);
            case 3, 4, 5 -> "ticket#" + (5_000_000 + write / 10 * 3 + write % 10);
            default -> "member#" + Integer.toHexString((write * 31 % 997) * 0x9E3779B1 | Integer.MIN_VALUE);
        });
    }

    /** The time in milliseconds as eight bytes, and then a meter's name. */
    public static AccessSource binaryTimeFirst() {
        HexFormat escapes = HexFormat.of().withPrefix("\\x");
        return writes((write, time) -> escapes.formatHex(
                        ByteBuffer.allocate(Long.BYTES).putLong(time).array()) + "meter" + (100 + write * 7 % 400));
    }

    /** For 30 seconds, 400 sensors each write once a second, under {@code time#sensor}. */
    public static AccessSource timeFirst() {
        return writes((write, time) -> time + "#sensor" + (100 + write * 7 % 400));
    }
}
