package dev.keyheat.ingest.internal.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.access.AccessSink;
import dev.keyheat.access.Progress;
import dev.keyheat.access.Role;
import dev.keyheat.ingest.LogFiles;
import dev.keyheat.ingest.LogPreview;
import dev.keyheat.ingest.Logs;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.RowGroup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest {
    private static final List<String> EXPECTED =
            IntStream.range(0, 300).mapToObj(ParquetTest::expectedRow).toList();

    @TempDir
    Path folder;

    private static String expectedRow(int row) {
        return Instant.ofEpochMilli(1_736_946_000_000L + 250L * row)
                + "|van#" + Integer.toString(1_000 + row * 7 % 50).substring(1)
                + (row % 3 == 0 ? "|write" : "|read")
                + (row % 5 == 0 ? "" : "|" + row * row + "B")
                + "|" + 125 * row + "us|flag=" + (row % 7 < 2)
                + (row % 11 == 0 || row % 4 == 0 ? "" : "|tags=t" + row % 9)
                + "|trip=" + ((row % 4 - 2) * 1_350_851_717_672_992_089L + row);
    }

    private static Logs.Result read(String name, ReadOptions options) {
        return Logs.read(ParquetFiles.bytes(name), options);
    }

    private Path write(String path, byte[] bytes) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        return Files.write(folder.resolve(path), bytes);
    }

    static List<String> sameLog() {
        return ParquetFiles.SAME_LOG;
    }

    @ParameterizedTest
    @MethodSource("sameLog")
    void everyWriterEncodingAndCompressionGivesTheSameLog(String name) throws IOException {
        Logs.Result log = Logs.read(LogFiles.of(List.of(write("log", ParquetFiles.bytes(name))), ReadOptions.DEFAULTS));
        assertThat(log.accesses().stream().sorted().toList())
                .isEqualTo(EXPECTED.stream().sorted().toList());
        assertThat(log.info().format()).isEqualTo("parquet");
        assertThat(log.info().warnings()).isEmpty();
    }

    @Test
    void withoutATimeTheRowsKeepTheirOrderAcrossRowGroups() {
        assertThat(read("arrow-snappy", ReadOptions.DEFAULTS.with(ReadOption.TIME_COLUMN, "none"))
                        .keys())
                .isEqualTo(EXPECTED.stream().map(row -> row.split("\\|", -1)[1]).toList());
    }

    @Test
    void workersShareManyRowGroupsAndGetEachRowOnce() {
        byte[] repeated = ParquetFiles.withFooter(ParquetFiles.bytes("arrow-delta"), footer -> {
            RowGroup only = footer.getRow_groups().get(0);
            footer.setRow_groups(Collections.nCopies(40, only)).setNum_rows(40 * only.getNum_rows());
        });
        assertThat(Logs.read(repeated, ReadOptions.DEFAULTS).accesses().stream()
                        .collect(Collectors.groupingBy(row -> row, Collectors.counting())))
                .isEqualTo(EXPECTED.stream().collect(Collectors.toMap(row -> row, row -> 40L)));
    }

    @Test
    void eachTypeIsSpeltAsAnExportWouldSpellIt() {
        assertThat(read("types", ReadOptions.DEFAULTS.with(ReadOption.ZONE, "Europe/Paris"))
                        .accesses())
                .containsExactly(
                        "2025-01-15T12:00:00.005Z|\\x00\\xFF\\x5Cx41|read|clock=13:00:01.000250|day=2025-01-15"
                                + "|exact=0.30000000000000004|id=00000000-0000-0000-0000-0000000000ff"
                                + "|nanos=2025-01-15T13:00:00.123456789Z|numeric=1234|price=12.5|ratio=0.1"
                                + "|small=4294967295|unsigned=18446744073709551615",
                        "2025-01-15T12:00:01Z||read|day=0001-01-01|exact=0.0000001"
                                + "|nanos=1969-12-31T23:59:59.999999999Z|numeric=12345678901234567890.000000001"
                                + "|price=-0.07|ratio=16777216|unsigned=7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "Europe/Paris"})
    void storedNumbersMeanWhatTheirTextWould(String zone) {
        ReadOptions options = ReadOptions.DEFAULTS.with(ReadOption.ZONE, zone);
        Logs.Result stored = read("numbers", options);
        Logs.Result spelt = Logs.read(numbersAsCsv().getBytes(StandardCharsets.UTF_8), options);

        assertThat(stored.accesses()).hasSize(2_095).containsExactlyInAnyOrderElementsOf(spelt.accesses());
        assertThat(stored.info().warnings()).isEqualTo(spelt.info().warnings());
        assertThat(stored.skips())
                .containsExactly(
                        "2002: the time is missing",
                        "2004: 'day 6585322' is not a time",
                        "2008: count '-2' is negative",
                        "2014: latency_ms '-0.5' is negative");
        assertThat(stored.info().skipped().first().get(2).text())
                .isEqualTo("2025-01-15T13:00:03.010500,k2007,read,-2,14049,1.4375");
    }

    private static String numbersAsCsv() {
        Map<Integer, String> times = Map.of(2_001, "", 2_002, "1969-12-31T23:59:59.9995", 2_003, "far off");
        Map<Integer, String> counts = Map.of(2_005, "", 2_006, "0", 2_007, "-2");
        Map<Integer, String> sizes = Map.of(2_008, "", 2_009, "-1", 2_010, "123456789012345");
        Map<Integer, String> latencies = Map.of(2_011, "", 2_012, "NaN", 2_013, "-0.5");
        return IntStream.range(0, 2_100)
                .mapToObj(row -> String.join(
                        ",",
                        times.getOrDefault(
                                row,
                                LocalDateTime.of(2025, 1, 15, 13, 0)
                                        .plusNanos(1_500_000L * row)
                                        .toString()),
                        "k" + row,
                        row % 10 == 4 ? "scan" : "read",
                        counts.getOrDefault(row, "" + (1 + row % 3)),
                        sizes.getOrDefault(row, "" + 7 * row),
                        latencies.getOrDefault(row, "" + row % 64 / 16.0)))
                .collect(Collectors.joining("\n", "time,key,operation,count,bytes,latency_ms\n", "\n"));
    }

    @Test
    void structsListsAndMapsAreReadAsJsonIs() {
        Logs.Result log = read("nested", ReadOptions.DEFAULTS);
        assertThat(log.accesses())
                .containsExactly(
                        "2025-01-15T13:00:00Z|a|write|grid=1|labels.app=shop",
                        "2025-01-15T13:00:00Z|b|read|grid=1|labels.app=shop",
                        "2025-01-15T13:00:03Z|c|delete|grid=4|labels.app=mail|labels.zone=eu");
        assertThat(log.skips()).containsExactly("2: the key is missing", "3: the key is missing");
    }

    @Test
    void aListOfKeysIsWholeWhereItCrossesPages() {
        List<String> tags = IntStream.range(0, 300)
                .filter(row -> row % 11 != 0)
                .boxed()
                .flatMap(row -> IntStream.range(0, row % 4).mapToObj(item -> "t" + (row % 9 + item)))
                .toList();
        assertThat(read("arrow-snappy", ReadOptions.DEFAULTS.with(ReadOption.KEY_COLUMN, "tags[]"))
                        .keys())
                .containsExactlyInAnyOrderElementsOf(tags);
    }

    @Test
    void columnsStayInStepWhereLongValuesNullsAndListsEndAChunk() {
        Logs.Result log = read("uneven", ReadOptions.DEFAULTS);

        assertThat(log.accesses().stream().sorted().toList())
                .isEqualTo(IntStream.range(0, 12_000)
                        .filter(row -> row % 1_000 != 7)
                        .mapToObj(ParquetTest::unevenRow)
                        .sorted()
                        .toList());
        assertThat(log.skips())
                .isEqualTo(IntStream.range(0, 12)
                        .mapToObj(bad -> (1_000 * bad + 8) + ": 'nonsense' is not a known operation")
                        .toList());
        assertThat(log.info().skipped().first().get(5).text()).endsWith(",k7,nonsense,,a,b0");
    }

    private static String unevenRow(int row) {
        return Instant.ofEpochSecond(1_736_946_000L + row / 100) + "|k" + row % 10
                + "x".repeat(row % 3_000 < 40 ? 9_000 : 0) + "|read" + (row % 2_500 < 100 ? "" : "|" + row % 9 + "B")
                + (row / 1_000 == 5 ? "|tags=a" : "|tags=c");
    }

    @Test
    void aFolderOfPartsGivesItsPartitionsAsColumns() throws IOException {
        write("date=2025-01-15/table=a%2Fb/part-0.snappy.parquet", ParquetFiles.bytes("nested"));
        write("date=2025-01-15/table=a%2Fb/.part-0.snappy.parquet.crc", new byte[] {1});
        write("date=__HIVE_DEFAULT_PARTITION__/table=c/part-1.parquet", ParquetFiles.bytes("nested"));
        write("_SUCCESS", new byte[0]);
        Logs.Result log = Logs.read(LogFiles.of(List.of(folder), ReadOptions.DEFAULTS));
        assertThat(log.accesses())
                .hasSize(6)
                .contains(
                        "2025-01-15T13:00:03Z|c|delete|@a/b|date=2025-01-15|grid=4|labels.app=mail|labels.zone=eu",
                        "2025-01-15T13:00:03Z|c|delete|@c|grid=4|labels.app=mail|labels.zone=eu");
        assertThat(log.info().warnings()).isEmpty();
    }

    @Test
    void aCompressedFileIsUnpackedFirst() throws IOException {
        Path file = folder.resolve("log.parquet.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(ParquetFiles.bytes("nested"));
        }
        assertThat(Logs.read(LogFiles.of(List.of(file), ReadOptions.DEFAULTS)).keys())
                .containsExactly("a", "b", "c");
    }

    @Test
    void thePreviewShowsColumnsRolesAndAccesses() throws IOException {
        LogFiles files = LogFiles.of(List.of(write("log", ParquetFiles.bytes("types"))), ReadOptions.DEFAULTS);
        LogPreview preview = files.preview(Progress.NONE);
        assertThat(preview.columns().subList(0, 2))
                .containsExactly(
                        new LogPreview.Column("ts", "ts", List.of(Role.TIME)),
                        new LogPreview.Column("row_key", "row_key", List.of(Role.KEY)));
        assertThat(preview.rows().get(0)).startsWith("2025-01-15T13:00:00.005", "0x00ff5c783431");
        assertThat(preview.result().accesses()).hasSize(2);
        assertThat(files.shape(Progress.NONE)).isPresent();
        assertThat(files.canBeFollowed()).isFalse();
    }

    @Test
    void aFileThatIsRewrittenWhileItIsReadIsRefused() throws IOException {
        Path file = write("log", ParquetFiles.bytes("nested"));
        AccessSink rewriting = access -> file.toFile().setLastModified(1_000);
        assertThatThrownBy(
                        () -> LogFiles.of(List.of(file), ReadOptions.DEFAULTS).feed(() -> rewriting, Progress.NONE))
                .hasMessageContaining("changed while it was being read");
    }

    @Test
    void textThatStartsLikeParquetIsText() {
        assertThat(Logs.read("PARENT,ts,key\nx,1736946000,a\n").keys()).containsExactly("a");
    }
}
