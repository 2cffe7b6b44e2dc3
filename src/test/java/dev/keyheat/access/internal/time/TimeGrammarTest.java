package dev.keyheat.access.internal.time;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.Clock;
import dev.keyheat.access.TimeText;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeGrammarTest {
    private static final String YEAR = "(?:19|20)\\d\\d";
    private static final String MONTH = "(?:0[1-9]|1[0-2])";
    private static final String TIME =
            "(?:[-T _/:.]?[0-2]\\d(?:[-:/._]?[0-5]\\d(?:[-:/._]?[0-5]\\d(?:[.,]\\d{1,9})?)?)?(?:Z|[-+]\\d\\d:\\d\\d)?)?";

    /** The slow, obvious form of {@link TimeScanner#endOfDate}. */
    private static final Pattern DATE =
            Pattern.compile(YEAR + "([-/._]?)" + MONTH + "\\1(?:0[1-9]|[12]\\d|3[01])" + TIME
                    + "|\\d\\d[-/.]\\d\\d[-/.]" + YEAR + TIME
                    + "|" + YEAR + "-" + MONTH + "(?!\\d)"
                    + "|[0-2]\\d:[0-5]\\d(?::[0-5]\\d(?:\\.\\d{1,9})?)?");

    private static final List<String> TIMES = List.of(
            "2025-01-15T10:20:30.250+01:00",
            "20250115102030",
            "2025/01/15 10:20:30Z",
            "15.01.2025_10-20-30,5",
            "2025-01#x",
            "10:20:30.1234567891");

    @ParameterizedTest
    @ValueSource(longs = {3_723_000, 86_400_000, 5_634_000_250L, 100_000_000_000L})
    void aRelativeTimeCanBeTypedAsItIsShown(long time) {
        String shown = TimeText.utc(Clock.RELATIVE).moment(time);
        assertThat(TimeSpelling.parseTyped(shown, null, null, ZoneOffset.UTC).millis())
                .isEqualTo(time);
    }

    @Test
    void aDateEndsWhereAPlainPatternEndsIt() {
        Random random = new Random(1);
        TimeScanner scanner = new TimeScanner();
        for (int i = 0; i < 50_000; i++) {
            String text = damaged(random);
            int from = random.nextInt(8) == 0 ? random.nextInt(text.length() + 1) : 0;
            Matcher date = DATE.matcher(text).region(from, text.length());
            assertThat(scanner.endOfDate(text.getBytes(US_ASCII), from, text.length()))
                    .as(text)
                    .isEqualTo(date.lookingAt() ? date.end() : from);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2025-01-15",
                "20250115",
                "2025011513",
                "2025_01_15_13-00-01",
                "2025/01/15 13:00",
                "20250115130001250",
                "2025-01-15T14:00:01.5+01:00",
                "20250115T130001Z"
            })
    void aDateMeansTheSameInAKeyAsInALog(String text) {
        assertThat(new TimeScanner().readDate(text.getBytes(US_ASCII), 0, text.length()))
                .isEqualTo(TimeSpelling.parse(text, null, ZoneOffset.UTC).millis());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2025-01-15T10:00Z",
                "2025-01-15t10:00:00.123456789z",
                "2025-01-15T10:00-05:00",
                "2025-01-15T10:00:00+01:00:30",
                "2025-01-15T10:00:00+18:00",
                "2025-01-15T10:00:00+01",
                "2025-01-15T10:00:00.Z"
            })
    void everyIsoTimeWithAnOffsetCanBeTyped(String text) {
        assertThat(typed(text)).isEqualTo(OffsetDateTime.parse(text).toInstant().toEpochMilli());
    }

    @ParameterizedTest
    @CsvSource({
        "2025-01-15T14, 2025-01-15T13:00:00Z",
        "2025-01-15T14Z, 2025-01-15T14:00:00Z",
        "2025-0115 14:00:00+0200, 2025-01-15T12:00:00Z",
        "15 Jan 2025 2pm, 2025-01-15T13:00:00Z",
        "1736946000, 2025-01-15T13:00:00Z"
    })
    void aTypedTimeIsInTheUsersZoneUnlessItNamesOne(String text, Instant meant) {
        assertThat(typed(text)).isEqualTo(meant.toEpochMilli());
    }

    @ParameterizedTest
    @CsvSource({
        "500ms, 500",
        "1.5 S, 1500",
        "4m, 240000",
        "5min, 300000",
        "6h, 21600000",
        "2d, 172800000",
        "12.5%, 25",
        "5, -1",
        "5w, -1",
        "-5s, -1"
    })
    void lengthsAreReadExactly(String text, long millis) {
        assertThat(LengthSpelling.millis(text, 200)
                        .map(BigDecimal::longValueExact)
                        .orElse(-1L))
                .isEqualTo(millis);
    }

    @Test
    void theCalendarAgreesWithTheJdkOnEveryDay() {
        assertThat(LongStream.range(0, Dates.END / Dates.DAY).filter(day -> {
                    LocalDate date = LocalDate.ofEpochDay(day);
                    return Dates.dateOf(day)
                                    != date.getYear() * 10_000 + date.getMonthValue() * 100 + date.getDayOfMonth()
                            || Dates.startOf(date.getYear(), date.getMonthValue(), date.getDayOfMonth())
                                    != day * Dates.DAY;
                }))
                .isEmpty();
    }

    private static long typed(String text) {
        return TimeSpelling.parseTyped(text, null, null, ZoneId.of("Europe/Paris"))
                .millis();
    }

    private static String damaged(Random random) {
        StringBuilder text = new StringBuilder(TIMES.get(random.nextInt(TIMES.size())));
        String marks = "0123569-/._:T Z+,";
        for (int edits = random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(text.length());
            int mark = random.nextInt(marks.length());
            text.replace(at, at + random.nextInt(2), marks.substring(mark, mark + random.nextInt(2)));
        }
        return text.substring(0, random.nextBoolean() ? text.length() : random.nextInt(text.length()));
    }
}
