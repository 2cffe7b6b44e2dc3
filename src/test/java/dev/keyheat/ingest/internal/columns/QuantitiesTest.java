package dev.keyheat.ingest.internal.columns;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.Role;
import dev.keyheat.ingest.internal.time.TimeParser;
import dev.keyheat.ingest.internal.time.TimeStyle;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

/** The quick way to read a number loses no digit. */
class QuantitiesTest {
    @Property(seed = "5", tries = 500)
    void plainNumbersAreReadExactly(
            @ForAll @LongRange(max = 999_999_999) long whole, @ForAll @LongRange(max = 999) long thousandths) {
        byte[] bytes = String.format(Locale.ROOT, "%d.%03d", whole, thousandths).getBytes(UTF_8);
        assertThat(new Quantities(Role.LATENCY, 1_000, '.').parse(bytes, 0, bytes.length))
                .isEqualTo(1_000 * whole + thousandths);
        assertThat(new TimeParser(TimeStyle.EPOCH_SECONDS, warning -> {}).parse(bytes, 0, bytes.length))
                .isEqualTo(1_000 * whole + thousandths);
    }
}
