package dev.keyheat.ingest;

import static dev.keyheat.ingest.Fixtures.CSV;
import static dev.keyheat.ingest.Logs.gzip;
import static dev.keyheat.ingest.Logs.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.access.Role;
import dev.keyheat.access.RowKey;
import dev.keyheat.ingest.internal.bytes.Limits;
import dev.keyheat.ingest.internal.files.BlockStream;
import dev.keyheat.ingest.internal.files.FoundInputs;
import dev.keyheat.ingest.internal.files.LogInput;
import dev.keyheat.ingest.internal.files.PipeInput;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesTest {
    @TempDir
    Path folder;

    private static Logs.Result readPaths(Path... paths) {
        return read(LogFiles.of(List.of(paths), ReadOptions.DEFAULTS));
    }

    private static byte[] zstd(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static void assertRefused(byte[] bytes, String cause) {
        assertThatThrownBy(() -> read(bytes, ReadOptions.DEFAULTS))
                .isInstanceOf(KeyheatException.class)
                .hasMessageContainingAll("test.log", cause);
    }

    @Test
    void aFolderIsReadOldestFirstWhateverItsCompression() throws IOException {
        Files.write(folder.resolve("app.csv.10.gz"), gzip("op,ts,key,bytes\nget,1736946000,a,1\n"));
        Files.write(folder.resolve("app.csv.2.zst"), zstd("ts,key,op,bytes\n1736946001,b,put,2\n"));
        Files.writeString(folder.resolve("app.csv"), "1736946002,c,put,3\n");
        Files.writeString(folder.resolve("README.md"), "Logs from the test cluster.\n");
        Files.writeString(folder.resolve("_SUCCESS"), "");
        Files.writeString(folder.resolve(".app.csv.crc"), "crc");
        Logs.Result log = readPaths(folder, folder.resolve("app.csv"));
        assertThat(log.accesses())
                .containsExactly(
                        "2025-01-15T13:00:00Z|a|read|1B",
                        "2025-01-15T13:00:01Z|b|write|2B",
                        "2025-01-15T13:00:02Z|c|write|3B");
        assertThat(log.info().warnings()).hasSize(2);
        assertThat(log.warnings()).contains("README.md", "read once");
    }

    @Test
    void filesWithUnlikeClocksAreNotMixed() throws IOException {
        Path dated = Files.writeString(folder.resolve("a.csv"), CSV);
        Path untimed = Files.writeString(folder.resolve("b.txt"), Fixtures.YCSB);
        assertThatThrownBy(() -> readPaths(dated, untimed))
                .hasMessageContainingAll("b.txt has no times", "one at a time");
    }

    @Test
    void everyGzipMemberIsReadEvenFromASlowPipe() {
        byte[] first = gzip(CSV.repeat(2));
        LogInput pipe = new PipeInput(
                "pipe",
                () -> new SequenceInputStream(new ByteArrayInputStream(first), new ByteArrayInputStream(gzip(CSV))));
        LogFiles log =
                new LogFiles("pipe", List.of(), () -> new FoundInputs(List.of(pipe), List.of()), ReadOptions.DEFAULTS);
        assertThat(log.preview(Progress.NONE).format()).isEqualTo("csv");
        assertThat(read(log).accesses()).hasSize(6);
    }

    @Test
    void whatIsNoLogIsRefusedByName() throws IOException {
        byte[] noise = new byte[5_000];
        new Random(1).nextBytes(noise);
        assertRefused(noise, "binary");
        assertRefused(new byte[0], "is empty");
        assertRefused(" \n\n".getBytes(UTF_8), "is empty");
        assertRefused("[]".getBytes(UTF_8), "is empty");
        assertRefused("PK\3\4....".getBytes(UTF_8), "zip");
        assertRefused("P*M\u0018....".getBytes(UTF_8), "zstd -dc");
        assertRefused("Dear diary.\nToday it rained all day.\n".getBytes(UTF_8), "--format");
        assertRefused("insertId: x\nprotoPayload:\n  status: {}\n".getBytes(UTF_8), "--format=json");
        assertRefused("timestamp,row_key\n".getBytes(UTF_8), "no records");
        assertRefused("timestamp,row_key\nnoon,a\n".getBytes(UTF_8), "line 2: 'noon' is not a time");
        assertRefused(Arrays.copyOf(gzip(CSV), 60), "gzip data is truncated");
        byte[] member = gzip(CSV);
        byte[] cutInNextHeader = Arrays.copyOf(member, member.length + 6);
        assertThat(read(cutInNextHeader, ReadOptions.DEFAULTS).accesses())
                .as("padded with zeros")
                .hasSize(2);
        System.arraycopy(member, 0, cutInNextHeader, member.length, 6);
        assertRefused(cutInNextHeader, "gzip data is truncated");
        member[member.length - 6]++;
        assertRefused(member, "checksum");
        assertRefused(Arrays.copyOf(zstd(CSV), 60), "zstd data is truncated");
        assertThatThrownBy(() -> readPaths(folder)).hasMessageContaining("holds no log files");
        assertThatThrownBy(() -> readPaths(folder.resolve("gone.csv")))
                .hasMessageContainingAll("gone.csv", "no such file");
    }

    @Test
    void limitsAreHeld() {
        assertRefused(("ts,key" + ",c".repeat(Limits.COLUMNS) + "\n1,a\n").getBytes(UTF_8), "limit of 4,096");
        assertThat(read("ts,key\n1," + "k".repeat(65_535) + "\n2," + "k".repeat(65_536) + "\n")
                        .skips())
                .containsExactly("3: the key is 65,536 bytes long, over the limit of 65,535");
        InputStream endless = new BlockStream() {
            @Override
            public int read(byte[] bytes, int offset, int length) {
                Arrays.fill(bytes, offset, offset + length, (byte) 'x');
                return length;
            }
        };
        LogFiles log = LogFiles.ofStream(
                "a.csv",
                () -> new SequenceInputStream(new ByteArrayInputStream(CSV.getBytes(UTF_8)), endless),
                ReadOptions.DEFAULTS);
        assertThatThrownBy(() -> read(log))
                .hasMessageStartingWith("a.csv, line 4: the line is longer than the limit of 64 MB");
    }

    @Test
    void progressCountsBytesAndCanCancel() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), CSV.repeat(10_000));
        AtomicLong done = new AtomicLong();
        AtomicLong whole = new AtomicLong();
        Progress cancelsHalfWay = new Progress() {
            @Override
            public boolean isCancelled() {
                return 2 * done.get() > whole.get();
            }

            @Override
            public void report(String phase, long bytes, long total) {
                whole.set(total);
                done.set(bytes);
            }
        };
        assertThatThrownBy(
                        () -> LogFiles.of(List.of(file), ReadOptions.DEFAULTS).feed(() -> access -> {}, cancelsHalfWay))
                .isInstanceOf(CancellationException.class);
        assertThat(whole).hasValue(Files.size(file));
        assertThat(done).hasValueLessThan(Files.size(file));
    }

    @Test
    void aPreviewShowsColumnsEvenWhileAQuestionIsOpen() {
        LogFiles log = Logs.of("ship,port,ts\n7,Suez,1736946000\n".getBytes(UTF_8), ReadOptions.DEFAULTS);
        LogPreview asking = log.preview(Progress.NONE);
        assertThat(asking.problem()).containsInstanceOf(AmbiguousLogException.class);
        assertThat(asking.rows()).containsExactly(List.of("7", "Suez", "1736946000"));
        assertThat(asking.columns())
                .map(LogPreview.Column::roles)
                .containsExactly(List.of(), List.of(), List.of(Role.TIME));
        LogFiles answered = log.with(log.options().with(ReadOption.KEY_COLUMN, "port"));
        assertThat(answered.preview(Progress.NONE).result().accesses())
                .map(LogPreview.Row::key)
                .containsExactly(RowKey.of("Suez"));
        assertThat(Logs.of("ship,port,ts\n9,Oslo,1736947000\n".getBytes(UTF_8), ReadOptions.DEFAULTS)
                        .shape(Progress.NONE))
                .isEqualTo(answered.shape(Progress.NONE))
                .isNotEqualTo(Logs.of(CSV.getBytes(UTF_8), ReadOptions.DEFAULTS).shape(Progress.NONE));
    }

    @Test
    void aFollowedFileKeepsItsHistoryAcrossRotation() throws IOException {
        Path file = Files.writeString(folder.resolve("live.csv"), "ts,key,op\n1736946000,a,get\n1736946001,b");
        try (FollowedLog log = LogFiles.of(List.of(file), ReadOptions.DEFAULTS).follow()) {
            assertThat(log.poll(Progress.NONE)).isTrue();
            assertThat(read(log.seen()).keys()).containsExactly("a");
            assertThat(log.poll(Progress.NONE)).isFalse();

            Files.writeString(file, "b,get\n", StandardOpenOption.APPEND);
            Path renamed = Files.move(file, folder.resolve("live.csv.1"));
            assertThat(log.poll(Progress.NONE)).isTrue();
            Files.writeString(file, "ts,key,op\n1736946003,d,get\n");
            assertThat(log.poll(Progress.NONE)).isTrue();
            Files.writeString(renamed, "1736946002,c,get\n", StandardOpenOption.APPEND);
            assertThat(log.poll(Progress.NONE)).isTrue();

            Files.writeString(file, "1736946004,truncated,put\n1736946005,and longer,put\n");
            assertThat(log.poll(Progress.NONE)).isTrue();
            Logs.Result all = read(log.seen());
            assertThat(all.keys()).containsExactly("a", "bb", "c", "d", "truncated", "and longer");
            assertThat(all.skips()).isEmpty();
        }
    }

    @Test
    void aWebServersErrorLogIsLeftOutOfItsFolder() throws IOException {
        Files.writeString(
                folder.resolve("access.log"), "::1 - - [15/Jan/2025:13:00:00 +0000] \"GET /a HTTP/1.1\" 200 7\n");
        Path errors = Files.writeString(
                folder.resolve("error.log"),
                "2025/01/15 13:00:00 [error] 7#7: open() failed, client: ::1, server: x\n".repeat(3));
        Logs.Result log = readPaths(folder);
        assertThat(log.keys()).containsExactly("/a");
        assertThat(log.warnings()).contains("error.log is unlike the apache logs");
        assertThatThrownBy(() -> readPaths(folder.resolve("access.log"), errors))
                .isInstanceOf(AmbiguousLogException.class);
    }
}
