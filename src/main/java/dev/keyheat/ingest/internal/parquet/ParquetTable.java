package dev.keyheat.ingest.internal.parquet;

import dev.keyheat.ingest.internal.bytes.Fields;
import dev.keyheat.ingest.internal.bytes.StoredNumber;
import dev.keyheat.ingest.internal.columns.NamedColumns;
import dev.keyheat.ingest.internal.files.Chunk;
import dev.keyheat.ingest.internal.files.FileStart;
import dev.keyheat.ingest.internal.files.NotALogException;
import dev.keyheat.ingest.internal.files.SeekableFile;
import dev.keyheat.ingest.internal.format.BatchReader;
import dev.keyheat.ingest.internal.format.Cells;
import dev.keyheat.ingest.internal.format.ChunkReader;
import dev.keyheat.ingest.internal.format.FirstRecords;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import dev.keyheat.ingest.internal.format.RecordTable;
import dev.keyheat.ingest.internal.parquet.pages.BadParquet;
import dev.keyheat.ingest.internal.parquet.pages.Column;
import dev.keyheat.ingest.internal.parquet.pages.LogicalTypes;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.parquet.format.SchemaElement;

/** A Parquet file as a table. Its columns go by the paths that they would have in JSON. */
public final class ParquetTable implements RecordTable {
    /** Where rows are very large, fewer of them are looked at. */
    private static final int MOST_FIRST_BYTES = 1 << 22;

    private final SeekableFile file;
    private final Footer footer;
    private final List<Column> columns;
    private final List<byte[]> constants;
    private final FirstRecords firstRecords;

    private ParquetTable(SeekableFile file) {
        this.file = file;
        constants = new ArrayList<>();
        try {
            footer = Footer.of(file);
        } catch (BadParquet bad) {
            throw bad.at(file.name());
        }
        if (footer.rows() == 0) {
            throw NotALogException.ofEmpty(file.name(), ": it has columns, but no rows");
        }
        columns = new ArrayList<>(footer.columns());
        Partitions.of(file.name()).forEach(this::addPartition);
        firstRecords = readFirstRecords();
    }

    private ParquetTable(ParquetTable other, List<Column> columns) {
        file = other.file;
        footer = other.footer;
        constants = other.constants;
        firstRecords = other.firstRecords;
        this.columns = columns;
    }

    /** Reads the footer and the first rows, once for each file. */
    public static ParquetTable of(FileStart fileStart) {
        SeekableFile file = fileStart
                .parquet()
                .orElseThrow(() -> new NotALogException(fileStart.file() + " is not a Parquet file."));
        return fileStart.analysed(ParquetTable.class, start -> new ParquetTable(file));
    }

    @Override
    public FirstRecords firstRecords() {
        return firstRecords;
    }

    @Override
    public int start() {
        return 0;
    }

    /** Rows with lists are mostly read one by one, and so as text. */
    @Override
    public RecordTable keepingNumbers(BiPredicate<Integer, StoredNumber> allowed) {
        return columns.stream().anyMatch(column -> column.repetition() > 0)
                ? this
                : new ParquetTable(
                        this,
                        columns.stream()
                                .map(column -> column.keepingNumbers(stored ->
                                        allowed.test(firstRecords.names().indexOf(column.name()), stored)))
                                .toList());
    }

    @Override
    public RowGroups chunker() {
        return new RowGroups(file, footer, columns.subList(0, footer.columns().size()), constants);
    }

    @Override
    public ChunkReader fields(ReaderOutput output, Fields fields, Consumer<String> laterColumn, Runnable action) {
        return fields(output, fields, laterColumn, action, BatchReader.NONE);
    }

    @Override
    public ChunkReader fields(
            ReaderOutput output, Fields fields, Consumer<String> laterColumn, Runnable action, BatchReader batches) {
        NamedColumns numbering = NamedColumns.after(firstRecords.names(), laterColumn, output);
        return RowWalk.ofFields(columns, output, numbering, fields, action, batches);
    }

    @Override
    public ChunkReader cells(ReaderOutput output, Consumer<Cells> action) {
        return RowWalk.ofCells(columns, output, action);
    }

    /** The names of the columns whose type is a timestamp. */
    List<String> timestamps() {
        return footer.columns().stream()
                .filter(column -> column.use() == Column.Use.VALUES && LogicalTypes.isTimestamp(column.element()))
                .map(Column::name)
                .toList();
    }

    /** The names of the columns that come from the names of folders. */
    List<String> partitions() {
        return columns.stream().skip(footer.columns().size()).map(Column::name).toList();
    }

    private void addPartition(String name, byte[] value) {
        if (columns.stream().map(Column::name).noneMatch(name::equalsIgnoreCase)) {
            columns.add(new Column(List.of(name), new SchemaElement(name), 0, Column.Use.VALUES));
            constants.add(value);
        }
    }

    private FirstRecords readFirstRecords() {
        Fields fields = new Fields();
        List<String> names = new ArrayList<>();
        List<List<String>> rows = new ArrayList<>();
        Runnable keep = () -> {
            if (rows.size() < FirstRecords.ROWS) {
                rows.add(IntStream.range(0, names.size())
                        .mapToObj(column -> shown(fields, fields.slot(column)))
                        .toList());
            }
        };
        NamedColumns numbering = new NamedColumns(List.of(), names::add, () -> {});
        ChunkReader reader =
                RowWalk.ofFields(columns, new ReaderOutput(access -> {}), numbering, fields, keep, BatchReader.NONE);
        RowGroups groups = chunker();
        Chunk chunk = new Chunk();
        long bytes = 0;
        while (rows.size() < FirstRecords.ROWS && bytes < MOST_FIRST_BYTES && groups.fill(chunk) > 0) {
            reader.read(chunk.bytes(), chunk.length());
            bytes += chunk.length();
        }
        return new FirstRecords(file.name(), FirstRecords.Kind.JSON_PATHS, List.copyOf(names), rows, false);
    }

    /** Bytes that are no text are shown in hex. */
    private static String shown(Fields fields, int slot) {
        String text = slot < 0 ? "" : fields.text(slot);
        boolean binary = text.chars().anyMatch(c -> c == '\uFFFD' || (c < ' ' && !Character.isWhitespace(c)));
        return binary ? "0x" + HexFormat.of().formatHex(fields.bytes(), fields.from(slot), fields.to(slot)) : text;
    }
}
