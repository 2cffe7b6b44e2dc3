package dev.keyheat.access.internal.time;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

/** The quick way to read a time gives what the plain one does. */
class IsoTimesTest {
    @Property(seed = "4", tries = 1_000)
    void isoTimesAgreeWithJavaAndWithThePlainParser(
            @ForAll @LongRange(min = -2_000_000_000_000L, max = 9_000_000_000_000L) long millis, @ForAll long seed) {
        Random random = new Random(seed);
        ZoneId zone = ZoneId.of("America/New_York");
        String pattern = List.of(
                        "uuuu-MM-dd'T'HH:mm:ss.SSSXXX",
                        "uuuu-MM-dd HH:mm:ss.SSSSSSxx",
                        "uuuu/MM/dd HH:mm:ss.SSSX",
                        "uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSSXXX")
                .get(random.nextInt(4));
        ZoneOffset offset =
                random.nextBoolean() ? ZoneOffset.UTC : ZoneOffset.ofTotalSeconds(900 * (random.nextInt(97) - 48));
        byte[] bytes = DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
                .format(Instant.ofEpochMilli(millis).atOffset(offset))
                .getBytes(UTF_8);
        IsoTimes iso = new IsoTimes(zone);
        assertThat(iso.parse(bytes, 0, bytes.length)).isEqualTo(millis);

        // The same reader, which remembers the minute, must notice a change in any byte.
        bytes[random.nextInt(bytes.length)] = (byte) "0123459:-+.Z x".charAt(random.nextInt(14));
        int length = bytes.length - random.nextInt(8);
        long quick = iso.parse(bytes, 0, length);
        if (quick != IsoTimes.OTHER) {
            assertThat(quick)
                    .isEqualTo(TimeSpelling.parse(new String(bytes, 0, length, UTF_8), null, zone)
                            .millis());
        }
    }
}
