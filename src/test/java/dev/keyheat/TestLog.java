package dev.keyheat;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import java.time.Instant;
import java.util.function.Consumer;

/** Builds small logs in code. */
public final class TestLog {
    /** 2025-01-15T10:00:00Z. */
    public static final long START = Instant.parse("2025-01-15T10:00:00Z").toEpochMilli();

    private TestLog() {}

    /** Indexes whatever the body feeds to its sink. */
    public static AccessIndex index(Consumer<AccessSink> body) {
        return AccessIndex.of(
                (sinks, progress) -> {
                    body.accept(sinks.get());
                    return LogInfo.of("test.csv", "csv");
                },
                Progress.NONE);
    }

    /** An access some milliseconds after {@link #START}, to a key in which {@code \xHH} stands for a byte. */
    public static Access access(long millis, Operation operation, String key) {
        return new Access().start(START + millis, operation).key(RowKey.ofEscaped(key));
    }
}
