package dev.keyheat.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeysTest {
    @Property(seed = "1", tries = 500)
    void anyBytesSurviveBeingWrittenAsText(@ForAll byte[] bytes) {
        RowKey key = RowKey.of(bytes);
        assertThat(RowKey.ofEscaped(key.toString())).isEqualTo(key);
        assertThat(key.toString()).doesNotContainPattern("\\p{Cntrl}");
    }

    @Test
    void printableTextStandsAsItIsAndAllElseIsEscaped() {
        assertThat(RowKey.of("zoë#車 🚗")).hasToString("zoë#車 🚗");
        assertThat(RowKey.of("a\\b\n\u200B")).hasToString("a\\x5Cb\\x0A\\xE2\\x80\\x8B");
        assertThat(RowKey.of(new byte[] {(byte) 0xC0, (byte) 0xAF, (byte) 0xE8}))
                .hasToString("\\xC0\\xAF\\xE8");
    }

    @Test
    void keysSortAsUnsignedBytes() {
        List<RowKey> inOrder = Stream.of("", "10", "9", "Z", "a", "a\\x00", "\uFFFD", "🚗", "\\xFF")
                .map(RowKey::ofEscaped)
                .toList();
        assertThat(inOrder).isSorted();
    }

    @Test
    void aPrefixEndsAtTheNextKeyThatDoesNotStartWithIt() {
        assertThat(RowKey.ofEscaped("a\\xFF").prefixEnd()).isEqualTo(RowKey.of("b"));
        assertThat(RowKey.ofEscaped("\\xFF\\xFF").prefixEnd()).isNull();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "2025-01-15-10:00:01#vehicle_00001 '#'",
                "2025-01-15T10:00:01Z_vehicle7 _",
                "user123_balance_1500 _",
                "www.example.com .",
                "/img/logo-small.png /",
                "user:1:cart :",
                "eu::shop::17 ::",
                "shop_1§order_17 §",
                "tenant\\x00order7 \\x00",
                "user0000001 ''",
                "2025-01-15-10:00:01 ''",
                "0801d996-200e-4173-ab49-d1784427e96a ''"
            })
    void theDelimiterIsDetected(String key, String delimiter) {
        assertThat(Delimiter.detect(List.of(RowKey.ofEscaped(key)))).isEqualTo(Delimiter.of(delimiter));
    }

    @Test
    void binaryKeysHaveNoDelimiter() {
        SplittableRandom random = new SplittableRandom(1);
        List<RowKey> keys = Stream.generate(() -> {
                    byte[] bytes = new byte[16];
                    random.nextBytes(bytes);
                    bytes[0] = 0;
                    return RowKey.of(bytes);
                })
                .limit(200)
                .toList();
        assertThat(Delimiter.detect(keys)).isEqualTo(Delimiter.NONE);
    }

    @Test
    void aLeadingDelimiterStartsNoSegment() {
        Delimiter slash = Delimiter.of("/");
        assertThat(slash.split(RowKey.of("/a//b/"))).map(RowKey::toString).containsExactly("a", "", "b", "");
        assertThat(slash.prefix(RowKey.of("/a/b/c"), 2)).hasToString("/a/b/");
        assertThat(slash.prefix(RowKey.of("/a"), 2)).hasToString("/a");
    }

    @Test
    void redactionKeepsOnlyTheStructure() {
        assertThat(KeyStyle.REDACTED.show(RowKey.of("zoë@mail.example#2025-01")))
                .isEqualTo("xxx@xxxx.xxxxxxx#9999-99");
        assertThat(KeyStyle.REDACTED.show(RowKey.ofEscaped("\\x00A-#b"))).isEqualTo("???#?");
    }
}
