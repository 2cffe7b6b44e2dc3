package dev.keyheat.access.internal.time;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a length of time such as {@code 500ms}, {@code 1.5s}, {@code 4m}, {@code 5 min}, {@code 6h} or {@code 2d}. */
public final class LengthSpelling {
    private static final Pattern LENGTH = Pattern.compile("(\\d+(?:\\.\\d+)?) ?([a-z]+|%)");
    private static final Map<String, Long> UNITS =
            Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L, "d", Dates.DAY);

    private LengthSpelling() {}

    /** The exact number of milliseconds, for the caller to round and to bound. */
    public static Optional<BigDecimal> millis(String text) {
        return parts(text)
                .flatMap(parts -> Optional.ofNullable(UNITS.get(parts.group(2)))
                        .map(unit -> new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit))));
    }

    /** As {@link #millis(String)}, where the length may also be a part of a whole, such as {@code 50%}. */
    public static Optional<BigDecimal> millis(String text, long wholeMillis) {
        return millis(text)
                .or(() -> parts(text)
                        .filter(parts -> parts.group(2).equals("%"))
                        .map(parts -> new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(wholeMillis, 2))));
    }

    private static Optional<Matcher> parts(String text) {
        return Optional.of(LENGTH.matcher(text.strip().toLowerCase(Locale.ROOT)))
                .filter(Matcher::matches);
    }
}
