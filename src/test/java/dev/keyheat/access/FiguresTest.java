package dev.keyheat.access;

import static dev.keyheat.TestLog.START;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneId;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class FiguresTest {
    @Test
    void wholeNumbersHaveACommaBeforeEachThreeDigits() {
        for (int shift = 0; shift < Long.SIZE; shift++) {
            for (long number : new long[] {Long.MAX_VALUE >> shift, Long.MIN_VALUE >> shift}) {
                assertThat(Figures.whole(number)).isEqualTo(String.format(Locale.ROOT, "%,d", number));
            }
        }
    }

    @Test
    void numbersKeepThreeDigits() {
        assertThat(Figures.compact(807)).isEqualTo("807");
        assertThat(Figures.compact(12_549)).isEqualTo("12.5k");
        assertThat(Figures.compact(999_700)).isEqualTo("1M");
        assertThat(Figures.rate(0.0335)).isEqualTo("2.01/min");
        assertThat(Figures.ratio(84.4)).isEqualTo("84");
        assertThat(Figures.percent(0.00468)).isEqualTo("0.47%");
        assertThat(Figures.ratio(1_182.4)).isEqualTo("1,182");
        assertThat(Figures.ratio(4_850_554)).isEqualTo("4.9 million");
        assertThat(Figures.bytes(1_500)).isEqualTo("1.5 kB");
        assertThat(Figures.duration(90_000)).isEqualTo("1 min 30 s");
        assertThat(Figures.duration(3_599_800)).isEqualTo("1 h");
        assertThat(Figures.duration(182 * 86_400_000.0)).isEqualTo("182 d");
        assertThat(Figures.duration(5 * 365 * 86_400_000.0)).isEqualTo("5 y");
    }

    @Test
    void aShareIsNeverRoundedToNoneOrAll() {
        assertThat(Figures.percent(0.0807)).isEqualTo("8.07%");
        assertThat(Figures.percent(1e-7)).isEqualTo("<0.01%");
        assertThat(Figures.percent(0.99999)).isEqualTo(">99.9%");
        assertThat(Figures.percent(1)).isEqualTo("100%");
    }

    @Test
    void timesFollowTheLogsClock() {
        TimeRange range = new TimeRange(START, START + 61_500);
        assertThat(new TimeText(Clock.WALL, ZoneId.of("Asia/Kolkata")).range(range))
                .isEqualTo("2025-01-15 15:30:00 to 15:31:01.500");
        assertThat(TimeText.utc(Clock.RELATIVE).moment(3_723_000)).isEqualTo("+1:02:03");
        assertThat(TimeText.utc(Clock.RELATIVE).moment(1_565 * 3_600_000L)).isEqualTo("+65 d 05:00:00");
        assertThat(TimeText.utc(Clock.LINE_ORDER).length(500)).isEqualTo("500 accesses");
    }
}
