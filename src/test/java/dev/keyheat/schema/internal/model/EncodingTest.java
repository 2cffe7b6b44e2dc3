package dev.keyheat.schema.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.RowKey;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
    private static RowKey hex(String digits) {
        return RowKey.of(HexFormat.of().parseHex(digits));
    }

    @ParameterizedTest
    @CsvSource({
        "80, 0",
        "bf, 63",
        "c040, 64",
        "dfff, 8191",
        "e02000, 8192",
        "7f, -1",
        "40, -64",
        "3fbf, -65",
        "ffc07fffffffffffffff, 9223372036854775807",
        "003f8000000000000000, -9223372036854775808"
    })
    void readsOrderedCodeOfEveryLengthAndSign(String bytes, String number) {
        assertThat(new Encoding.OrderedCode(null).show(hex(bytes), ZoneOffset.UTC))
                .isEqualTo(number);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "c0", "8000", "3f", "7f00", "ffc0ffffffffffffffff"})
    void bytesThatAreNoOrderedCodeStayBytes(String bytes) {
        assertThat(new Encoding.OrderedCode(null).show(hex(bytes), ZoneOffset.UTC))
                .isEqualTo(hex(bytes).toString());
    }

    @Test
    void digitsOfAnyLengthAreReadExactly() {
        Random random = new Random(1);
        for (int bits = 1; bits < 200; bits++) {
            BigInteger number = new BigInteger(bits, random);
            for (Digits digits : List.of(Digits.DECIMAL, Digits.HEX, Digits.BASE_36)) {
                String text = number.toString(digits.base());
                assertThat(digits.read(text + "1", text.length())).isEqualTo(number);
                assertThat(digits.read(text, text.length() + 1)).isNull();
            }
            String bytes = Span.characters(RowKey.of(number.toByteArray()));
            assertThat(Digits.BYTES.read(bytes, bytes.length())).isEqualTo(number);
        }
    }

    @Test
    void anEscapedZeroIsOneByteAndMayStandBeforeARealFF() {
        Encoding escaped = new Encoding.Escaped(new Encoding.BigEndian(false));

        assertThat(escaped.show(hex("00ff0100ffff"), ZoneOffset.UTC)).isEqualTo("65791");
    }
}
