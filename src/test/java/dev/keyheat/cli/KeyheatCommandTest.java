package dev.keyheat.cli;

import static dev.keyheat.cli.Run.keyheat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyheatCommandTest {
    @TempDir
    Path folder;

    private Path log;

    @BeforeEach
    void writeLog() throws IOException {
        log = Files.writeString(folder.resolve("log.csv"), """
                timestamp,row_key,operation,table
                2025-01-15T10:00:00Z,é#1,read,users
                2025-01-15T10:00:01Z,é#2,read,users
                2025-01-15T10:00:02Z,z#3,read,users
                soon,z#4,read,users
                2025-01-15T10:00:03Z,order#1,write,orders
                """);
    }

    @Test
    void helpAndVersionGoToStandardOutput() {
        assertThat(keyheat("--version").out()).matches("Keyheat \\d+\\.\\d+\\.\\d+\\R");
        assertThat(keyheat("--help").out()).contains("convert", "simulate", "Exit status");
        Run help = keyheat("convert", "--help");
        assertThat(help.out()).contains("--sample", "--table", "--debug");
        assertThat(help.status()).isZero();
        assertThat(help.err()).isEmpty();
    }

    @Test
    void wrongUsageExitsWithTwoAndNamesTheMistake() {
        assertRefused(keyheat("convret", log), "no command or file named 'convret'");
        assertRefused(keyheat("convret", log, "--strict"), "no command or file named 'convret'");
        assertRefused(keyheat("convert"), "FILE");
        assertRefused(keyheat("convert", log, "--tabel", "x"), "Did you mean --table");
        assertRefused(keyheat("convert", log, "--sample", 0), "--sample");
        assertRefused(keyheat("convert", log, "--from", "soon"), "--from takes a time");
        assertRefused(keyheat("convert", log, "--from", "2025-01-16", "--to", "2025-01-15"), "later than --from");
    }

    @Test
    void aFailureIsOneSentenceUnlessDebugging() {
        Run run = keyheat("convert", folder.resolve("missing.csv"));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).hasLineCount(1).startsWith("error: ").contains("missing.csv");
        assertThat(keyheat("convert", "--debug", "missing.csv").err()).contains("\tat dev.keyheat.");
        assertThat(keyheat("--debug", "convert", "missing.csv").err()).contains("\tat dev.keyheat.");
    }

    @Test
    void warningsAndSkippedLinesGoToStandardError() {
        Run run = keyheat("convert", log);
        assertThat(run.status()).isZero();
        assertThat(run.out()).hasLineCount(4).doesNotContain("order");
        assertThat(run.err()).contains("Left out: orders (1 access).", "Skipped 1 line", "log.csv, line 5: ");
    }

    @Test
    void optionsChooseATableAPrefixAndATimeRange() {
        assertThat(keyheat("convert", log, "--table", "orders").out())
                .hasLineCount(2)
                .contains("order#1");
        assertThat(keyheat("convert", log, "--prefix", "\\xC3").out())
                .hasLineCount(3)
                .contains("é#1", "é#2");
        assertThat(keyheat(
                                "convert",
                                log,
                                "--zone=Europe/Paris",
                                "--from=2025-01-15 11:00:01",
                                "--to=2025-01-15T10:00:02Z")
                        .out())
                .hasLineCount(2)
                .contains("é#2");
        Run sample = keyheat("grid", log, "--sample", 2);
        assertThat(sample.err()).contains("sample of one access in 2");
        assertThat(sample.out())
                .startsWith("first_key,last_key,start,end,ops,sample_every")
                .endsWith(",2\n");
    }

    @Test
    void filesWithoutACommandOpenInTheWindow() {
        Terminal terminal = new Terminal(OutputStream.nullOutputStream(), () -> false, System.err, false);
        assertThat(new KeyheatCommand(terminal, files -> files.equals(List.of(log)) ? 42 : 0).execute(log.toString()))
                .isEqualTo(42);
        assertThat(keyheat("missing.csv").err()).contains("Cannot read missing.csv");
    }

    @Test
    void aClosedPipeIsNoFailureButAFullDiskIs() {
        assertThat(withBrokenOutput(true)).isEqualTo(new Run(0, "", ""));
        Run full = withBrokenOutput(false);
        assertThat(full.status()).isEqualTo(1);
        assertThat(full.err()).startsWith("error: Cannot write to standard output: refused.");
    }

    private static Run withBrokenOutput(boolean isPipe) {
        OutputStream broken = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("Refused");
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                write(0);
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = new KeyheatCommand(new Terminal(broken, () -> isPipe, err, false), files -> 0)
                .execute("simulate", "--list");
        return new Run(status, "", err.toString(UTF_8));
    }

    private static void assertRefused(Run run, String cause) {
        assertThat(run.status()).as(run.err()).isEqualTo(2);
        assertThat(run.err()).contains(cause, "--help");
        assertThat(run.out()).isEmpty();
    }
}
