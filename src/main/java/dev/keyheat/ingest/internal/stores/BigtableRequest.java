package dev.keyheat.ingest.internal.stores;

import com.fasterxml.jackson.databind.JsonNode;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.KeyEncoding;
import dev.keyheat.ingest.internal.bytes.Limits;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the rows in an audited Bigtable request. Fields may be spelt as in protobuf or as in its JSON. */
final class BigtableRequest {
    /** One row or range that a request touches. */
    record RowAccess(
            RowKey key, Operation operation, @Nullable Scan scan) {}

    private static final Pattern TABLE = Pattern.compile("/tables/([^/]+)");
    private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

    private BigtableRequest() {}

    /** None for a method that names no rows. Throws {@link BadLine} if one that should does not. */
    static List<RowAccess> accesses(String method, JsonNode payload) {
        JsonNode request = payload.path("request");
        List<RowAccess> accesses = new ArrayList<>();
        switch (method) {
            case "MutateRow" -> accesses.add(mutation(request));
            case "MutateRows" -> request.path("entries").forEach(entry -> accesses.add(mutation(entry)));
            case "CheckAndMutateRow", "ReadModifyWriteRow" -> {
                accesses.add(new RowAccess(key(field(request, "rowKey")), Operation.READ, null));
                accesses.add(new RowAccess(key(field(request, "rowKey")), Operation.WRITE, null));
            }
            case "ReadRows" -> reads(request, accesses);
            default -> {}
        }
        return accesses;
    }

    static String table(JsonNode payload) {
        JsonNode request = payload.path("request");
        return Stream.of(
                        field(request, "tableName"), field(request, "authorizedViewName"), payload.path("resourceName"))
                .map(name -> TABLE.matcher(name.asText()))
                .filter(Matcher::find)
                .map(name -> name.group(1))
                .findFirst()
                .orElse("");
    }

    static long responseBytes(JsonNode payload) {
        return Math.min(
                Limits.QUANTITY,
                field(payload.path("response"), "responseStreamBytes").asLong(Access.UNKNOWN));
    }

    private static RowAccess mutation(JsonNode entry) {
        boolean deletes = !entry.path("mutations").isEmpty();
        for (JsonNode mutation : entry.path("mutations")) {
            deletes &= mutation.fieldNames().hasNext()
                    && mutation.fieldNames().next().startsWith("delete");
        }
        return new RowAccess(key(field(entry, "rowKey")), deletes ? Operation.DELETE : Operation.WRITE, null);
    }

    private static void reads(JsonNode request, List<RowAccess> accesses) {
        if (!request.isObject()) {
            throw new BadLine("the entry has no request");
        }
        JsonNode rows = request.path("rows");
        field(rows, "rowKeys").forEach(key -> accesses.add(new RowAccess(key(key), Operation.READ, null)));
        field(rows, "rowRanges").forEach(range -> accesses.add(scan(request, range)));
        if (accesses.isEmpty()) {
            // Naming no rows asks for the whole table, as a range with no bounds does.
            accesses.add(scan(request, rows));
        }
    }

    private static RowAccess scan(JsonNode request, JsonNode range) {
        RowKey start = bound(range, "startKeyClosed")
                .or(() -> bound(range, "startKeyOpen"))
                .orElse(RowKey.EMPTY);
        RowKey end = bound(range, "endKeyOpen")
                .or(() -> bound(range, "endKeyClosed").map(RowKey::successor))
                .orElse(null);
        long limit = Math.min(Limits.QUANTITY, field(request, "rowsLimit").asLong());
        String filter =
                request.path("filter").isEmpty() ? "" : request.path("filter").toString();
        return new RowAccess(
                start, Operation.SCAN, new Scan(end, limit > 0 ? limit : Access.UNKNOWN, Access.UNKNOWN, filter));
    }

    private static Optional<RowKey> bound(JsonNode range, String name) {
        JsonNode bound = field(range, name);
        return bound.asText("").isEmpty() ? Optional.empty() : Optional.of(key(bound));
    }

    private static RowKey key(JsonNode base64) {
        if (!base64.isTextual()) {
            throw new BadLine("the request has no row key");
        }
        RowKey key = RowKey.of(KeyEncoding.BASE64.decode(base64.asText()));
        ReaderOutput.checkKeyLength(key.length());
        return key;
    }

    private static JsonNode field(JsonNode object, String name) {
        return object.has(name) || object.isEmpty()
                ? object.path(name)
                : object.path(CAPITAL.matcher(name).replaceAll("_$0").toLowerCase(Locale.ROOT));
    }
}
