package dev.keyheat.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreviewTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"time":"2025-01-15T10:00:00Z","key":"a","tags":{"city":"Oslo"}}         | 3
            key,op,size,op_count,key_size;k1,GET,10,1,2                              | 5
            10.0.0.1 - - [15/Jan/2025:10:00:00 +0000] "GET /a HTTP/1.1" 200 12       | 0
            """)
    void aFormatShowsItsColumnsIfItHasAny(String lines, int columns) {
        LogPreview preview = Logs.of((lines.replace(';', '\n') + "\n").getBytes(UTF_8), ReadOptions.DEFAULTS)
                .preview(Progress.NONE);

        assertThat(preview.problem()).isEmpty();
        assertThat(preview.columns()).hasSize(columns);
    }

    @Test
    @ResourceLock("standard input")
    void aLongPipeIsReadWholeAfterItsPreviewButOnlyOnce() {
        // 10 MB, which is more than a pipe holds in memory.
        int lines = 10_000;
        InputStream real = System.in;
        System.setIn(new ByteArrayInputStream(
                ("time,key\n" + ("2025-01-15T10:00:00Z," + "k".repeat(1_000) + "\n").repeat(lines)).getBytes(UTF_8)));
        try {
            LogFiles pipe = LogFiles.of(List.of(Path.of("-")), ReadOptions.DEFAULTS);
            assertThat(pipe.preview(Progress.NONE).columns()).hasSize(2);
            assertThat(Logs.read(pipe).accesses()).hasSize(lines);
            assertThatThrownBy(() -> Logs.read(pipe))
                    .isInstanceOf(KeyheatException.class)
                    .hasMessageContaining("only once");
        } finally {
            System.setIn(real);
        }
    }
}
