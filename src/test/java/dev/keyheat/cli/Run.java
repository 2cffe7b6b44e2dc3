package dev.keyheat.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** A command line that was run in this process, and what came of it. */
public record Run(int status, String out, String err) {
    /** Runs {@code keyheat} with these arguments, which may be paths and numbers too. */
    public static Run keyheat(Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        KeyheatCommand command = new KeyheatCommand(new Terminal(out, () -> false, err, false), files -> {
            throw new AssertionError("The window was opened with " + files);
        });
        int status = command.execute(Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Standard output as JSON. */
    public JsonNode json() {
        try {
            return new ObjectMapper().readTree(out);
        } catch (IOException e) {
            throw new UncheckedIOException("Not JSON: " + this, e);
        }
    }
}
