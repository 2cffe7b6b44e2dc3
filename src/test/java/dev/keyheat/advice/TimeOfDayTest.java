package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keys that hold the day as a hash, and behind it the time of day in digits alone. */
class TimeOfDayTest {
    private static final long DAY = 86_400_000;
    private static final int ACCESSES = 40_000;
    private static final long MILLIS_EACH = 5 * DAY / ACCESSES;

    @ParameterizedTest
    @CsvSource({"HHmmss, UTC", "HHmm, Asia/Kolkata"})
    void theyAreTimeFirstAndTheNewKeyHoldsForTomorrow(String pattern, String zone) {
        Advice advice = Logs.advise(ACCESSES, i -> {
            long at = i * MILLIS_EACH;
            ZonedDateTime time = Instant.ofEpochMilli(TestLog.START + at).atZone(ZoneId.of(zone));
            String host = "web" + padded(any(i, 200), 3);
            return i % 5 == 0
                    ? read(at, "host:" + host + ":cfg")
                    : write(
                            at,
                            hex(mix(time.getDayOfYear()), 8) + ":"
                                    + DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
                                            .format(time) + ":" + host);
        });

        assertThat(advice.findings().get(0).kind()).isEqualTo(Kind.TIMESTAMP_FIRST);
        assertThat(advice.recommendation().trial().template()).hasToString("{when:} {3}:{1..2} {when:host:} {key}");
    }
}
