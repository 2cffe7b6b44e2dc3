package dev.keyheat.schema.internal.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.time.TimeScanner;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** A date or a time of day, written out. One that names no zone counts as UTC. */
public record WrittenDate() implements Encoding {
    /** What a date that stops at its year or month lacks. */
    private static final String FIRST_DAY = "00000101";

    /** It tells no day, though the digits of {@code 20:10:05} would pass for a month. */
    private static final Pattern TIME_ALONE = Pattern.compile("\\d\\d:");

    @Override
    public OptionalLong millis(RowKey value) {
        TimeScanner scanner = new TimeScanner();
        long time = scanner.readDate(value.toBytes(), 0, value.length());
        if (time == TimeScanner.NOT_A_TIME) {
            OptionalLong loose = LooseDates.millis(Span.characters(value));
            if (loose.isPresent()) {
                return loose;
            }
            Optional<String> byDay = LooseDates.digitsByDayOfTheYear(Span.characters(value));
            if (byDay.isPresent()) {
                return CompactDate.byDayOfYear(byDay.get(), "yyyy".length());
            } else if (TIME_ALONE.matcher(Span.characters(value)).lookingAt()) {
                return OptionalLong.empty();
            }
            // Any marks and labels may stand between the numbers, as in year=2025/month=01.
            StringBuilder digits = new StringBuilder();
            Span.characters(value).chars().filter(c -> c >= '0' && c <= '9').forEach(digits::appendCodePoint);
            digits.append(FIRST_DAY, Math.min(digits.length(), FIRST_DAY.length()), FIRST_DAY.length());
            time = scanner.readDate(digits.toString().getBytes(ISO_8859_1), 0, digits.length());
        }
        return time == TimeScanner.NOT_A_TIME ? OptionalLong.empty() : OptionalLong.of(time);
    }

    @Override
    public String describe() {
        return "written date";
    }
}
