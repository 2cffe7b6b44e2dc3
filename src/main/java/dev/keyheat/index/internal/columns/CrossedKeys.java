package dev.keyheat.index.internal.columns;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Workers;
import dev.keyheat.index.internal.rows.OptionalFields;
import dev.keyheat.index.internal.rows.RowCodec;
import dev.keyheat.index.internal.rows.Totals;
import dev.keyheat.index.internal.sort.PhaseProgress;
import dev.keyheat.index.internal.storage.Storage;
import java.util.Objects;

/** Works out how many logged keys each record crosses. That needs ranks, so it comes after all other columns. */
final class CrossedKeys {
    /** People choose a multiple of this for the rows of a page, or a power of two. */
    private static final int ROUND_ROWS = 50;

    private CrossedKeys() {}

    /** It holds nothing where every record crosses only its own key. */
    static NumberColumn newColumn(Storage storage, Totals totals, int keys) {
        return new NumberColumn(storage, (int) totals.records(), 1, hasRanges(totals) ? keys : 1);
    }

    /** Fills the column, with a thread for each run of keys between two of the given ranks. */
    static void trace(Columns columns, Totals totals, int[] firstRanks, int threads, Progress progress) {
        if (hasRanges(totals)) {
            PhaseProgress tracing = new PhaseProgress(progress, "Tracing scans", columns.records());
            Workers.run(
                    threads,
                    firstRanks.length - 1,
                    part -> trace(columns, firstRanks[part], firstRanks[part + 1], tracing));
            columns.storage().finishWriting();
        }
    }

    private static boolean hasRanges(Totals totals) {
        return totals.hasOptionalFields() && totals.accesses(RowCodec.codeOf(Operation.SCAN)) > 0;
    }

    private static void trace(Columns columns, int firstRank, int endRank, PhaseProgress phase) {
        KeyReader search = new KeyReader(columns.keys());
        BytesColumn.Cursor scans =
                Objects.requireNonNull(columns.optionalFields()).cursor();
        NumberColumn.Writer writer = columns.crossed().writerAt(columns.firstRecord(firstRank));
        int rank = firstRank - 1;
        for (int record = columns.firstRecord(firstRank), end = columns.firstRecord(endRank); record < end; record++) {
            phase.step(record);
            long mark = columns.marks().get(record);
            rank += Columns.startsKey(mark) ? 1 : 0;
            Scan scan = Columns.operationCode(mark) == RowCodec.codeOf(Operation.SCAN)
                    ? OptionalFields.scan(scans.read(record), scans.length())
                    : null;
            writer.add(
                    scan == null
                            ? 1
                            : keysCrossed(scan, rank, search, columns.keys().size()));
        }
        writer.flush();
    }

    private static long keysCrossed(Scan scan, int rank, KeyReader search, int keys) {
        RowKey endKey = scan.endKey();
        int inRange = (endKey == null ? keys : search.rankFrom(rank + 1, endKey)) - rank;
        // A limit counts the rows that a filter lets through, so with one it says nothing of the rows crossed.
        long limit = isAPage(scan) ? scan.rowsReturned() : scan.limit();
        return limit > 0 && scan.filter().isEmpty() ? Math.min(inRange, limit) : inRange;
    }

    /** A scan with no end that returns a round number of rows has stopped at a limit, though the log does not give it. */
    private static boolean isAPage(Scan scan) {
        long rows = scan.rowsReturned();
        return scan.limit() == Access.UNKNOWN
                && scan.endKey() == null
                && rows >= ROUND_ROWS
                && (rows % ROUND_ROWS == 0 || Long.bitCount(rows) == 1);
    }
}
