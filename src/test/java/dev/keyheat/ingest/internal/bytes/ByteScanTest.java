package dev.keyheat.ingest.internal.bytes;

import static dev.keyheat.ingest.Logs.text;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Searching eight bytes at a time finds what a string search does. */
class ByteScanTest {
    @Property(seed = "1", tries = 300)
    void scanningByWordsAgreesWithStrings(@ForAll long seed) {
        String text = text(new Random(seed), "\n\r\u008A\u008D\u000B\0ab", 40);
        byte[] bytes = text.getBytes(ISO_8859_1);
        assertThat(Lines.countLines(bytes, 0, bytes.length)).isEqualTo(text.split("\r\n|\r|\n", -1).length - 1);
        assertThat(ByteScan.indexOf(bytes, 0, bytes.length, '\n')).isEqualTo((text + "\n").indexOf('\n'));
    }
}
