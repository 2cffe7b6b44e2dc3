package dev.keyheat.ingest.internal.bytes;

import dev.keyheat.access.internal.ByteWords;
import java.util.Map;

/**
 * Some records that each have one value in every column, as ranges of one buffer. A value lies between two neighbouring
 * bounds, so a batch fits lines of text as well as columns that are stored one after another.
 *
 * @param firstBounds by column, the place among the bounds of the one before the first record's value
 * @param step from one record's bounds to the next record's
 * @param gap the bytes after a bound that belong to no value, such as a separator
 * @param numbers the columns whose values are no text. A value that is missing there is empty too
 */
@SuppressWarnings("ArrayRecordComponent") // It is a view of a reader's buffers, and is never compared.
public record RecordBatch(
        byte[] bytes,
        int[] bounds,
        int[] firstBounds,
        int step,
        int gap,
        int records,
        Map<Integer, StoredNumber> numbers) {
    public int columns() {
        return firstBounds.length;
    }

    public int from(int record, int column) {
        return bounds[firstBounds[column] + record * step] + gap;
    }

    public int to(int record, int column) {
        return bounds[firstBounds[column] + record * step + 1];
    }

    /** A value of one of the columns of {@link #numbers}, which must not be missing. */
    public long word(int record, int column) {
        return ByteWords.getLong(bytes, from(record, column));
    }

    public boolean isEmpty(int record, int column) {
        return from(record, column) == to(record, column);
    }

    public void copy(int record, Fields target) {
        target.start(bytes);
        for (int column = 0; column < columns(); column++) {
            target.add(from(record, column), to(record, column));
        }
    }
}
