package dev.keyheat.access.internal.time;

import dev.keyheat.access.Role;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** TimeUnits of time as logs spell them, in cells and at the end of column names. */
public final class TimeUnits {

    private TimeUnits() {}

    public static Optional<TimeUnit> named(String word) {
        return Optional.ofNullable(
                switch (word.toLowerCase(Locale.ROOT)) {
                    case "s", "sec", "secs", "second", "seconds" -> TimeUnit.SECONDS;
                    case "ms", "msec", "millis", "millisec", "milliseconds" -> TimeUnit.MILLISECONDS;
                    case "us", "µs", "μs", "usec", "micros", "microsec", "microseconds" -> TimeUnit.MICROSECONDS;
                    case "ns", "nsec", "nanos", "nanosec", "nanoseconds" -> TimeUnit.NANOSECONDS;
                    default -> null;
                });
    }

    /** The unit in a name such as {@code latency_us}, {@code durationMs} or {@code Time (s)}. */
    public static Optional<TimeUnit> ofColumn(String name) {
        List<String> words = Role.words(name);
        Optional<TimeUnit> last = words.isEmpty() ? Optional.empty() : named(words.get(words.size() - 1));
        return last.or(() -> named(Role.spelling(name).replaceFirst("^(latency|duration|timestamp|time)", "")));
    }
}
