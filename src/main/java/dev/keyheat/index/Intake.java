package dev.keyheat.index;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the accesses of any number of threads into rows for a sorter, and counts them by table. */
final class Intake {
    /** One thread's view of one table. */
    private record Share(TableRows table, Totals totals, ColumnNames.Ids columnIds) {}

    private final RowSorter sorter;
    private final Map<String, TableRows> tables = new HashMap<>();
    private final List<Share> shares = new ArrayList<>();

    Intake(RowSorter sorter) {
        this.sorter = sorter;
    }

    /** A sink for one thread. It takes a lock only for a table or a column that is new to it. */
    AccessSink sink() {
        return new Sink(sorter.buffer());
    }

    /** The tables, once all sinks are done. */
    synchronized List<TableRows> finish() {
        shares.forEach(share -> share.table().totals().add(share.totals()));
        shares.clear();
        return List.copyOf(tables.values());
    }

    private synchronized Share share(String name) {
        TableRows table = tables.computeIfAbsent(
                name, first -> new TableRows(name, tables.size(), new Totals(), new ColumnNames()));
        if (tables.size() > TableRows.MOST_TABLES) {
            throw new KeyheatException("The log names more than " + Figures.whole(TableRows.MOST_TABLES)
                    + " tables. If its table column holds something else, give that column another name.");
        }
        Share share = new Share(table, new Totals(), table.columnNames().ids());
        shares.add(share);
        return share;
    }

    private final class Sink implements AccessSink {
        private final RowBuffer buffer;
        private final Map<String, Share> byTable = new HashMap<>();
        private @Nullable Share last;

        Sink(RowBuffer buffer) {
            this.buffer = buffer;
        }

        @Override
        public void accept(Access access) {
            Share share = last;
            if (share == null || !share.table().name().equals(access.table())) {
                share = byTable.computeIfAbsent(access.table(), Intake.this::share);
                last = share;
            }
            share.totals().add(access);
            int start = buffer.reserve(TableRows.NUMBER_BYTES + Row.mostBytes(access));
            byte[] bytes = buffer.bytes();
            buffer.commit(
                    Row.write(access, share.columnIds(), bytes, share.table().writeNumber(bytes, start)));
        }
    }
}
