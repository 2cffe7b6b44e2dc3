package dev.keyheat.ingest.internal.time;

import static dev.keyheat.ingest.Logs.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.keyheat.access.Clock;
import dev.keyheat.ingest.AmbiguousLogException;
import dev.keyheat.ingest.Logs;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2025-01-15T13:00:00Z",
                "2025-01-15t13:00:00z",
                "2025-01-15 13:00",
                "2025-01-15 13:00:00 UTC",
                "2025-01-15 13:00:00,000",
                "2025-01-15T18:30:00+05:30",
                "2025-01-15 08:00:00-05",
                "2025-01-15 14:00:00 +0100",
                "2025-01-15-13:00:00",
                "2025-01-15_13-00-00",
                "2025-01-15T14:00+01:00[Europe/Paris]",
                "2025-01-15 14:00:00 Europe/Paris",
                "2025-01-15 13:00:00.0004 +0000 UTC m=+0.01",
                "2025/01/15 01:00:00 PM",
                "2025.1.15 1:00 p.m.",
                "2025年1月15日 13:00",
                "20250115T130000Z",
                "20250115130000",
                "20250115130000000",
                "2025011513",
                "2025. 01. 15. 13:00:00",
                "Wed 15 Jan 13:00:00 UTC 2025",
                "13:00:00 15/01/2025",
                "20250115 13:00:00",
                "15.01.2025 13:00:00",
                "15/01/25 13:00",
                "1/15/2025, 1:00:00\u202FPM",
                "01-15-2025 1pm",
                "15-Jan-2025 13:00",
                "15/Jan/2025:06:00:00 -0700",
                "[15/Jan/2025:13:00:00 +0000]",
                "Wed, 15 Jan 2025 13:00:00 GMT",
                "January 15th, 2025 at 1:00 PM",
                "Jan 15, 2025 @ 13:00:00.000",
                "Wed Jan 15 05:00:00 PST 2025",
                "Wed Jan 15 13:00:00 2025",
                "Wed Jan 15 2025 14:00:00 GMT+0100 (Central European Time)",
                "1736946000",
                "1736946000.0004",
                "1736946000000",
                "1736946000000999",
                "1736946000000999999",
                "1.736946E+12",
                "1,736,946,000",
                "45672.541666666664"
            })
    void everyCommonSpellingIsRead(String time) {
        Logs.Result log = read("time\tkey\n" + time + "\ta\n");
        assertThat(log.times()).containsExactly("2025-01-15T13:00:00Z");
        assertThat(log.info().clock()).isEqualTo(Clock.WALL);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2025-02-30T00:00:00Z",
                "2025-01-15T25:00:00Z",
                "2025-01-15T13",
                "2025",
                "13:00:00",
                "Jan 15 13:00:00",
                "2025-01-15 13:00 Mars/Olympus",
                "1e99"
            })
    void whatIsNoTimeIsSkipped(String time) {
        assertThat(read("time,key\n2025-01-15 13:00,a\n2025-01-15 13:01,a\n" + time + ",b\n")
                        .keys())
                .containsOnly("a");
    }

    @Test
    void millisecondsAreKeptInAnySpelling() {
        assertThat(
                        read("time;key\n15.01.2025 13:00:00.250;a\n15.01.2025 13:00:00.007;a\n2025-01-15 13:00:00,5;a\n15.01.2025 1:00:00.04 PM;a\n")
                                .times())
                .containsExactly(
                        "2025-01-15T13:00:00.250Z",
                        "2025-01-15T13:00:00.007Z",
                        "2025-01-15T13:00:00.500Z",
                        "2025-01-15T13:00:00.040Z");
    }

    @Test
    void midnightAndNoonAreRightOnATwelveHourClock() {
        assertThat(read("time,key\n2025/01/15 12:05 AM,a\n2025/01/15 12:05 PM,a\n")
                        .times())
                .containsExactly("2025-01-15T00:05:00Z", "2025-01-15T12:05:00Z");
    }

    @Test
    void theZoneAppliesOnlyToTimesThatNameNone() {
        assertThat(read(
                                "time,key\n2025-01-15 14:00:00,a\n2025-07-15 15:00:00,a\n2025-07-15T13:00:00Z,a\n",
                                ReadOption.ZONE,
                                "Europe/Paris")
                        .times())
                .containsExactly("2025-01-15T13:00:00Z", "2025-07-15T13:00:00Z", "2025-07-15T13:00:00Z");
    }

    @Test
    void dayOrMonthFirstIsAskedOnlyIfNoLineTells() {
        String open = "time,key\n" + "01/02/2025 10:00,a\n".repeat(40_000);
        assertThat(catchThrowableOfType(AmbiguousLogException.class, () -> read(open)))
                .hasMessageContainingAll("01/02/2025", "--date-order: dmy, mdy");
        assertThat(Set.copyOf(read(open, ReadOption.DATE_ORDER, "mdy").times())).containsOnly("2025-01-02T10:00:00Z");
        assertThat(Set.copyOf(read(open + "13/02/2025 10:00,b\n").times()))
                .containsOnly("2025-02-01T10:00:00Z", "2025-02-13T10:00:00Z");
        assertThat(read("time,key\n03/03/2025,a\n").times()).containsExactly("2025-03-03T00:00:00Z");
    }

    @Test
    void relativeTimesTakeTheirUnitFromTheHeaderOrTheUser() {
        Logs.Result assumed = read("time,key\n0,a\n1.5,a\n");
        assertThat(assumed.times()).containsExactly("1970-01-01T00:00:00Z", "1970-01-01T00:00:01.500Z");
        assertThat(assumed.info().clock()).isEqualTo(Clock.RELATIVE);
        assertThat(assumed.warnings()).contains("--time-unit");
        assertThat(read("time_ms,key\n1500,a\n").times()).containsExactly("1970-01-01T00:00:01.500Z");
        assertThat(read("time,key\n1500000,a\n", ReadOption.TIME_UNIT, "us").times())
                .containsExactly("1970-01-01T00:00:01.500Z");
        assertThat(read("time,key\n00:00:01.5,a\n").times()).containsExactly("1970-01-01T00:00:01.500Z");
    }

    @Test
    void typedTimesAreReadLikeALogs() {
        ReadOptions paris = ReadOptions.DEFAULTS.with(ReadOption.ZONE, "Europe/Paris");
        assertThat(List.of("2025-01-15 14:00", "1736946000", "90s", "0:01:30", "#7"))
                .map(paris::parseTime)
                .containsExactly(1_736_946_000_000L, 1_736_946_000_000L, 90_000L, 90_000L, 7L);
        assertThatThrownBy(() -> paris.parseTime("01/02/2025"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("--date-order");
    }

    @Test
    void aShortYearThatMayComeFirstIsPointedOut() {
        String spark = "time,key\n25/01/15 13:00:00,a\n";
        assertThat(read(spark).warnings()).contains("--date-order ymd");
        assertThat(read(spark, ReadOption.DATE_ORDER, "ymd").times()).containsExactly("2025-01-15T13:00:00Z");
        assertThat(read("time,key\n25/01/2015 13:00:00,a\n").warnings()).doesNotContain("--date-order");
    }

    @Test
    void whatASpreadsheetDoesToTimesIsUndoneOrNamed() {
        assertThat(read("time,key\n45672.5,a\n45672.53125,a\n").times())
                .containsExactly("2025-01-15T12:00:00Z", "2025-01-15T12:45:00Z");
        assertThat(read("time,key\n45672.53125,a\n45672.531251,a\n").info().clock())
                .isEqualTo(Clock.RELATIVE);
        assertThat(read("time,key\n1.73695E+12,a\n").warnings()).contains("lost their last digits");
        assertThatThrownBy(() -> read("timestamp,key\n00:01.2,a\n")).hasMessageContaining("has no date or hour");
    }
}
