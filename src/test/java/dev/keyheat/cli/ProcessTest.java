package dev.keyheat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.Main;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own has: standard streams and an exit status. */
class ProcessTest {
    @TempDir
    Path folder;

    @Test
    void aLogIsReadFromAPipeAndWrittenToOne() throws IOException, InterruptedException {
        String log = "timestamp,row_key,operation\n2025-01-15T10:00:00.000Z,é,read\n";

        assertThat(run(log, "convert", "-")).isEqualTo(new Run(0, log, ""));
    }

    @Test
    void wrongUsageExitsWithTwo() throws IOException, InterruptedException {
        Run run = run("", "analyze", "--no-such-option");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("See 'keyheat analyze --help'.");
    }

    private Run run(String input, String... args) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(args));
        Path errors = folder.resolve("errors.txt");
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(errors.toFile());
        // Java announces these on standard error.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        Process process = builder.start();
        try (var stdin = process.getOutputStream()) {
            stdin.write(input.getBytes(StandardCharsets.UTF_8));
        }
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Run(process.waitFor(), out, Files.readString(errors));
    }
}
