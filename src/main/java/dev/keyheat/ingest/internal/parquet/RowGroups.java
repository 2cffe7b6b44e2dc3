package dev.keyheat.ingest.internal.parquet;

import dev.keyheat.ingest.internal.files.Chunk;
import dev.keyheat.ingest.internal.files.ChunkSource;
import dev.keyheat.ingest.internal.files.SeekableFile;
import dev.keyheat.ingest.internal.parquet.pages.Allowance;
import dev.keyheat.ingest.internal.parquet.pages.Column;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Hands a file's rows to several workers, a chunk at a time. A worker decodes a row group that no other is decoding
 * just then, and opens the next if there is none. So workers share even a file of one row group, and a single worker
 * gets the rows in order.
 */
final class RowGroups implements ChunkSource.Chunker {
    /** Row groups are opened side by side only while all of them together would hold less than this. */
    private static final long SHARED_BYTES = Allowance.MOST_BYTES / 2;

    /** Buffers only grow, so large ones are let go: they would count against a later row group that has other needs. */
    private static final long MOST_BYTES_KEPT = Allowance.MOST_BYTES / 16;

    private final SeekableFile file;
    private final Footer footer;
    private final List<Column> columns;
    private final List<byte[]> constants;

    private final Lock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Deque<RowGroupCursor> idle = new ArrayDeque<>();
    /** Cursors whose row group has ended. Each goes on with another, in the buffers that it has. */
    private final Deque<RowGroupCursor> ended = new ArrayDeque<>();

    private int opened;
    private int busy;
    private boolean failed;

    // The most that a row group has held; 0 until the first has shown what they take.
    private long largest;

    /** The columns are the file's own. */
    RowGroups(SeekableFile file, Footer footer, List<Column> columns, List<byte[]> constants) {
        this.columns = columns;
        this.file = file;
        this.footer = footer;
        this.constants = constants;
    }

    @Override
    public boolean next(ChunkSource source, Chunk chunk) {
        long rows = fill(chunk);
        file.reportRead((double) rows / (double) footer.rows());
        return rows > 0;
    }

    /** Fills the chunk with some rows and says how many, or 0 if none is left. */
    long fill(Chunk chunk) {
        RowGroupCursor cursor = take();
        if (cursor == null) {
            return 0;
        }
        long rows = 0;
        try {
            rows = cursor.fill(chunk);
            return rows;
        } finally {
            giveBack(cursor, rows > 0);
        }
    }

    private @Nullable RowGroupCursor take() {
        lock.lock();
        try {
            while (!failed && idle.isEmpty() && !mayOpen() && busy > 0) {
                changed.awaitUninterruptibly();
            }
            if (failed || (idle.isEmpty() && !mayOpen())) {
                return null;
            }
            busy++;
            if (!idle.isEmpty()) {
                return idle.remove();
            }
            RowGroupCursor cursor = ended.isEmpty() ? new RowGroupCursor(file, columns, constants) : ended.remove();
            cursor.moveTo(footer.groups().get(opened++));
            return cursor;
        } finally {
            lock.unlock();
        }
    }

    private boolean mayOpen() {
        return opened < footer.groups().size() && (busy == 0 || (largest > 0 && (busy + 1) * largest <= SHARED_BYTES));
    }

    private void giveBack(RowGroupCursor cursor, boolean filled) {
        lock.lock();
        try {
            busy--;
            failed |= !filled;
            largest = Math.max(largest, cursor.bytesHeld());
            if (cursor.hasNext()) {
                idle.add(cursor);
            } else if (cursor.bytesHeld() <= MOST_BYTES_KEPT) {
                ended.add(cursor);
            }
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
