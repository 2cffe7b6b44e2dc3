package dev.keyheat.ingest.internal.parquet;

import dev.keyheat.access.SkippedLines;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.bytes.Fields;
import dev.keyheat.ingest.internal.bytes.Limits;
import dev.keyheat.ingest.internal.bytes.WordCache;
import dev.keyheat.ingest.internal.columns.NamedColumns;
import dev.keyheat.ingest.internal.format.BatchReader;
import dev.keyheat.ingest.internal.format.Cells;
import dev.keyheat.ingest.internal.format.ChunkReader;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import dev.keyheat.ingest.internal.parquet.pages.Column;
import dev.keyheat.ingest.internal.parquet.pages.KeptNumbers;
import dev.keyheat.ingest.internal.parquet.pages.PackedRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads chunks of {@link PackedRows}, as fields or as cells. For one thread. */
abstract class RowWalk implements ChunkReader {
    /** The values of a bad row that are looked at to show it. More would not fit its excerpt. */
    private static final int VALUES_SHOWN = 100;

    protected final PackedRows entries;
    protected final KeptNumbers kept;
    private final BatchReader batches;
    private final Column.Use[] uses;

    private final ReaderOutput output;

    // Where the keys of the map at hand lie, in pairs.
    private int[] mapKeys = new int[16];

    private int rowInChunk;

    private RowWalk(List<Column> columns, ReaderOutput output, BatchReader batches) {
        entries = new PackedRows(columns.size());
        kept = new KeptNumbers(columns);
        uses = columns.stream().map(Column::use).toArray(Column.Use[]::new);
        this.batches = batches;
        this.output = output;
    }

    /**
     * Fills the fields from each row, with every item of a list under the list's name, and then runs the action. Chunks
     * with no map and no list of several items go to the batch reader instead.
     */
    static ChunkReader ofFields(
            List<Column> columns,
            ReaderOutput output,
            NamedColumns numbering,
            Fields fields,
            Runnable action,
            BatchReader batches) {
        int[] numbers = columns.stream()
                .mapToInt(column -> column.use() == Column.Use.VALUES ? numbering.column(column.name()) : -1)
                .toArray();
        List<WordCache<Integer>> mapped = columns.stream()
                .map(column -> new WordCache<Integer>(key -> numbering.column(column.name() + "." + key)))
                .toList();
        boolean numberedInOrder = IntStream.range(0, numbers.length).allMatch(column -> numbers[column] == column);
        return new RowWalk(columns, output, numberedInOrder ? batches : BatchReader.NONE) {
            @Override
            void startRow(byte[] bytes) {
                if (kept.any()) {
                    fields.startDetached();
                } else {
                    fields.start(bytes);
                }
            }

            @Override
            void value(byte[] bytes, int column) {
                if (!kept.any()) {
                    add(numbers[column]);
                } else if (numbers[column] >= 0 && entries.hasValue()) {
                    kept.append(column, bytes, entries.from(), entries.to(), fields, numbers[column]);
                }
            }

            @Override
            void mapValue(byte[] bytes, int column, int keyFrom, int keyTo) {
                add(mapped.get(column).get(bytes, keyFrom, keyTo));
            }

            @Override
            void endRow() {
                action.run();
            }

            private void add(int number) {
                if (number >= 0 && entries.hasValue()) {
                    fields.add(number, entries.from(), entries.to());
                }
            }
        };
    }

    /** Gives each row as cells whose names number the items of lists. */
    static ChunkReader ofCells(List<Column> columns, ReaderOutput output, Consumer<Cells> action) {
        return new RowWalk(columns, output, BatchReader.NONE) {
            private final List<Cells.Cell> cells = new ArrayList<>();
            private final int[] items = new int[Limits.JSON_DEPTH + 1];

            @Override
            void startRow(byte[] bytes) {
                cells.clear();
            }

            @Override
            void value(byte[] bytes, int column) {
                List<String> path = columns.get(column).path();
                items[entries.repetition()]++;
                Arrays.fill(items, entries.repetition() + 1, path.size(), 0);
                StringBuilder name = new StringBuilder(path.get(0));
                for (int list = 1; list < path.size(); list++) {
                    name.append('.').append(items[list]).append(path.get(list));
                }
                add(name.toString(), bytes);
            }

            @Override
            void mapValue(byte[] bytes, int column, int keyFrom, int keyTo) {
                add(columns.get(column).name() + "." + ByteScan.text(bytes, keyFrom, keyTo), bytes);
            }

            @Override
            void endRow() {
                action.accept(new Cells(cells, cause -> describe(cause, "")));
            }

            private void add(String name, byte[] bytes) {
                if (entries.hasValue()) {
                    cells.add(new Cells.Cell(name, ByteScan.text(bytes, entries.from(), entries.to())));
                }
            }
        };
    }

    abstract void startRow(byte[] bytes);

    /** Takes the entry at hand, which may have no value. */
    abstract void value(byte[] bytes, int column);

    abstract void mapValue(byte[] bytes, int column, int keyFrom, int keyTo);

    /** May throw {@link BadLine}. */
    abstract void endRow();

    SkippedLines.Line describe(String cause, String text) {
        return output.describeRecord(rowInChunk, cause, text);
    }

    @Override
    public final void read(byte[] bytes, int length) {
        entries.start(bytes, length);
        if (entries.isFlat()) {
            batches.read(entries.batch(kept.byColumn()), row -> {
                entries.goToRow(row);
                readRow(bytes, row);
            });
            return;
        }
        for (int row = 0; row < entries.rows(); row++) {
            readRow(bytes, row);
        }
    }

    private void readRow(byte[] bytes, int row) {
        rowInChunk = row;
        readValues(bytes);
        try {
            endRow();
        } catch (BadLine bad) {
            output.skip(() -> describe(bad.reason(), text(bytes)));
        }
    }

    private void readValues(byte[] bytes) {
        startRow(bytes);
        for (int column = 0; column < uses.length; column++) {
            if (uses[column] == Column.Use.VALUES) {
                do {
                    entries.next(column);
                    value(bytes, column);
                } while (entries.continues());
            } else if (uses[column] == Column.Use.MAP_VALUES) {
                readMap(bytes, column);
            }
        }
    }

    /** Reads the keys, which come first, and then the values. */
    private void readMap(byte[] bytes, int column) {
        int bounds = 0;
        do {
            entries.next(column - 1);
            mapKeys = bounds < mapKeys.length ? mapKeys : Arrays.copyOf(mapKeys, 2 * bounds);
            mapKeys[bounds++] = entries.from();
            mapKeys[bounds++] = entries.to();
        } while (entries.continues());
        int at = 0;
        do {
            entries.next(column);
            if (at < bounds && entries.hasValue()) {
                mapValue(bytes, column, mapKeys[at], mapKeys[at + 1]);
            }
            at += 2;
        } while (entries.continues());
    }

    /** The values of the row that was just read, with commas between them. */
    private String text(byte[] bytes) {
        entries.goBack();
        List<String> values = new ArrayList<>();
        for (int column = 0; column < uses.length; column++) {
            do {
                entries.next(column);
                if (values.size() < VALUES_SHOWN) {
                    values.add(kept.text(column, bytes, entries.from(), entries.to()));
                }
            } while (entries.continues());
        }
        return String.join(",", values);
    }
}
