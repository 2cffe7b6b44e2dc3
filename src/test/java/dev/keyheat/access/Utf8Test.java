package dev.keyheat.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class Utf8Test {
    private static final int[] EDGES = {
        0, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBE, 0xC1, 0xC2, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5
    };

    @Property(seed = "1", tries = 3_000)
    void aCharacterIsValidExactlyIfJavaDecodesIt(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] bytes = new byte[1 + random.nextInt(4)];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = (byte) EDGES[random.nextInt(at == 0 ? EDGES.length : 9)];
        }
        int decoded = new String(bytes, UTF_8).codePointAt(0);
        assertThat(Utf8.codePointAt(bytes, 0, bytes.length))
                .as(Arrays.toString(bytes))
                .isEqualTo(decoded == 0xFFFD ? Utf8.MALFORMED : decoded);
    }
}
