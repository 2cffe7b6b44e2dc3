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
import dev.keyheat.ingest.internal.parquet.pages.PackedRows;
import dev.keyheat.ingest.internal.parquet.pages.TextBuffer;
import java.util.List;

/** Decodes one row group after another into chunks of {@link PackedRows}. For one thread at a time. */
final class RowGroupCursor {

    private final SeekableFile file;
    private final List<Column> columns;

    private final List<byte[]> constants;
    private final Allowance allowance = new Allowance();
    private final TextBuffer out = new TextBuffer(allowance);
    private final Codecs codecs = new Codecs();
    private final ColumnCursor[] cursors;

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
    }

    void moveTo(Footer.Group next) {
        group = next;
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
            out.keep(0);
            for (; row < group.rows() && out.size() < PackedRows.CHUNK_BYTES; row++) {
                addRow();
            }
            for (column = 0; !hasNext() && column < cursors.length; column++) {
                cursors[column].requireEnd();
            }
        } catch (BadParquet bad) {
            long number = group.rowsBefore() + Math.min(row + 1, group.rows());
            String name = columns.get(Math.min(column, cursors.length - 1)).name();
            throw bad.at(file.name() + ", row " + Figures.whole(number) + ", column " + BadLine.quote(name));
        }
        long before = group.rowsBefore() + first;
        chunk.fill(out.bytes(), out.size(), before + 1, (int) (before & Integer.MAX_VALUE));
        return row - first;
    }

    private void open() {
        for (column = 0; column < cursors.length; column++) {
            if (cursors[column] == null) {
                cursors[column] = new ColumnCursor(columns.get(column), file, codecs, allowance);
            }
            cursors[column].moveTo(group.runs().get(column));
        }
    }

    private void addRow() {
        for (column = 0; column < cursors.length; column++) {
            cursors[column].addRow(out);
        }
        for (int at = 0; at < constants.size(); at++) {
            byte[] value = constants.get(at);
            int place = out.skipWord();
            out.add(value, 0, value.length);
            PackedRows.closeEntry(out, place, 0, value.length > 0);
        }
    }
}
