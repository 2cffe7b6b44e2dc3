package dev.keyheat.schema.internal.declared;

import com.fasterxml.jackson.databind.JsonNode;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.RowKey;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.PatternParser;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;

/** Turns Bigtable's {@code rowKeySchema} into the text of a key schema. */
final class BigtableSchema {
    /** Between the fields of a key in Bigtable's ordered code. */
    private static final RowKey ORDERED_CODE_DELIMITER = RowKey.of(new byte[] {0, 1});

    private BigtableSchema() {}

    /** From a table's description, or from the schema alone. Names may be in camel case or have underscores. */
    static String toText(JsonNode root) {
        JsonNode table = root.isArray() && root.size() == 1 ? root.get(0) : root;
        JsonNode schema = child(table, "rowKeySchema").isObject() ? child(table, "rowKeySchema") : table;
        JsonNode fields = schema.path("fields");
        if (!fields.isArray() || fields.isEmpty()) {
            throw new KeyheatException("It has no rowKeySchema with fields. A table has one only if it was given one.");
        }
        RowKey delimiter = delimiter(schema.path("encoding"), fields.size());
        List<String> slots = new ArrayList<>();
        for (JsonNode field : fields) {
            String name = child(field, "fieldName").asText("").replaceAll("[^\\p{L}\\p{N}_]", "_");
            boolean usable = PatternParser.NAME.matcher(name).matches() && !PatternParser.RESERVED.contains(name);
            String hints = delimiter.equals(ORDERED_CODE_DELIMITER) ? "" : hints(field.path("type"));
            slots.add("<" + (usable ? name : "field" + (slots.size() + 1)) + hints + ">");
        }
        return String.join(KeyPattern.escape(delimiter.toString()), slots);
    }

    private static RowKey delimiter(JsonNode encoding, int fields) {
        JsonNode delimited = child(encoding, "delimitedBytes");
        if (!child(encoding, "orderedCodeBytes").isMissingNode()) {
            return ORDERED_CODE_DELIMITER;
        } else if (delimited.path("delimiter").asText("").isEmpty() && fields > 1) {
            throw new KeyheatException("Its rowKeySchema has several fields, and no encoding that says what stands"
                    + " between them: delimitedBytes with a delimiter, or orderedCodeBytes.");
        }
        // The API gives bytes in base64. A definition file that is written by hand has the delimiter itself.
        String text = delimited.path("delimiter").asText("");
        return text.matches("([A-Za-z0-9+/]{4})*[A-Za-z0-9+/]{2}([A-Za-z0-9+/]{2}|[A-Za-z0-9+/]=|==)")
                ? RowKey.of(Base64.getDecoder().decode(text))
                : RowKey.of(text);
    }

    /** A big-endian number has a fixed width, and any of its bytes may be the delimiter. */
    private static String hints(JsonNode type) {
        JsonNode time = child(child(type, "timestampType").path("encoding"), "unixMicrosInt64");
        if (!child(time, "bigEndianBytes").isMissingNode()) {
            return ":8:int:us";
        }
        return child(child(type, "int64Type").path("encoding"), "bigEndianBytes")
                        .isMissingNode()
                ? ""
                : ":8";
    }

    private static JsonNode child(JsonNode node, String camelCase) {
        return node.has(camelCase)
                ? node.path(camelCase)
                : node.path(camelCase.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT));
    }
}
