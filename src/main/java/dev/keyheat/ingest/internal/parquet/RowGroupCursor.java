package dev.keyheat.ingest.internal.parquet;

import dev.keyheat.access.Figures;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.files.Chunk;
import dev.keyheat.ingest.internal.files.SeekableFile;
import dev.keyheat.ingest.internal.parquet.pages.Allowance;
import dev.keyheat.ingest.internal.parquet.pages.BadParquet;
import dev.keyheat.ingest.internal.parquet.pages.Codecs;
import dev.keyheat.ingest.internal.parquet.pages.Column;
import dev.keyheat.ingest.internal.parquet.pages.ColumnCursor;
import dev.keyheat.ingest.internal.parquet.pages.ColumnEntries;
import dev.keyheat.ingest.internal.parquet.pages.PackedRows;
import java.util.List;

/** Decodes one row group after another into chunks of {@link PackedRows}. For one thread at a time. */
final class RowGroupCursor {

    /** A chunk has about so many values, so that it stays in a core's cache from being decoded to being read. */
    private static final int CHUNK_VALUES = 1 << 14;

    /** Even a very wide table's chunks have so many rows, since each column of a chunk has a cost of its own. */
    private static final int FEWEST_ROWS = 32;

    /** A column may hold so many bytes for each of a chunk's rows. Where its values are longer, chunks have fewer rows. */
    private static final int BYTES_A_VALUE = 128;

    private final SeekableFile file;
    private final List<Column> columns;

    private final List<byte[]> constants;
    private final Allowance allowance = new Allowance();
    private final ColumnEntries out = new ColumnEntries(allowance);
    private final Codecs codecs = new Codecs();
    private final ColumnCursor[] cursors;

    private final int[] firstEntries;
    private final int mostRows;
    private int nextRows;
    private Footer.Group group = new Footer.Group(0, 0, List.of());

    // Where it has got to, which a failure names.
    private long row;
    private int column;

    /** The constants follow the file's own columns in every row. */
    RowGroupCursor(SeekableFile file, List<Column> columns, List<byte[]> constants) {
        this.file = file;
        this.columns = columns;

        this.constants = constants;
        cursors = new ColumnCursor[columns.size()];
        firstEntries = new int[columns.size() + constants.size()];
        mostRows = Math.max(FEWEST_ROWS, CHUNK_VALUES / firstEntries.length);
    }

    void moveTo(Footer.Group next) {
        group = next;
        nextRows = mostRows;
        row = 0;
    }

    boolean hasNext() {
        return row < group.rows();
    }

    long bytesHeld() {
        return allowance.taken();
    }

    /** Fills the chunk with the next rows, and says how many they are. */
    long fill(Chunk chunk) {
        long first = row;
        try {
            if (row == 0) {
                open();
            }
            pack(prepare());
            for (column = 0; !hasNext() && column < cursors.length; column++) {
                cursors[column].requireEnd();
            }
        } catch (BadParquet bad) {
            int failed = Math.min(column, cursors.length - 1);
            long reached = row + (cursors[failed] == null ? 0 : cursors[failed].readyRows());
            long number = group.rowsBefore() + Math.min(reached + 1, group.rows());
            String name = columns.get(failed).name();
            throw bad.at(file.name() + ", row " + Figures.whole(number) + ", column " + BadLine.quote(name));
        }
        long before = group.rowsBefore() + first;
        chunk.fill(out.texts().bytes(), out.texts().size(), before + 1, (int) (before & Integer.MAX_VALUE));
        return row - first;
    }

    private void open() {
        for (column = 0; column < cursors.length; column++) {
            if (cursors[column] == null) {
                cursors[column] =
                        new ColumnCursor(columns.get(column), file, codecs, allowance, mostRows * BYTES_A_VALUE);
            }
            cursors[column].moveTo(group.runs().get(column));
        }
    }

    /** Returns how many rows every column has ready. */
    private int prepare() {
        int rows = (int) Math.min(nextRows, group.rows() - row);
        for (column = 0; column < cursors.length; column++) {
            rows = cursors[column].prepare(rows);
        }
        // Where one column has long values, the others should not run far ahead of it.
        nextRows = Math.min(mostRows, 2 * rows);
        return rows;
    }

    private void pack(int rows) {
        out.clear();
        for (column = 0; column < cursors.length; column++) {
            firstEntries[column] = out.size();
            cursors[column].take(rows, out);
            ColumnCursor.requireWithinLimit(out.bytes() - (column + 1L) * mostRows * BYTES_A_VALUE);
        }
        for (int constant = 0; constant < constants.size(); constant++) {
            firstEntries[cursors.length + constant] = out.size();
            byte[] value = constants.get(constant);
            for (int added = 0; added < rows; added++) {
                out.texts().add(value, 0, value.length);
                out.end(0, value.length > 0);
            }
        }
        PackedRows.finish(out, firstEntries, rows);
        row += rows;
    }
}
