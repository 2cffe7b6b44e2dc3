package dev.keyheat.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.keyheat.access.internal.files.JsonDocuments;
import java.io.IOException;

/** The public front of {@link JsonDocuments}, which documents each member. */
public final class JsonTree {

    private JsonTree() {}

    public static JsonNode parse(byte[] document) throws IOException {
        return JsonDocuments.parse(document);
    }
}
