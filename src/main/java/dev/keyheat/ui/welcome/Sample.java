package dev.keyheat.ui.welcome;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.keyheat.access.AccessSource;
import dev.keyheat.ingest.LogFiles;
import dev.keyheat.ingest.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** A log that ships inside the jar. */
record Sample(String file, String title, String description) {
    static List<Sample> all() {
        try (InputStream in = open("samples.json")) {
            JsonNode samples = new ObjectMapper().readTree(in).path("samples");
            return samples.valueStream()
                    .map(sample -> new Sample(
                            sample.path("file").asText(),
                            sample.path("title").asText(),
                            sample.path("description").asText()))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    AccessSource source() {
        return LogFiles.ofStream(file, () -> open(file), ReadOptions.DEFAULTS);
    }

    private static InputStream open(String name) {
        return Objects.requireNonNull(Sample.class.getResourceAsStream("/dev/keyheat/samples/" + name), name);
    }
}
