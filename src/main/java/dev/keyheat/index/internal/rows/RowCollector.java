package dev.keyheat.index.internal.rows;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.index.internal.sort.ExternalSorter;
import dev.keyheat.index.internal.sort.RowBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the accesses of any number of threads into rows for a sorter, and counts them by table. */
public final class RowCollector {
    /** What one thread has counted of one table. */
    private record TableCounter(TableMetadata table, Totals totals, ColumnNames.Ids columnIds) {}

    private final ExternalSorter sorter;
    private final Map<String, TableMetadata> tables = new HashMap<>();
    private final List<TableCounter> counters = new ArrayList<>();

    public RowCollector(ExternalSorter sorter) {
        this.sorter = sorter;
    }

    /** A sink for one thread. It takes a lock only for a table or a column that is new to it. */
    public AccessSink sink() {
        return new Sink(sorter.buffer());
    }

    /** The tables, once all sinks are done. */
    public synchronized List<TableMetadata> finish() {
        counters.forEach(counter -> counter.table().totals().add(counter.totals()));
        counters.clear();
        return List.copyOf(tables.values());
    }

    private synchronized TableCounter counter(String name) {
        TableMetadata table = tables.computeIfAbsent(
                name, first -> new TableMetadata(name, tables.size(), new Totals(), new ColumnNames()));
        if (tables.size() > TableMetadata.MOST_TABLES) {
            throw new KeyheatException("The log names more than " + Figures.whole(TableMetadata.MOST_TABLES)
                    + " tables. If its table column holds something else, give that column another name.");
        }
        TableCounter counter =
                new TableCounter(table, new Totals(), table.columnNames().ids());
        counters.add(counter);
        return counter;
    }

    private final class Sink implements AccessSink {
        private final RowBuffer buffer;
        private final Map<String, TableCounter> byTable = new HashMap<>();
        private @Nullable TableCounter last;

        Sink(RowBuffer buffer) {
            this.buffer = buffer;
        }

        @Override
        public void accept(Access access) {
            TableCounter counter = last;
            if (counter == null || !counter.table().name().equals(access.table())) {
                counter = byTable.computeIfAbsent(access.table(), RowCollector.this::counter);
                last = counter;
            }
            counter.totals().add(access);
            int start = buffer.reserve(TableMetadata.NUMBER_BYTES + RowCodec.mostBytes(access));
            byte[] bytes = buffer.bytes();
            buffer.commit(RowCodec.write(
                    access, counter.columnIds(), bytes, counter.table().writeNumber(bytes, start)));
        }
    }
}
