package dev.keyheat.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Another process is halfway through replacing {@code slow.csv}. */
class KilledWriteTest {
    @TempDir
    Path folder;

    private Process writer;

    /** Writes half a file, says so, and writes the rest once its standard input ends. */
    public static final class SlowWriter {
        private SlowWriter() {}

        public static void main(String[] args) {
            Path file = Path.of(args[0]);
            OutputFile.at(file, List.of()).write(out -> {
                out.write('a');
                // A second write by the same process must leave the first one's draft, and its lock.
                OutputFile.at(file.resolveSibling("quick.csv"), List.of()).write(quick -> quick.write('q'));
                System.out.println();
                System.in.readAllBytes();
                out.write('b');
            });
        }
    }

    @BeforeEach
    void startWriter() throws IOException {
        Path file = Files.writeString(folder.resolve("slow.csv"), "old");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        writer = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), SlowWriter.class.getName(), file.toString())
                .start();
        assertThat(writer.getInputStream().read()).isPositive();
        assertThat(folder.toFile().list()).hasSize(3);
    }

    @AfterEach
    void stopWriter() {
        writer.destroyForcibly();
    }

    private void writeAnother() {
        OutputFile.at(folder.resolve("quick.csv"), List.of()).write(out -> out.write('x'));
    }

    @Test
    void aLiveWritersDraftIsLeftAlone() throws Exception {
        writeAnother();
        writer.getOutputStream().close();

        assertThat(writer.waitFor()).isZero();
        assertThat(folder.resolve("slow.csv")).hasContent("ab");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "There is no SIGTERM")
    void aTerminatedWriterRemovesItsDraft() throws Exception {
        writer.toHandle().destroy();
        writer.waitFor();

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("slow.csv", "quick.csv");
        assertThat(folder.resolve("slow.csv")).hasContent("old");
    }

    @Test
    void aKilledWritersDraftGoesAtTheNextWriteAndAUsersFileStays() throws Exception {
        writer.toHandle().destroyForcibly();
        writer.waitFor();
        Files.createFile(folder.resolve(".keyheat-draft-notes.tmp"));
        assertThat(folder.toFile().list()).hasSize(4);

        writeAnother();

        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder("slow.csv", "quick.csv", ".keyheat-draft-notes.tmp");
        assertThat(folder.resolve("slow.csv")).hasContent("old");
    }
}
