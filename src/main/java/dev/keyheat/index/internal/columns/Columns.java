package dev.keyheat.index.internal.columns;

import dev.keyheat.access.Operation;
import dev.keyheat.access.internal.Workers;
import dev.keyheat.index.internal.rows.RowCodec;
import dev.keyheat.index.internal.rows.Totals;
import dev.keyheat.index.internal.storage.Bytes;
import dev.keyheat.index.internal.storage.Storage;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that an index stores.
 *
 * @param firstRecords by rank, and one more for the end; null where each key has one record
 * @param marks by record: the code of its operation, {@link #STARTS_KEY} and {@link #FAILED}
 * @param optionalFields by record; null where no record has a scan or a further column
 * @param crossed by record: how many logged keys it crosses
 */
public record Columns(
        Storage storage,
        int records,
        BytesColumn keys,
        @Nullable NumberColumn firstRecords,
        NumberColumn time,
        NumberColumn marks,
        NumberColumn count,
        NumberColumn bytes,
        NumberColumn latency,
        @Nullable BytesColumn optionalFields,
        NumberColumn crossed) {
    /** The bit of a mark that is set for each key's first record. */
    static final int STARTS_KEY = 4;

    static final int OPERATION_MASK = STARTS_KEY - 1;

    /** The bit of a mark that is set for a record that failed. */
    static final int FAILED = 2 * STARTS_KEY;

    public static Columns of(ColumnsOwner index) {
        return index.owned;
    }

    /**
     * Columns whose numbers are still to be written, and whose keys and further columns are to be picked from stored
     * ones. The system is slow to hand out memory that is new to the process, so the threads share that work.
     */
    static Columns toFill(
            Storage storage,
            Totals totals,
            int keys,
            BytesColumn storedKeys,
            @Nullable BytesColumn storedFields,
            int threads) {
        int records = (int) totals.records();
        List<NumberColumn> numbers = newNumbers(storage, totals, threads);
        BytesColumn[] strings = new BytesColumn[2];
        Workers.run(
                threads,
                storedFields == null ? 1 : 2,
                at -> strings[at] = at == 0
                        ? storedKeys.subset(storage, keys)
                        : Objects.requireNonNull(storedFields).subset(storage, records));
        return new Columns(
                storage,
                records,
                strings[0],
                keys == records ? null : new NumberColumn(storage, keys + 1, 0, records),
                numbers.get(0),
                newMarks(storage, records),
                numbers.get(1),
                numbers.get(2),
                numbers.get(3),
                strings[1],
                CrossedKeys.newColumn(storage, totals, keys));
    }

    /** The columns of time, count, bytes and latency, in that order. */
    static List<NumberColumn> newNumbers(Storage storage, Totals totals, int threads) {
        return NumberColumn.spanning(
                storage,
                (int) totals.records(),
                List.of(totals.time, totals.count, totals.bytes, totals.latency),
                threads);
    }

    static NumberColumn newMarks(Storage storage, int records) {
        return new NumberColumn(storage, records, 0, FAILED | STARTS_KEY | OPERATION_MASK);
    }

    /** 1 if the mark is of a record that failed, or else 0, so that a sum needs no branch. */
    public static long failures(long mark) {
        return (mark & FAILED) >> Integer.numberOfTrailingZeros(FAILED);
    }

    /** 1 if the mark is of a key's first record, or else 0. */
    public static int keysStarted(long mark) {
        return ((int) mark & STARTS_KEY) >> Integer.numberOfTrailingZeros(STARTS_KEY);
    }

    public static boolean startsKey(long mark) {
        return (mark & STARTS_KEY) != 0;
    }

    /** A place in {@link Operation#values}. */
    public static int operationCode(long mark) {
        return (int) mark & OPERATION_MASK;
    }

    public Operation operation(int record) {
        return RowCodec.operationOf(operationCode(marks.get(record)));
    }

    public boolean failed(int record) {
        return failures(marks.get(record)) != 0;
    }

    /** The same columns, open until these and the result are both closed. */
    public Columns shared() {
        return new Columns(
                storage.dependent(),
                records,
                keys,
                firstRecords,
                time,
                marks,
                count,
                bytes,
                latency,
                optionalFields,
                crossed);
    }

    /** These columns, which have no optional fields, with an empty list of them for each record. */
    public Columns withEmptyOptionalFields() {
        BytesColumn.Writer empty = new BytesColumn.Writer(storage);
        byte[] nothing = new byte[Bytes.PADDING];
        for (int record = 0; record < records; record++) {
            empty.add(nothing, 0, 0, 0);
        }
        BytesColumn fields = new BytesColumn(empty.finish());
        storage.finishWriting();
        return new Columns(storage, records, keys, firstRecords, time, marks, count, bytes, latency, fields, crossed);
    }

    public int firstRecord(int rank) {
        return firstRecords == null ? rank : (int) firstRecords.get(rank);
    }

    /** The rank of a record's key, by binary search. */
    public int rankAt(int record) {
        int low = Math.max(0, record - (records - keys.size()));
        for (int high = Math.min(record, keys.size()); low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (firstRecord(middle) <= record) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
