package dev.keyheat.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.JsonField;
import dev.keyheat.access.KeyheatException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** The built-in scenarios: each is {@code scenarios/NAME.json} and a line of {@code scenarios/list.txt}. */
public final class Scenarios {
    private Scenarios() {}

    /** In the order in which they are offered. */
    public static List<String> names() {
        try (InputStream in = open("list.txt")) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Scenario named(String name) {
        if (!names().contains(name)) {
            throw new KeyheatException(
                    "There is no built-in scenario called " + name + ". They are: " + String.join(", ", names()) + ".");
        }
        try (InputStream in = open(name + ".json")) {
            return Scenario.of(JsonField.read(name, in));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static InputStream open(String file) {
        return Objects.requireNonNull(Scenarios.class.getResourceAsStream("scenarios/" + file), file);
    }
}
