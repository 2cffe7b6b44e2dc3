package dev.keyheat.schema.internal.declared;

import dev.keyheat.access.Figures;
import dev.keyheat.access.FileFailure;
import dev.keyheat.access.KeyheatException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Reads a key schema from a file, which holds Keyheat's own text, or Bigtable's schema as JSON, YAML or Terraform. */
public final class SchemaFiles {
    /** A table's whole description, with hundreds of column families, is far smaller. */
    private static final long MOST_BYTES = 1_000_000;

    /** A lone word is more likely a file's name, mistyped, than a key of one field. */
    private static final Pattern FILE_NAME = Pattern.compile("(?i)[^<{]*\\.(json|ya?ml|txt|schema|tf|tfstate)|\\w+");

    private SchemaFiles() {}

    /** The checked text of a schema, from an option that is either a file's name or the schema itself. */
    public static String textOf(String option) {
        try {
            Path file = Path.of(option);
            if (!option.isBlank() && Files.exists(file)) {
                return read(file);
            } else if (FILE_NAME.matcher(option).matches()) {
                throw new KeyheatException("There is no file called " + option
                        + ". A key schema is a file, or text with its fields in angle brackets, such as 'order#<id>'.");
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
            String text = checked(decode(bytes));
            if (text.isEmpty()) {
                throw new KeyheatException("It is empty. Put a key schema in it, such as order#<id>.");
            }
            return text;
        } catch (IOException e) {
            throw FileFailure.ofReading(file.toString(), e);
        } catch (KeyheatException e) {
            throw new KeyheatException(file + ": " + e.getMessage(), e);
        }
    }

    /** PowerShell saves a command's output as UTF-16. Without a byte order mark, the zero in an ASCII letter shows it. */
    private static String decode(byte[] bytes) {
        Charset charset = StandardCharsets.UTF_8;
        if (bytes.length > 1 && (bytes[0] == 0 || (bytes[0] & bytes[1] & 0xFE) == 0xFE)) {
            charset = StandardCharsets.UTF_16;
        } else if (bytes.length > 1 && bytes[1] == 0) {
            charset = StandardCharsets.UTF_16LE;
        }
        String notText =
                "It is not text in UTF-8 or UTF-16. Save it as UTF-8, and write other bytes of a key as \\xHH.";
        try {
            String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            if (text.indexOf(0) >= 0) {
                throw new KeyheatException(notText);
            }
            return text.replaceFirst("^\uFEFF+", "");
        } catch (CharacterCodingException e) {
            throw new KeyheatException(notText, e);
        }
    }

    private static String checked(String content) {
        String text = SchemaDocument.isOne(content) ? SchemaDocument.toText(content) : content;
        return SchemaText.parse(text).isEmpty() ? "" : text.strip();
    }
}
