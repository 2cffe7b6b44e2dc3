package dev.keyheat.ingest.internal.reading;

import static dev.keyheat.ingest.Logs.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.ingest.Logs;
import dev.keyheat.ingest.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several workers read what one would. */
class ParallelReaderTest {
    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "json"})
    void manyChunksOnManyThreadsGiveEveryAccessAndExactLineNumbers(String format) {
        Random random = new Random(7);
        StringBuilder text =
                new StringBuilder(format.equals("csv") ? "ts,key\r\n" : format.equals("json") ? "[\r\n" : "\r\n");
        List<String> keys = new ArrayList<>();
        List<String> skips = new ArrayList<>();
        int line = 2;
        for (int record = 0; record < 20_000; record++) {
            boolean bad = record > 0 && random.nextInt(500) == 0;
            String time = bad ? "never" : "1736946000";
            String key = "k".repeat(random.nextInt(80)) + record;
            text.append(
                    switch (format) {
                        case "csv" -> time + ",\"" + key + "\n,\"\r\n";
                        case "json" -> " {\"ts\":\"" + time + "\",\n  \"key\":\"" + key + "\\n,\"},\r\n";
                        default -> "{\"ts\":\"" + time + "\",\"key\":\"" + key + "\\n,\"}\r\n\n";
                    });
            (bad ? skips : keys).add(bad ? line + ": 'never' is not a time" : key + "\\x0A,");
            line += 2;
        }
        byte[] zipped = Logs.gzip(text.toString());
        Logs.Result log = Logs.read(zipped, ReadOptions.DEFAULTS);
        assertThat(log.info().format()).isEqualTo(format);
        assertThat(log.keys().stream().sorted().toList())
                .isEqualTo(keys.stream().sorted().toList());
        assertThat(log.skips()).isEqualTo(skips);
        assertThatThrownBy(() -> Logs.read(zipped, ReadOptions.DEFAULTS.withStrict(true)))
                .hasMessageContaining("line " + skips.get(0));
    }
}
