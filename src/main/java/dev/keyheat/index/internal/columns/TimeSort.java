package dev.keyheat.index.internal.columns;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Workers;
import dev.keyheat.index.internal.rows.ColumnNames;
import dev.keyheat.index.internal.rows.RowCodec;
import dev.keyheat.index.internal.rows.TableMetadata;
import dev.keyheat.index.internal.sort.ExternalSorter;
import dev.keyheat.index.internal.sort.PhaseProgress;
import dev.keyheat.index.internal.sort.RowBuffer;
import dev.keyheat.index.internal.sort.RunMerge;
import dev.keyheat.index.internal.sort.SortedRun;
import dev.keyheat.index.internal.storage.MemoryBudget;

/** Gives an index's records in time order, by sorting them again with the time in front. It works beyond memory. */
public final class TimeSort {

    /** With fewer, starting a thread costs more than it saves. */
    private static final int FEWEST_RECORDS_A_THREAD = 1 << 15;

    private TimeSort() {}

    public static void feed(
            Columns columns, TableMetadata table, MemoryBudget budget, AccessSink sink, Progress progress) {
        try (ExternalSorter sorter = new ExternalSorter(budget)) {
            PhaseProgress sorting = new PhaseProgress(progress, "Sorting by time", columns.records());
            int parts = Math.min(budget.threads(), columns.records() / FEWEST_RECORDS_A_THREAD + 1);
            Workers.run(parts, parts, part -> {
                int from = (int) ((long) columns.records() * part / parts);
                int to = (int) ((long) columns.records() * (part + 1) / parts);
                collect(columns, table, from, to, sorter.buffer(), sorting);
            });
            RunMerge rows = new RunMerge(
                    sorter.finish(progress).stream().map(SortedRun::whole).toList());
            PhaseProgress feeding = new PhaseProgress(progress, "Reading in time order", columns.records());
            RowCodec fields = new RowCodec();
            Access access = new Access();
            for (int done = 0; rows.hasRow(); rows.next(), done++) {
                feeding.step(done);
                sink.accept(fields.read(rows.row(), Long.BYTES, rows.length(), table, access));
            }
        }
    }

    private static void collect(
            Columns columns, TableMetadata table, int from, int to, RowBuffer rows, PhaseProgress steps) {
        RecordReader reader = new RecordReader(columns, table);
        ColumnNames.Ids ids = table.columnNames().ids();
        int rank = columns.rankAt(from);
        for (int record = from; record < to; record++) {
            steps.step(record);
            if (record == columns.firstRecord(rank + 1)) {
                rank++;
            }
            Access access = reader.read(rank, record);
            int start = rows.reserve(Long.BYTES + RowCodec.mostBytes(access));
            rows.commit(
                    RowCodec.write(access, ids, rows.bytes(), RowCodec.writeTime(access.time(), rows.bytes(), start)));
        }
    }
}
