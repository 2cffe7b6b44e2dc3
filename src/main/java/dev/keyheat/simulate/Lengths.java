package dev.keyheat.simulate;

import dev.keyheat.access.JsonField;
import dev.keyheat.access.internal.time.LengthSpelling;
import java.math.BigDecimal;
import java.util.OptionalLong;

/** Lengths of time as a scenario spells them: {@code 500ms}, {@code 5s}, {@code 4m}, {@code 6h}, {@code 2d}. */
public final class Lengths {
    public static final String EXAMPLES = "500ms, 5s, 4m, 6h or 2d";

    private static final long DAY = 86_400_000;
    private static final long LONGEST = 3_650 * DAY;
    private static final String[] UNITS = {"d", "h", "m", "s", "ms"};
    private static final long[] MILLIS = {DAY, 3_600_000, 60_000, 1_000, 1};

    private Lengths() {}

    /** Milliseconds, if the text is a length from one millisecond to ten years. */
    public static OptionalLong parse(String text) {
        long millis = text.contains("%") ? -1 : millis(text, 0);
        return millis > 0 ? OptionalLong.of(millis) : OptionalLong.empty();
    }

    /** In the largest unit that divides it. */
    public static String format(long millis) {
        int unit = 0;
        while (millis % MILLIS[unit] != 0) {
            unit++;
        }
        return millis / MILLIS[unit] + UNITS[unit];
    }

    static long duration(JsonField field) {
        OptionalLong millis = parse(field.node().asText());
        field.require(millis.isPresent(), "a length of time such as " + EXAMPLES + ", and ten years at most");
        return millis.orElseThrow();
    }

    /** A length of at least a millisecond, which may be a percentage of the scenario's duration. */
    static long length(JsonField field, long duration) {
        long millis = moment(field, duration);
        field.require(millis > 0, "at least 1ms");
        return millis;
    }

    /** A time since the start, which may be a percentage of the scenario's duration. */
    static long moment(JsonField field, long duration) {
        long millis = millis(field.node().asText(), duration);
        field.require(millis >= 0, "a length of time such as " + EXAMPLES + ", or a part of the duration such as 50%");
        return millis;
    }

    private static long millis(String text, long duration) {
        return LengthSpelling.millis(text, duration)
                .map(BigDecimal::doubleValue)
                .filter(millis -> millis <= LONGEST)
                .map(Math::round)
                .orElse(-1L);
    }
}
