package dev.keyheat.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.keyheat.access.RowKey;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;

/** Counts a workload into a grid's bands and windows the plain way, with no parser and no index, and compares. */
final class GridCheck {
    private GridCheck() {}

    /** Fails unless every cell that {@code grid --json} printed is right. */
    static void verify(String json, LogFile log) throws IOException {
        JsonNode grid = new ObjectMapper().readTree(json);
        RowKey[] firstKeys = keys(grid, "firstKey");
        RowKey[] lastKeys = keys(grid, "lastKey");
        long[] starts = grid.get("windows").findValuesAsText("start").stream()
                .mapToLong(start -> Instant.parse(start).toEpochMilli())
                .toArray();
        long[][] cells = new long[firstKeys.length][starts.length];
        log.workload().feed(log.accesses(), access -> {
            RowKey key = access.key();
            int band = atOrBefore(Arrays.binarySearch(firstKeys, key));
            if (key.compareTo(lastKeys[band]) > 0) {
                throw new IllegalStateException("No band of " + log + " holds " + key);
            }
            cells[band][atOrBefore(Arrays.binarySearch(starts, access.time()))]++;
        });
        if (!Arrays.deepEquals(cells, new ObjectMapper().treeToValue(grid.get("cells"), long[][].class))) {
            throw new IllegalStateException("The grid of " + log + " differs from a plain count");
        }
    }

    private static RowKey[] keys(JsonNode grid, String field) {
        return grid.get("bands").findValuesAsText(field).stream()
                .map(RowKey::ofEscaped)
                .toArray(RowKey[]::new);
    }

    private static int atOrBefore(int found) {
        return found >= 0 ? found : -found - 2;
    }
}
