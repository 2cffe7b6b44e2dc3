package dev.keyheat.index;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Workers;

/** Sorts an index again, with each row behind its time. All reading is in sequence, so any size will do. */
final class TimeOrder {
    private static final int FEWEST_RECORDS_A_THREAD = 1 << 15;

    private TimeOrder() {}

    static void feed(AccessIndex index, ColumnNames names, Budget budget, AccessSink sink, Progress progress) {
        try (RowSorter sorter = new RowSorter(budget)) {
            Steps sorting = new Steps(progress, "Sorting by time", index.records());
            int parts = Math.min(budget.threads(), index.records() / FEWEST_RECORDS_A_THREAD + 1);
            Workers.run(parts, parts, part -> {
                int from = (int) ((long) index.records() * part / parts);
                int to = (int) ((long) index.records() * (part + 1) / parts);
                collect(index, from, to, names.ids(), sorter.buffer(), sorting);
            });
            RunMerge rows = new RunMerge(
                    sorter.finish(progress).stream().map(Run::whole).toList());
            Steps feeding = new Steps(progress, "Reading in time order", index.records());
            Row fields = new Row();
            Access access = new Access();
            for (int done = 0; rows.next(); done++) {
                feeding.passed(done);
                sink.accept(fields.read(rows.row(), Long.BYTES, rows.length(), names, access)
                        .table(index.table()));
            }
        }
    }

    private static void collect(AccessIndex index, int from, int to, ColumnNames.Ids ids, RowBuffer rows, Steps steps) {
        AccessIndex.Reader reader = index.reader();
        int rank = index.rankAt(from);
        for (int record = from; record < to; record++) {
            steps.passed(record);
            if (record == index.firstRecord(rank + 1)) {
                rank++;
            }
            Access access = reader.read(rank, record);
            int start = rows.reserve(Long.BYTES + Row.mostBytes(access));
            rows.commit(Row.write(access, ids, rows.bytes(), Row.writeTime(access.time(), rows.bytes(), start)));
        }
    }
}
