package dev.keyheat.simulate;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A scenario's table as Bigtable would hold it at one moment: rows in key order, and only the cells written. */
public final class StoredTable {
    /** Writes are played no further than this many rows. */
    public static final int MOST_ROWS = 500_000;

    /** A column: its family, which is declared, and its qualifier, which exists once something is written to it. */
    public record Heading(String family, String qualifier) {}

    private final List<Source> sources;
    private final List<Row> rows;

    /** Each heading that has a cell, with its places among the sources: several where row types share a column. */
    private final List<Map.Entry<Heading, List<Integer>>> written;

    private final long cellsStored;
    private final long time;
    private final boolean cutShort;

    private StoredTable(Contents contents, long until) {
        sources = List.copyOf(contents.sources);
        rows = List.copyOf(contents.rows.values());
        cutShort = contents.isFull();
        time = cutShort ? contents.reached : until;
        List<String> families =
                sources.stream().map(source -> source.column.family()).toList();
        written = List.copyOf(IntStream.range(0, sources.size())
                .boxed()
                .filter(source -> rows.stream().anyMatch(row -> row.writers[source] >= 0))
                .sorted(Comparator.comparingInt(source -> families.indexOf(families.get(source))))
                .collect(Collectors.groupingBy(
                        source -> sources.get(source).heading(), LinkedHashMap::new, Collectors.toList()))
                .entrySet());
        cellsStored = written.stream()
                .mapToLong(heading -> rows.stream()
                        .filter(row -> row.newest(heading.getValue()) >= 0)
                        .count())
                .sum();
    }

    /** The table after all requests before a time. Under a key with no time, the first entities are there already. */
    public static StoredTable of(Scenario scenario, long until, Progress progress) {
        scenario.checkLimits();
        Contents contents = new Contents(scenario);
        new Simulation(scenario, rowType -> new Player(rowType, contents).withFirstRows(progress)).run(until, progress);
        return new StoredTable(contents, until);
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
        return written.stream().map(Map.Entry::getKey).toList();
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
        Row stored = rows.get(row);
        int newest = stored.newest(written.get(heading).getValue());
        if (newest < 0) {
            return Optional.empty();
        }
        Source source = sources.get(newest);
        return Optional.of(source.entities.value(source.column, stored.writers[newest], stored.times[newest]));
    }

    public long cellsStored() {
        return cellsStored;
    }

    /** What a table with every column in every row would store. */
    public long cellsPossible() {
        return (long) rows.size() * written.size();
    }

    /** A column as one row type writes it. */
    private record Source(Entities entities, Column column) {
        Heading heading() {
            return new Heading(column.family(), column.field().name());
        }
    }

    /** For each source, the entity that last wrote it and when; the value follows from those. */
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

        /** Which of some sources wrote last, or -1 if none has. */
        int newest(List<Integer> sources) {
            int newest = -1;
            for (int source : sources) {
                if (writers[source] >= 0 && (newest < 0 || times[source] >= times[newest])) {
                    newest = source;
                }
            }
            return newest;
        }
    }

    /** What the row types have written so far. */
    private static final class Contents {
        final TreeMap<RowKey, Row> rows = new TreeMap<>();
        final List<Source> sources = new ArrayList<>();
        final int width;
        long reached;

        Contents(Scenario scenario) {
            width = scenario.rowTypes().stream()
                    .mapToInt(rowType -> rowType.columns().size())
                    .sum();
        }

        boolean isFull() {
            return rows.size() >= MOST_ROWS;
        }
    }

    /** Writes the rows of one row type. */
    private static final class Player extends Rows {
        private final Contents contents;
        private final int firstSource;

        Player(Scenario rowType, Contents contents) {
            super(rowType);
            this.contents = contents;
            firstSource = contents.sources.size();
            rowType.columns().forEach(column -> contents.sources.add(new Source(entities, column)));
        }

        Player withFirstRows(Progress progress) {
            long start = scenario.time().start();
            if (FieldReader.pace(scenario.key(), scenario.fields()) != Field.Pace.FOLLOWS_CLOCK) {
                for (int entity = 0; entity < scenario.entities() && !contents.isFull(); entity++) {
                    progress.check();
                    touch(Operation.WRITE, entity, start, entities.bucket(entity, start), start);
                }
            }
            return this;
        }

        @Override
        public boolean request(Traffic stream, int entity, long time) {
            return !contents.isFull() && (!stream.operation().mutates() || super.request(stream, entity, time));
        }

        @Override
        void touch(Operation operation, int entity, long written, int bucket, long time) {
            contents.reached = time;
            RowKey key = entities.key(scenario.key(), entity, written, bucket);
            if (operation == Operation.DELETE) {
                contents.rows.remove(key);
                return;
            }
            List<Column> columns = scenario.columns();
            Row row = contents.rows.computeIfAbsent(key, unused -> new Row(key, contents.width));
            for (int column = 0; column < columns.size(); column++) {
                if (entities.has(columns.get(column), entity, written)) {
                    row.writers[firstSource + column] = entity;
                    row.times[firstSource + column] = written;
                }
            }
        }
    }
}
