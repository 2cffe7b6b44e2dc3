package dev.keyheat.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.keyheat.export.internal.text.JsonEscapingWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;

/** How all of Keyheat's JSON is written: UTF-8, a field a line, a final line break, and the stream left open. */
public final class JsonOutput {
    /** Writes one JSON value. */
    @FunctionalInterface
    public interface Body {
        void writeTo(JsonGenerator json) throws IOException;
    }

    private JsonOutput() {}

    /** Writes records, lists and maps as they are, nulls included. */
    public static void write(Object value, OutputStream out) throws IOException {
        stream(out, json -> new ObjectMapper().writeValue(json, value));
    }

    /** Writes token by token, which suits a large value and spares the start-up time of data binding. */
    public static void stream(OutputStream out, Body body) throws IOException {
        JsonFactory factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
                .build();
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator("");
        // Over a writer, an emoji in a key stands as it is; over bytes, Jackson would escape it.
        try (JsonGenerator json =
                factory.createGenerator(new JsonEscapingWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8)))) {
            json.setPrettyPrinter(new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(new DefaultIndenter("  ", "\n"))
                    .withArrayIndenter(DefaultPrettyPrinter.NopIndenter.instance));
            body.writeTo(json);
            json.writeRaw('\n');
        }
    }
}
