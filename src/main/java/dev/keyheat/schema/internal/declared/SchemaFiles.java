package dev.keyheat.schema.internal.declared;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.keyheat.access.Figures;
import dev.keyheat.access.FileFailure;
import dev.keyheat.access.KeyheatException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Reads a key schema from a file, which holds Keyheat's own text, or Bigtable's schema as JSON or YAML. */
public final class SchemaFiles {
    /** A table's whole description, with hundreds of column families, is far smaller. */
    private static final long MOST_BYTES = 1_000_000;

    private static final Pattern STRUCTURED = Pattern.compile(
            "(?s)\\s*(\\[\\s*)?\\{\\s*[\"}].*|.*(^|\\n)\\s*(fields|encoding|name|row_?[kK]ey_?[sS]chema):\\s.*");
    private static final Pattern FILE_NAME = Pattern.compile("(?i)[^<{]*\\.(json|ya?ml|txt|schema)");

    private SchemaFiles() {}

    /** The checked text of a schema, from an option that is either a file's name or the schema itself. */
    public static String textOf(String option) {
        try {
            Path file = Path.of(option);
            if (!option.isBlank()
                    && (Files.exists(file) || FILE_NAME.matcher(option).matches())) {
                return read(file);
            }
        } catch (InvalidPathException notAFile) {
            // Angle brackets cannot be in a file's name on Windows.
        }
        return checked(option);
    }

    /** Throws a {@link KeyheatException} that names the file. */
    public static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes((int) MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw new KeyheatException("It is over " + Figures.bytes(MOST_BYTES) + ", too large for a key schema.");
            }
            // PowerShell saves a command's output as UTF-16.
            boolean wide = bytes.length > 1 && (bytes[0] & bytes[1] & 0xFE) == 0xFE;
            return checked(new String(bytes, wide ? StandardCharsets.UTF_16 : UTF_8).replaceFirst("^\uFEFF", ""));
        } catch (IOException e) {
            throw FileFailure.ofReading(file.toString(), e);
        } catch (KeyheatException e) {
            throw new KeyheatException(file + ": " + e.getMessage(), e);
        }
    }

    private static String checked(String content) {
        String text = STRUCTURED.matcher(content).matches() ? BigtableSchema.toText(tree(content)) : content.strip();
        SchemaText.parse(text);
        return text;
    }

    private static JsonNode tree(String content) {
        try {
            boolean json = content.strip().startsWith("{") || content.strip().startsWith("[");
            return (json ? new ObjectMapper() : new YAMLMapper()).readTree(content);
        } catch (JsonProcessingException e) {
            throw new KeyheatException(
                    "It is not valid JSON or YAML"
                            + (e.getLocation() == null
                                    ? ""
                                    : ", at line " + e.getLocation().getLineNr())
                            + ". Save the table's description again, whole.",
                    e);
        }
    }
}
