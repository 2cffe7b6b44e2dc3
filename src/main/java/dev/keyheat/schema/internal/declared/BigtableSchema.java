package dev.keyheat.schema.internal.declared;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.RowKey;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.PatternParser;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns Bigtable's {@code rowKeySchema} into the text of a key schema, or refuses what that text cannot say. */
final class BigtableSchema {
    /** Between the fields of a key in Bigtable's ordered code. */
    private static final RowKey ORDERED_CODE_DELIMITER = RowKey.of(new byte[] {0, 1});

    private static final Pattern BASE_64 =
            Pattern.compile("([A-Za-z0-9+/]{4})*+([A-Za-z0-9+/]{3}=|[A-Za-z0-9+/]{2}==)?");
    private static final Pattern ASCENDING = Pattern.compile("(?i)|ASC(ENDING)?|.*UNSPECIFIED");
    private static final String AS_TEXT = " Write the key schema as text instead, such as '<user>#<n:8>'.";

    private final JsonNode fields;
    private final String joining;
    private final RowKey delimiter;

    private BigtableSchema(JsonNode schema) {
        fields = schema.path("fields");
        if (!fields.isArray() || fields.isEmpty()) {
            throw new KeyheatException("It has no rowKeySchema with fields. A table has one only if it was given one.");
        }
        joining = choice(schema.path("encoding"));
        delimiter = delimiter(schema.path("encoding"));
    }

    /** Names may be in camel case or have underscores. */
    static String toText(JsonNode schema) {
        // Terraform holds the schema as a type whose kind is a struct.
        JsonNode struct = child(schema, "structType");
        return new BigtableSchema(struct.isObject() ? struct : schema).text();
    }

    private String text() {
        Set<String> names = new HashSet<>(PatternParser.RESERVED);
        List<String> slots = new ArrayList<>();
        for (JsonNode field : fields) {
            String given =
                    Normalizer.normalize(child(field, "fieldName").asText("").strip(), Normalizer.Form.NFC);
            String title = "Its field " + (given.isEmpty() ? String.valueOf(slots.size() + 1) : given);
            String name = given.isEmpty() ? "field" + (slots.size() + 1) : given.replaceAll("[^\\p{L}\\p{N}_]", "_");
            name = PatternParser.NAME.matcher(name).matches() ? name : "_" + name;
            while (!names.add(name)) {
                name += "_";
            }
            requireNoOptions(field, title);
            slots.add("<" + name + hints(field.path("type"), title) + ">");
        }
        return String.join(KeyPattern.escape(delimiter.toString()), slots);
    }

    private RowKey delimiter(JsonNode encoding) {
        String text = child(encoding, "delimitedBytes").path("delimiter").asText("");
        if (!List.of("", "singleton", "delimitedBytes", "orderedCodeBytes").contains(joining)) {
            throw new KeyheatException(
                    "Its fields are joined by " + joining + ", which Keyheat cannot read." + AS_TEXT);
        } else if (isEscaped()) {
            return ORDERED_CODE_DELIMITER;
        } else if (text.isEmpty() && fields.size() > 1) {
            throw new KeyheatException(
                    "Its rowKeySchema has several fields, and no encoding that says what stands"
                            + " between them: delimitedBytes with a delimiter, or orderedCodeBytes. In YAML, put '#' in quotes.");
        }
        // The API gives bytes in base64. A definition file for gcloud may have the delimiter itself.
        return BASE_64.matcher(text).matches() ? RowKey.of(Base64.getDecoder().decode(text)) : RowKey.of(text);
    }

    private boolean isEscaped() {
        return joining.equals("orderedCodeBytes");
    }

    /** A descending field has its bits inverted, and any other option may change its bytes as much. */
    private static void requireNoOptions(JsonNode field, String title) {
        if (!field.isObject()) {
            throw new KeyheatException(title + " must have a fieldName and a type.");
        }
        for (Map.Entry<String, JsonNode> option : field.properties()) {
            JsonNode value = option.getValue();
            boolean harmless =
                    value.isValueNode() && ASCENDING.matcher(value.asText("")).matches();
            if (!harmless && !List.of("fieldName", "type").contains(camelCase(option.getKey()))) {
                throw new KeyheatException(
                        title + " has " + option.getKey() + (value.isValueNode() ? ": " + value.asText() : "")
                                + ", which Keyheat cannot read." + AS_TEXT);
            }
        }
    }

    private String hints(JsonNode type, String title) {
        String kind = choice(type);
        JsonNode encoding = child(type, kind).path("encoding");
        String way = choice(encoding);
        return switch (kind) {
            case "", "stringType", "bytesType" -> {
                if (!List.of("", "utf8Bytes", "utf8Raw", "raw").contains(way)) {
                    throw unreadable(title, way, "utf8Bytes or raw");
                }
                yield "";
            }
            // Google's guide spells it intType, and gives a timestamp's number an encoding of its own.
            case "int64Type", "intType" -> integer(encoding, title);
            case "timestampType" -> {
                if (!way.equals("unixMicrosInt64")) {
                    throw unreadable(title, way, "unixMicrosInt64");
                }
                JsonNode number = child(encoding, way);
                yield integer(number.has("encoding") ? number.get("encoding") : number, title) + ":us";
            }
            default ->
                throw new KeyheatException(title + " is of the type " + kind
                        + ", and Keyheat reads stringType, bytesType, int64Type and timestampType." + AS_TEXT);
        };
    }

    /** A big-endian number has a fixed width unless it is escaped, and any of its bytes may be the delimiter. */
    private String integer(JsonNode encoding, String title) {
        String escaped = isEscaped() ? ":" + Hints.ESCAPED : "";
        return switch (choice(encoding)) {
            case "bigEndianBytes" -> (isEscaped() ? "" : ":8") + ":int" + escaped;
            case "orderedCodeBytes" -> ":ordered" + escaped;
            default -> throw unreadable(title, choice(encoding), "bigEndianBytes or orderedCodeBytes");
        };
    }

    private static KeyheatException unreadable(String title, String encoding, String known) {
        return new KeyheatException(title + " has " + (encoding.isEmpty() ? "no encoding" : "the encoding " + encoding)
                + ", and Keyheat reads " + known + " there." + AS_TEXT);
    }

    /** What a node that holds one of several alternatives has chosen; empty if nothing. Two match no known name. */
    private static String choice(JsonNode node) {
        return node.isValueNode()
                ? node.asText("")
                : node.properties().stream()
                        .map(chosen -> camelCase(chosen.getKey()))
                        .collect(Collectors.joining(" and "));
    }

    private static JsonNode child(JsonNode node, String name) {
        return node.properties().stream()
                .filter(child -> camelCase(child.getKey()).equals(name))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    private static String camelCase(String name) {
        return Pattern.compile("_([a-z])")
                .matcher(name)
                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    }
}
