package dev.keyheat.access.internal.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;
import java.io.IOException;
import java.io.InputStream;

/** Parses one JSON document into a tree without an {@code ObjectMapper}, whose 400 classes would slow every launch. */
public final class JsonDocuments {
    /** Far more than any scenario or pack. A larger file is most likely a log that was given by mistake. */
    private static final int MOST_BYTES = 16 << 20;

    private static final JsonFactory PARSERS = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private JsonDocuments() {}

    /** Reads a document that a person wrote. A mistake is a {@link KeyheatException} that names the origin and line. */
    public static JsonNode read(String origin, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MOST_BYTES + 1);
        if (bytes.length > MOST_BYTES) {
            throw new KeyheatException(
                    origin + " is over " + Figures.bytes(MOST_BYTES) + ", too large to be read as one JSON document.");
        }
        try {
            return parse(bytes);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String cause = String.valueOf(e.getOriginalMessage())
                    .replaceAll(
                            "(?s) \\((start marker|bound as|for \\w+ starting|not recognized as one).*|: enable `.*",
                            "");
            throw new KeyheatException(
                    origin + (at == null ? "" : ", line " + at.getLineNr() + ", column " + at.getColumnNr())
                            + ": this is not valid JSON. " + cause + (cause.endsWith("?") ? "" : "."),
                    e);
        }
    }

    /** A missing node for an empty document. */
    public static JsonNode parse(byte[] document) throws IOException {
        try (JsonParser parser = PARSERS.createParser(document)) {
            JsonNode root = parser.nextToken() == null ? NODES.missingNode() : value(parser);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "More follows the end of the document");
            }
            return root;
        }
    }

    private static JsonNode value(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                ObjectNode object = NODES.objectNode();
                while (parser.nextValue() != JsonToken.END_OBJECT) {
                    object.set(parser.currentName(), value(parser));
                }
                yield object;
            }
            case START_ARRAY -> {
                ArrayNode array = NODES.arrayNode();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    array.add(value(parser));
                }
                yield array;
            }
            case VALUE_NUMBER_INT ->
                switch (parser.getNumberType()) {
                    case INT -> NODES.numberNode(parser.getIntValue());
                    case LONG -> NODES.numberNode(parser.getLongValue());
                    default -> NODES.numberNode(parser.getBigIntegerValue());
                };
            case VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDoubleValue());
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
            case VALUE_STRING -> NODES.textNode(parser.getText());
            default -> NODES.nullNode();
        };
    }
}
