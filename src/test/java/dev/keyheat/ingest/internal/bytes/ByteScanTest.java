package dev.keyheat.ingest.internal.bytes;

import static dev.keyheat.ingest.Logs.text;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Searching eight bytes at a time finds what a string search does. */
class ByteScanTest {
    @Property(seed = "1", tries = 300)
    void scanningByWordsAgreesWithStrings(@ForAll long seed) {
        String text = text(new Random(seed), "\n\r\u008A\u008D\u000B\0ab", 40);
        byte[] bytes = text.getBytes(ISO_8859_1);
        assertThat(Lines.countLines(bytes, 0, bytes.length)).isEqualTo(text.split("\r\n|\r|\n", -1).length - 1);
        assertThat(ByteScan.indexOf(bytes, 0, bytes.length, '\n')).isEqualTo((text + "\n").indexOf('\n'));
    }

    @Property(seed = "2", tries = 60)
    void longRangesAreSearchedAsShortOnesAre(@ForAll long seed) {
        Random random = new Random(seed);
        String text = text(random, "\n\r\t\u000E\u008A\u00A2\u00AC\0,;\"ab".substring(random.nextInt(12)), 20_000);
        byte[] bytes = text.getBytes(ISO_8859_1);
        int from = random.nextInt(Math.min(20, bytes.length + 1));
        byte separator = (byte) ",;\t".charAt(random.nextInt(3));
        int[] places = new int[bytes.length + WordBlocks.SPARE_PLACES];

        int marks = WordBlocks.ofThisThread().findMarks(bytes, from, bytes.length, separator, places, 0);

        assertThat(Arrays.copyOf(places, marks))
                .isEqualTo(IntStream.range(from, bytes.length - (bytes.length - from) % Long.BYTES)
                        .filter(at -> text.charAt(at) <= '\r' || bytes[at] == '"' || bytes[at] == separator)
                        .toArray());
        assertThat(Lines.countLines(bytes, from, bytes.length))
                .isEqualTo(text.substring(from).split("\r\n|\r|\n", -1).length - 1);
    }

    @Test
    void aCountDoesNotOverflowWhereEveryByteMatches() {
        assertThat(ByteScan.count(new byte[3_000_003], 1, 3_000_003, 0)).isEqualTo(3_000_002);
    }
}
