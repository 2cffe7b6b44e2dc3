package dev.keyheat.cli;

import static dev.keyheat.cli.Run.keyheat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Store;
import dev.keyheat.cluster.Capacity;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.ingest.Fixtures;
import dev.keyheat.ingest.LogFiles;
import dev.keyheat.ingest.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class StoreOptionTest {
    @TempDir
    Path folder;

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("log.txt"), text);
    }

    private Path calm() throws IOException {
        return write(IntStream.range(0, 3_000)
                .mapToObj(i -> (1_736_935_200_000L + i) + ",k" + i * 7_919 % 500 + "\n")
                .collect(Collectors.joining("", "timestamp,row_key\n", "")));
    }

    private static JsonNode analyze(Object... arguments) throws IOException {
        return new ObjectMapper()
                .readTree(keyheat(Stream.concat(Stream.of("analyze", "--json"), Stream.of(arguments))
                                .toArray())
                        .out());
    }

    private Path converted(Object... arguments) {
        Path copy = folder.resolve("copy.csv");
        assertThat(keyheat(Stream.concat(Stream.of("convert", "-o", copy), Stream.of(arguments))
                                .toArray())
                        .status())
                .isZero();
        return copy;
    }

    private static LogInfo info(Path log) {
        try (AccessIndex index = AccessIndex.of(LogFiles.of(List.of(log), ReadOptions.DEFAULTS), Progress.NONE)) {
            return index.info();
        }
    }

    static Stream<Arguments> formats() {
        return Stream.of(
                Arguments.of(Fixtures.BIGTABLE, Store.BIGTABLE, Capacity.SSD),
                Arguments.of(Fixtures.HBASE, Store.HBASE, Capacity.UNKNOWN),
                Arguments.of(Fixtures.REDIS, Store.REDIS, Capacity.UNKNOWN),
                Arguments.of(Fixtures.S3, Store.S3, Capacity.S3_PREFIX),
                Arguments.of(Fixtures.TWITTER, Store.HASHED, Capacity.UNKNOWN),
                Arguments.of(Fixtures.APACHE, Store.BIGTABLE, Capacity.UNKNOWN),
                Arguments.of(Fixtures.CSV, Store.BIGTABLE, Capacity.SSD));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void theFormatChoosesTheStoreAndConvertKeepsIt(String text, Store store, Capacity capacity) throws IOException {
        Path log = write(text);

        for (LogInfo info : List.of(info(log), info(converted(log)))) {
            assertThat(info.store()).isEqualTo(store);
            assertThat(info.placement()).isEqualTo(store.placement());
            assertThat(Capacity.publishedFor(info)).isEqualTo(capacity);
        }
    }

    @Test
    void aPlacementOverridesTheStoresOwnAndConvertKeepsBoth() throws IOException {
        LogInfo info = info(converted(calm(), "--store", "redis", "--placement", "range"));

        assertThat(info.store()).isEqualTo(Store.REDIS);
        assertThat(info.placement()).isEqualTo(Placement.RANGE);
    }

    @Test
    void aVerdictSaysWhichStoreWasAssumed() throws IOException {
        assertThat(analyze(calm()).get("headline").asText()).contains("Judged as Bigtable");
        assertThat(analyze(calm(), "--placement", "hash").get("store").asText()).isEqualTo("hashed");
        assertThat(analyze(calm(), "--store", "bigtable").get("headline").asText())
                .doesNotContain("Judged");
    }

    @Test
    void aStoreWithNoPublishedLimitHasHeadroomOnlyWithACapacity() throws IOException {
        assertThat(analyze(calm(), "--store", "HBase").at("/cluster/headroom").isNull())
                .isTrue();
        assertThat(analyze(calm(), "--store", "hbase", "--capacity", 5_000)
                        .at("/cluster/headroom")
                        .asDouble())
                .isGreaterThan(1);
    }
}
