package dev.keyheat.ingest.internal.parquet.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MomentTextTest {
    @ParameterizedTest
    @ValueSource(ints = {MomentText.MILLIS, MomentText.MICROS, MomentText.NANOS})
    void aTimestampIsSpeltAlikeWhateverCameBefore(int decimals) {
        long perSecond = (long) Math.pow(10, decimals);
        MomentText text = new MomentText(decimals, true);
        TextBuffer out = new TextBuffer(new Allowance());
        LongStream extremes = decimals == MomentText.NANOS
                ? LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE)
                : LongStream.of();

        LongStream.concat(new Random(5).longs(500, -2 * perSecond, 2 * perSecond), extremes)
                .forEach(units -> {
                    out.keep(0);
                    text.addTimestamp(units, out);

                    assertThat(Instant.parse(new String(out.bytes(), 0, out.size(), UTF_8)))
                            .isEqualTo(Instant.ofEpochSecond(
                                    units / perSecond, units % perSecond * (1_000_000_000 / perSecond)));
                });
    }
}
