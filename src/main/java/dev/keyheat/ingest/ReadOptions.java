package dev.keyheat.ingest;

import dev.keyheat.access.internal.time.BadTime;
import dev.keyheat.access.internal.time.TimeSpelling;
import dev.keyheat.access.internal.time.TimeUnits;
import dev.keyheat.ingest.internal.bytes.BadLine;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * What the user has said about how to read a log. Whatever is not said is detected. Values are held as they were typed,
 * so the command line, the window and a remembered choice all mean the same by them.
 *
 * @param strict whether a bad line is an error, not a skip
 */
public record ReadOptions(Map<ReadOption, String> values, boolean strict) {
    /** Detect everything, and skip bad lines. */
    public static final ReadOptions DEFAULTS = new ReadOptions(Map.of(), false);

    /** Checks each value, and throws {@link IllegalArgumentException} with a message for the user. */
    public ReadOptions {
        values = Map.copyOf(values);
        values.forEach(ReadOption::check);
    }

    /** These options with one set; an empty value leaves it to detection again. */
    public ReadOptions with(ReadOption option, String value) {
        Map<ReadOption, String> changed = new HashMap<>(values);
        changed.compute(option, (key, old) -> value.isEmpty() ? null : value);
        return new ReadOptions(changed, strict);
    }

    public ReadOptions withStrict(boolean chosen) {
        return new ReadOptions(values, chosen);
    }

    public Optional<String> get(ReadOption option) {
        return Optional.ofNullable(values.get(option));
    }

    /** The zone of times that name none. */
    public ZoneId zone() {
        return get(ReadOption.ZONE).map(ZoneId::of).orElse(ZoneOffset.UTC);
    }

    /**
     * Reads a time that a user typed, in any spelling that a log may use, as milliseconds on the log's clock. Where
     * line order is the clock, {@code #500} is the access of that number.
     *
     * @throws IllegalArgumentException if it is no time
     */
    public long parseTime(String text) {
        if (text.matches("#\\d{1,15}")) {
            return Long.parseLong(text.substring(1));
        }
        TimeUnit unit = get(ReadOption.TIME_UNIT).flatMap(TimeUnits::named).orElse(null);
        TimeSpelling.DateOrder order = get(ReadOption.DATE_ORDER)
                .map(value -> TimeSpelling.DateOrder.valueOf(value.toUpperCase(Locale.ROOT)))
                .orElse(null);
        try {
            return TimeSpelling.parseTyped(text, unit, order, zone()).millis();
        } catch (BadTime e) {
            throw new IllegalArgumentException(
                    BadLine.quote(text.strip()) + " " + e.fault() + ". Write it like 2025-01-15T10:00:00Z.", e);
        }
    }
}
