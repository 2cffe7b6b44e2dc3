package dev.keyheat.ingest.internal.stores;

import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.ingest.internal.format.CountedWarning;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Gathers the cells of one edit in an HBase write-ahead log, and gives one access for each of their rows. */
final class WalEdit {
    /** What both of the printer's forms write between edits. */
    static final Pattern STATUS_LINE = Pattern.compile(
            "Writer Classes:|Cell Codec Class:|edit heap size:|position:|cell total size sum:|total_size_sum:");

    private static final CountedWarning MARKER =
            new CountedWarning("Left out %s of HBase's own: markers and system tables.", "cell");

    private record Row(long time, boolean onlyDeletes, long bytes) {
        Row and(Row later) {
            return new Row(
                    time, onlyDeletes && later.onlyDeletes, bytes < 0 ? later.bytes : bytes + Math.max(0, later.bytes));
        }
    }

    private final ReaderOutput output;
    private final Map<RowKey, Row> rows = new LinkedHashMap<>();
    private String table = "";

    WalEdit(ReaderOutput output) {
        this.output = output;
    }

    /** Starts an edit, forgetting any that was not finished. */
    void start(String tableName) {
        rows.clear();
        table = tableName;
    }

    /** Adds a cell, whose row is spelt as HBase's {@code toStringBinary} spells it. */
    void cell(long time, String row, String family, String type, long bytes) {
        if (family.equals("METAFAMILY") || table.startsWith("hbase:")) {
            output.warn(MARKER);
            return;
        }
        RowKey key = RowKey.ofEscaped(row);
        ReaderOutput.checkKeyLength(key.length());
        rows.merge(key, new Row(time, type.startsWith("Delete"), bytes), Row::and);
    }

    void finish() {
        rows.forEach((key, row) ->
                output.accept(output.start(row.time(), row.onlyDeletes() ? Operation.DELETE : Operation.WRITE)
                        .key(key)
                        .table(table)
                        .bytes(row.bytes())));
        rows.clear();
    }
}
