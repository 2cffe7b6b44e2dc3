package dev.keyheat.ingest.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.ingest.LogFiles;
import dev.keyheat.ingest.Logs;
import dev.keyheat.ingest.ReadOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file that changes while it is read gives all of its records, or an error. */
class ChangingFilesTest {
    /** Enough for several chunks. */
    private static final int RECORDS = 40_000;

    enum Change {
        TRUNCATE,
        EMPTY,
        REWRITE,
        REPLACE,
        DELETE,
        APPEND
    }

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "TRUNCATE, false, became shorter",
        "TRUNCATE, true, became shorter",
        "EMPTY, false, became shorter",
        "REWRITE, false, was rewritten",
        "REWRITE, true, was rewritten",
        "REPLACE, false, another file",
        "DELETE, false, moved or deleted"
    })
    void aChangeToTheFileBeingReadIsReported(Change change, boolean zipped, String how) throws IOException {
        Path file = write("a.csv", zipped);
        assertThatThrownBy(() -> readWhile(file, change, file, zipped))
                .isInstanceOf(KeyheatException.class)
                .hasMessageContainingAll("a.csv changed while it was being read", how);
    }

    @ParameterizedTest
    @ValueSource(strings = {"TRUNCATE", "EMPTY", "REPLACE", "DELETE"})
    void aChangeToALaterFileOfAFolderIsReported(Change change) throws IOException {
        write("a.csv", false);
        Path later = write("b.csv", false);
        assertThatThrownBy(() -> readWhile(folder, change, later, false))
                .hasMessageContaining("b.csv changed while it was being read");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFileMayGrow(boolean zipped) throws IOException {
        Path file = write("a.csv", zipped);
        assertThat(readWhile(file, Change.APPEND, file, zipped)).isBetween((long) RECORDS, RECORDS + 1L);
    }

    private Path write(String name, boolean zipped) throws IOException {
        Path file = Files.write(folder.resolve(name), bytes(log(1, RECORDS), zipped));
        return Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }

    /** Makes the change when the first access arrives, and counts the accesses. */
    private static long readWhile(Path log, Change change, Path file, boolean zipped) {
        AtomicLong count = new AtomicLong();
        LogFiles.of(List.of(log), ReadOptions.DEFAULTS)
                .feed(
                        () -> access -> {
                            if (count.getAndIncrement() == 0) {
                                apply(change, file, zipped);
                            }
                        },
                        Progress.NONE);
        return count.get();
    }

    private static void apply(Change change, Path file, boolean zipped) {
        try {
            switch (change) {
                case TRUNCATE, EMPTY -> {
                    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                        channel.truncate(change == Change.EMPTY ? 0 : channel.size() / 3);
                    }
                }
                case REWRITE -> Files.write(file, bytes(log(2, 2 * RECORDS), zipped), StandardOpenOption.WRITE);
                case REPLACE ->
                    Files.move(
                            Files.write(file.resolveSibling(".new"), bytes(log(2, 2 * RECORDS), zipped)),
                            file,
                            StandardCopyOption.REPLACE_EXISTING);
                case DELETE -> Files.delete(file);
                case APPEND -> Files.write(file, bytes("1736946000,last\n", zipped), StandardOpenOption.APPEND);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String log(long seed, int records) {
        return new Random(seed)
                .longs(records)
                .mapToObj(key -> "1736946000,k" + key + "\n")
                .collect(Collectors.joining("", "ts,key\n", ""));
    }

    private static byte[] bytes(String text, boolean zipped) {
        return zipped ? Logs.gzip(text) : text.getBytes(UTF_8);
    }
}
