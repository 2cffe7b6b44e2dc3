package dev.keyheat.simulate;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A scenario's table as Bigtable would hold it at one moment: rows in key order, and only the cells written. */
public final class StoredTable {
    /** Writes are played no further than this many rows. */
    public static final int MOST_ROWS = 500_000;

    /** A column: its family, which is declared, and its qualifier, which exists once something is written to it. */
    public record Heading(String family, String qualifier) {}

    private final Scenario scenario;
    private final Entities entities;
    private final List<Row> rows;
    private final int[] writtenColumns;
    private final long cellsStored;
    private final long time;
    private final boolean cutShort;

    private StoredTable(Scenario scenario, Player player, long until) {
        this.scenario = scenario;
        entities = player.entities;
        rows = List.copyOf(player.rows.values());
        cutShort = player.isFull();
        time = cutShort ? player.reached : until;
        long[] cells = IntStream.range(0, scenario.columns().size())
                .mapToLong(column ->
                        rows.stream().filter(row -> row.writers[column] >= 0).count())
                .toArray();
        writtenColumns = IntStream.range(0, cells.length)
                .filter(column -> cells[column] > 0)
                .toArray();
        cellsStored = Arrays.stream(cells).sum();
    }

    /** The table after all requests before a time. Under a key with no time, the first entities are there already. */
    public static StoredTable of(Scenario scenario, long until, Progress progress) {
        scenario.checkLimits();
        Player player = new Player(scenario);
        long start = scenario.time().start();
        if (FieldReader.pace(scenario.key(), scenario.fields()) != Field.Pace.FOLLOWS_CLOCK) {
            for (int entity = 0; entity < scenario.entities() && !player.isFull(); entity++) {
                progress.check();
                player.touch(Operation.WRITE, entity, start, player.entities.bucket(entity, start), start);
            }
        }
        new Simulation(scenario).run(player, until, progress);
        return new StoredTable(scenario, player, until);
    }

    /** The moment that the table is shown at. */
    public long time() {
        return time;
    }

    /** Whether that is earlier than was asked for, because the table had reached {@link #MOST_ROWS}. */
    public boolean isCutShort() {
        return cutShort;
    }

    /** The columns that hold a cell, family by family. */
    public List<Heading> headings() {
        return Arrays.stream(writtenColumns)
                .mapToObj(scenario.columns()::get)
                .map(column -> new Heading(column.family(), column.field().name()))
                .toList();
    }

    public int rows() {
        return rows.size();
    }

    public RowKey key(int row) {
        return rows.get(row).key;
    }

    /** The first row whose key is at or after the given one; {@link #rows} if there is none. */
    public int firstRowFrom(RowKey key) {
        int found = Collections.binarySearch(rows, new Row(key, 0), Comparator.comparing(row -> row.key));
        return found >= 0 ? found : -found - 1;
    }

    /** The newest value in a row under one of the {@link #headings}, if there is any. */
    public synchronized Optional<String> cell(int row, int heading) {
        int column = writtenColumns[heading];
        Row stored = rows.get(row);
        return stored.writers[column] < 0
                ? Optional.empty()
                : Optional.of(
                        entities.value(scenario.columns().get(column), stored.writers[column], stored.times[column]));
    }

    public long cellsStored() {
        return cellsStored;
    }

    /** What a table with every column in every row would store. */
    public long cellsPossible() {
        return (long) rows.size() * writtenColumns.length;
    }

    /** For each column, the entity that last wrote it and when; the value follows from those. */
    private static final class Row {
        final RowKey key;
        final int[] writers;
        final long[] times;

        Row(RowKey key, int columns) {
            this.key = key;
            writers = new int[columns];
            times = new long[columns];
            Arrays.fill(writers, -1);
        }
    }

    private static final class Player extends Rows {
        final TreeMap<RowKey, Row> rows = new TreeMap<>();
        long reached;

        Player(Scenario scenario) {
            super(scenario);
        }

        boolean isFull() {
            return rows.size() >= MOST_ROWS;
        }

        @Override
        public boolean request(Traffic stream, int entity, long time) {
            return !isFull() && (!stream.operation().mutates() || super.request(stream, entity, time));
        }

        @Override
        void touch(Operation operation, int entity, long written, int bucket, long time) {
            reached = time;
            RowKey key = entities.key(scenario.key(), entity, written, bucket);
            if (operation == Operation.DELETE) {
                rows.remove(key);
                return;
            }
            List<Column> columns = scenario.columns();
            Row row = rows.computeIfAbsent(key, unused -> new Row(key, columns.size()));
            for (int column = 0; column < columns.size(); column++) {
                if (entities.has(columns.get(column), entity, written)) {
                    row.writers[column] = entity;
                    row.times[column] = written;
                }
            }
        }
    }
}
