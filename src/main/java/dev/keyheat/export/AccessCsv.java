package dev.keyheat.export;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.Progress;
import dev.keyheat.access.Role;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.csv.CsvHeaderMarks;
import dev.keyheat.export.internal.text.CsvCells;
import dev.keyheat.export.internal.text.CsvColumns;
import dev.keyheat.index.AccessIndex;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;

/**
 * Writes Keyheat's own CSV, which reads back with nothing lost. A failure to write is an {@link UncheckedIOException}.
 */
public final class AccessCsv {

    private final CsvCells cells;
    private final CsvColumns columns;
    private long second = Long.MIN_VALUE;
    private byte[] timeText = new byte[0];

    /** Writes the header, for the accesses that the columns were shown. */
    private AccessCsv(OutputStream out, CsvColumns columns) {
        this.cells = new CsvCells(out);
        this.columns = columns;
        columns.roles().forEach((role, escaped) -> header(role.header(), escaped));
        columns.further().forEach((name, escaped) -> header(CsvHeaderMarks.ofFurther(name), escaped));
        columns.facts().keySet().forEach(name -> header(name, false));
        cells.endRow();
    }

    /** Writes a whole index, earliest access first. */
    public static void write(AccessIndex index, OutputStream out, Progress progress) {
        CsvColumns columns = new CsvColumns(index.columnNames());

        AccessIndex.Reader reader = index.reader();
        for (int rank = 0; rank < index.keys(); rank++) {
            progress.check();
            int end = index.firstRecord(rank + 1);
            for (int record = index.firstRecord(rank); record < end; record++) {
                columns.accept(reader.read(rank, record));
            }
        }
        columns.describe(index.info());
        AccessCsv csv = new AccessCsv(out, columns);
        index.inTimeOrder(csv::row, progress);
        csv.finish();
    }

    /**
     * Streams a log of any size in the order that it comes. The source is run twice, first to find the columns, so it
     * must give the same accesses each time, on one thread.
     */
    public static void write(AccessSource source, OutputStream out, Progress progress) {
        CsvColumns columns = new CsvColumns(List.of());
        columns.describe(source.feed(() -> columns, progress));
        AccessCsv csv = new AccessCsv(out, columns);
        source.feed(() -> csv::row, progress);
        csv.finish();
    }

    private void row(Access access) {
        columns.roles().forEach((role, escaped) -> cell(access, role, escaped));
        FurtherColumns values = access.columns();
        columns.further().forEach((name, escaped) -> {
            int column = values.indexOf(name);
            if (column < 0) {
                cells.text("", false);
            } else {
                cells.text(values.buffer(column), values.offset(column), values.length(column), escaped);
            }
        });
        columns.facts().values().forEach(fact -> cells.text(fact, false));
        cells.endRow();
    }

    /** Writes out what is buffered, and leaves the stream open. */
    private void finish() {
        cells.flush();
    }

    private void header(String name, boolean escaped) {
        cells.text(escaped ? name + CsvHeaderMarks.ESCAPED : name, false);
    }

    private void cell(Access access, Role role, boolean escaped) {
        Scan logged = access.scan();
        Scan scan = logged == null ? CsvColumns.NO_SCAN : logged;
        switch (role) {
            case TIME -> time(access.time());
            case KEY -> cells.text(access.keyBuffer(), access.keyOffset(), access.keyLength(), escaped);
            case OPERATION ->
                cells.text(columns.namesOperations() ? access.operation().label() : "", false);
            case COUNT -> cells.whole(access.count());
            case BYTES -> cells.whole(access.bytes());
            case LATENCY -> cells.thousandths(access.latencyMicros());
            case TABLE -> cells.text(access.table(), escaped);
            case END_KEY -> {
                RowKey endKey = scan.endKey();
                byte[] end = endKey == null ? new byte[0] : endKey.toBytes();
                cells.text(end, 0, end.length, escaped);
            }
            case SCAN_LIMIT -> cells.whole(scan.limit());
            case ROWS_RETURNED -> cells.whole(scan.rowsReturned());
            case FILTER -> cells.text(scan.filter(), escaped);
            case STATUS -> throw new IllegalStateException("The status is written among the further columns");
        }
    }

    /** Neighbouring rows mostly share their second, so only the milliseconds are written afresh. */
    private void time(long time) {
        if (Math.floorDiv(time, 1_000) != second) {
            second = Math.floorDiv(time, 1_000);
            timeText = Instant.ofEpochSecond(second, 1_000_000).toString().getBytes(US_ASCII);
        }
        int millis = Math.floorMod(time, 1_000);
        for (int at = timeText.length - 2; timeText[at] != '.'; at--) {
            timeText[at] = (byte) ('0' + millis % 10);
            millis /= 10;
        }
        cells.text(timeText, 0, timeText.length, false);
    }
}
