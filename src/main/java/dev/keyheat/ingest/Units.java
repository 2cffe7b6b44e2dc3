package dev.keyheat.ingest;

import dev.keyheat.access.Role;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Units of time as logs spell them, in cells and at the end of column names. */
final class Units {
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");

    private Units() {}

    static Optional<TimeUnit> named(String word) {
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
    static Optional<TimeUnit> ofColumn(String name) {
        String[] words = WORD_BREAK.split(name, 0);
        Optional<TimeUnit> last = words.length == 0 ? Optional.empty() : named(words[words.length - 1]);
        return last.or(() -> named(Role.spelling(name).replaceFirst("^(latency|duration|timestamp|time)", "")));
    }
}
