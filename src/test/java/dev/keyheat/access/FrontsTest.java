package dev.keyheat.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** The public classes that only pass calls on to internal ones. */
class FrontsTest {
    @Test
    void aFurtherColumnsHeaderReadsBack() {
        assertThat(CsvHeaders.ofFurther("count")).isEqualTo("col:count");
        assertThat(CsvHeaders.isMarkedFurther("col:count")).isTrue();
        assertThat(CsvHeaders.furtherName("col:count")).isEqualTo("count");
    }

    @Test
    void aFileErrorIsPutInPlainWords() {
        IOException denied = new AccessDeniedException("a.csv");
        assertThat(FileFailure.cause(denied)).isEqualTo("permission is denied");
        assertThat(FileFailure.ofReading("a.csv", denied)).hasMessage("Cannot read a.csv: permission is denied.");
        assertThat(FileFailure.isFullDisk(new IOException("No space left on device"), Path.of(".")))
                .isTrue();
    }

    @Test
    void jsonIsParsedAndTheVersionIsKnown() throws IOException {
        assertThat(JsonTree.parse("{\"a\": 7}".getBytes(UTF_8)).get("a").intValue())
                .isEqualTo(7);
        assertThat(Version.number()).matches("\\d+\\.\\d+.*");
    }

    @Test
    void theHashIsSplitMix64() {
        assertThat(Hashes.mix(0x9E3779B97F4A7C15L)).isEqualTo(new SplittableRandom(0).nextLong());
    }
}
