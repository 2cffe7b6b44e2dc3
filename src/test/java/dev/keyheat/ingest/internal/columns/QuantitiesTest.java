package dev.keyheat.ingest.internal.columns;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.Role;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.time.TimeParser;
import dev.keyheat.ingest.internal.time.TimeStyle;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

/** The quick way to read a number loses no digit. */
class QuantitiesTest {

    /** A cell at the very end of its buffer is read digit by digit, and any other a word at a time. */
    @Property(seed = "6", tries = 2_000)
    void aWordAtATimeReadsAsDigitByDigit(@ForAll long seed) {
        Random random = new Random(seed);
        String letters = "00112345678999..,-e /:\u00B0";
        String cell = random.ints(1 + random.nextInt(7), 0, letters.length())
                .mapToObj(place -> letters.substring(place, place + 1))
                .collect(Collectors.joining());
        Quantities quantities = new Quantities(
                List.of(Role.LATENCY, Role.BYTES, Role.COUNT).get(random.nextInt(3)),
                random.nextBoolean() ? 1 : 1_000,
                random.nextBoolean() ? '.' : ',');

        assertThat(outcome(quantities, cell + "12.45678", cell.length()))
                .isEqualTo(outcome(quantities, cell, cell.length()));
    }

    private static String outcome(Quantities quantities, String buffer, int length) {
        try {
            return Long.toString(quantities.parse(buffer.getBytes(StandardCharsets.ISO_8859_1), 0, length));
        } catch (BadLine bad) {
            return bad.reason();
        }
    }

    @Property(seed = "5", tries = 500)
    void plainNumbersAreReadExactly(
            @ForAll @LongRange(max = 999_999_999) long whole, @ForAll @LongRange(max = 999) long thousandths) {
        byte[] bytes = String.format(Locale.ROOT, "%d.%03d", whole, thousandths).getBytes(UTF_8);
        assertThat(new Quantities(Role.LATENCY, 1_000, '.').parse(bytes, 0, bytes.length))
                .isEqualTo(1_000 * whole + thousandths);
        assertThat(new TimeParser(TimeStyle.EPOCH_SECONDS, warning -> {}).parse(bytes, 0, bytes.length))
                .isEqualTo(1_000 * whole + thousandths);
    }

    @Property(seed = "1", tries = 300)
    void aStoredNumberThatNeedsNoTextReadsAsItsTextDoes(@ForAll long seed) {
        Random random = new Random(seed);
        Role role = List.of(Role.COUNT, Role.BYTES, Role.LATENCY).get(random.nextInt(3));
        double scale = role == Role.LATENCY ? Math.pow(1_000, random.nextInt(-1, 3)) : 1;
        Quantities quantities = new Quantities(role, scale, random.nextBoolean() ? '.' : ' ');
        assertThat(quantities.of(12_000)).isEqualTo(Math.round(12_000 * scale));
        for (int tried = 0; tried < 100; tried++) {
            double number = BigDecimal.valueOf(random.nextLong(-3, 1L << random.nextInt(60)), random.nextInt(12))
                    .doubleValue();
            byte[] text = BigDecimal.valueOf(number)
                    .stripTrailingZeros()
                    .toPlainString()
                    .getBytes(StandardCharsets.UTF_8);
            if (quantities.of(number) != Quantities.NEEDS_TEXT) {
                assertThat(quantities.of(number))
                        .as("%s of %s", quantities, number)
                        .isEqualTo(quantities.parse(text, 0, text.length));
            }
        }
    }
}
