package dev.keyheat.export;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.csv.CsvCells;
import dev.keyheat.export.internal.text.JsonParts;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.index.KeyRange;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** A grid's cells for other programs. Both keys of a band are inclusive; a window holds its start but not its end. */
public final class GridText {
    private GridText() {}

    public static void writeJson(Grid grid, OutputStream out) throws IOException {
        JsonOutput.stream(out, json -> {
            json.writeStartObject();
            json.writeStringField("metric", grid.metric().id());
            json.writeNumberField("sampleEvery", grid.index().info().sampleEvery());
            if (!grid.counted().info().portion().isWhole()) {
                JsonParts.filter(json, grid.counted().info(), KeyStyle.TEXT);
            }
            json.writeArrayFieldStart("bands");
            for (int band = 0; band < grid.bands().count(); band++) {
                KeyRange keys = grid.bands().get(band);
                writePair(
                        json,
                        "firstKey",
                        grid.index().key(keys.from()),
                        "lastKey",
                        grid.index().key(keys.to() - 1));
            }
            json.writeEndArray();
            json.writeArrayFieldStart("windows");
            List<String> edges = windowEdges(grid);
            for (int window = 0; window < grid.windows().count(); window++) {
                writePair(json, "start", edges.get(window), "end", edges.get(window + 1));
            }
            json.writeEndArray();
            json.writeArrayFieldStart("cells");
            for (int band = 0; band < grid.bands().count(); band++) {
                json.writeRawValue(cellsOf(grid, band));
            }
            json.writeEndArray();
            json.writeEndObject();
        });
    }

    /** A row for each cell, band after band. Keys are always escaped, so no spreadsheet takes one for a formula. */
    public static void writeCsv(Grid grid, OutputStream out) {
        CsvCells csv = new CsvCells(out);
        for (String name :
                List.of("first_key", "last_key", "start", "end", grid.metric().id())) {
            csv.text(name, false);
        }
        LogInfo info = grid.index().info();
        if (info.isSample()) {
            csv.text("sample_every", false);
        }
        csv.endRow();
        List<String> edges = windowEdges(grid);
        for (int band = 0; band < grid.bands().count(); band++) {
            KeyRange keys = grid.bands().get(band);
            List<byte[]> ends = IntStream.of(keys.from(), keys.to() - 1)
                    .mapToObj(grid.index()::key)
                    .map(RowKey::toBytes)
                    .toList();
            for (int window = 0; window < grid.windows().count(); window++) {
                ends.forEach(key -> csv.text(key, 0, key.length, true));
                csv.text(edges.get(window), false);
                csv.text(edges.get(window + 1), false);
                csv.text(
                        appendNumber(new StringBuilder(), grid.value(band, window), "")
                                .toString(),
                        false);
                if (info.isSample()) {
                    csv.text(Integer.toString(info.sampleEvery()), false);
                }
                csv.endRow();
            }
        }
        csv.flush();
    }

    /** A band's cells as a JSON array. Jackson's checks for each value would take longer than counting them did. */
    private static String cellsOf(Grid grid, int band) {
        StringBuilder cells = new StringBuilder("[");
        for (int window = 0; window < grid.windows().count(); window++) {
            appendNumber(cells.append(window == 0 ? "" : ", "), grid.value(band, window), "null");
        }
        return cells.append(']').toString();
    }

    private static List<String> windowEdges(Grid grid) {
        return IntStream.rangeClosed(0, grid.windows().count())
                .mapToObj(edge ->
                        Instant.ofEpochMilli(grid.windows().get(edge).start()).toString())
                .toList();
    }

    private static void writePair(JsonGenerator json, String first, Object from, String last, Object to)
            throws IOException {
        json.writeStartObject();
        json.writeStringField(first, from.toString());
        json.writeStringField(last, to.toString());
        json.writeEndObject();
    }

    private static StringBuilder appendNumber(StringBuilder text, double value, String none) {
        if (Double.isNaN(value)) {
            return text.append(none);
        }
        return value == (double) (long) value
                ? text.append((long) value)
                : text.append(BigDecimal.valueOf(value)
                        .setScale(6, RoundingMode.HALF_EVEN)
                        .stripTrailingZeros()
                        .toPlainString());
    }
}
