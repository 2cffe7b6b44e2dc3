package dev.keyheat.ingest.internal.format;

import dev.keyheat.ingest.internal.bytes.Fields;
import dev.keyheat.ingest.internal.bytes.StoredNumber;
import dev.keyheat.ingest.internal.files.ChunkSource;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/** A file whose records have named values, whatever it is stored as: CSV, JSON or Parquet. */
public interface RecordTable {
    FirstRecords firstRecords();

    /** How many bytes come before the records. */
    int start();

    /** About whatever is left out before the records. */
    default List<String> warnings() {
        return List.of();
    }

    /** The same table, but its batches may hold a column as the numbers that the file stores, if a test allows that. */
    default RecordTable keepingNumbers(BiPredicate<Integer, StoredNumber> allowed) {
        return this;
    }

    /** What cuts the file into chunks, for one reading of it. */
    ChunkSource.Chunker chunker();

    /**
     * A reader that fills the fields from each record, and then runs an action, which may throw {@link BadLine}. Columns
     * are numbered as in {@link #firstRecords}, and each later one is announced in turn.
     */
    ChunkReader fields(ReaderOutput output, Fields fields, Consumer<String> laterColumn, Runnable action);

    /** The same, but it may hand records to a batch reader in place of the action. */
    default ChunkReader fields(
            ReaderOutput output, Fields fields, Consumer<String> laterColumn, Runnable action, BatchReader batches) {
        return fields(output, fields, laterColumn, action);
    }

    /** A slower reader that keeps each record's nesting. The action may throw {@link BadLine}. */
    ChunkReader cells(ReaderOutput output, Consumer<Cells> action);
}
