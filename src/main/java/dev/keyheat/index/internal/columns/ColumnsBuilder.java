package dev.keyheat.index.internal.columns;

import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Workers;
import dev.keyheat.index.internal.rows.RowCodec;
import dev.keyheat.index.internal.rows.SortableKey;
import dev.keyheat.index.internal.rows.TableMetadata;
import dev.keyheat.index.internal.rows.Totals;
import dev.keyheat.index.internal.sort.PhaseProgress;
import dev.keyheat.index.internal.sort.RunMerge;
import dev.keyheat.index.internal.sort.SortedRun;
import dev.keyheat.index.internal.storage.Bytes;
import dev.keyheat.index.internal.storage.MemoryBudget;
import dev.keyheat.index.internal.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Merges one table's sorted rows into columns, a key range a thread. */
public final class ColumnsBuilder {
    private static final int KEY_START = TableMetadata.NUMBER_BYTES;

    /** The rows that are decoded before their numbers are packed, which is quicker a column at a time. */
    private static final int BATCH = 1_024;

    private final Storage storage;
    private final Totals totals;
    private final int records;
    private final NumberColumn time;
    private final NumberColumn marks;
    private final NumberColumn count;
    private final NumberColumn bytes;
    private final NumberColumn latency;

    private ColumnsBuilder(Storage storage, Totals totals, int threads) {
        this.storage = storage;
        this.totals = totals;
        records = (int) totals.records();
        List<NumberColumn> numbers = Columns.newNumbers(storage, totals, threads);
        time = numbers.get(0);
        count = numbers.get(1);
        bytes = numbers.get(2);
        latency = numbers.get(3);
        marks = Columns.newMarks(storage, records);
    }

    public static Columns build(List<SortedRun> runs, TableMetadata table, MemoryBudget budget, Progress progress) {
        Storage storage = new Storage(budget);
        try {
            return new ColumnsBuilder(storage, table.totals(), budget.threads())
                    .fill(KeyPartitions.of(runs, table, budget.threads()), budget.threads(), progress);
        } catch (RuntimeException | Error failure) {
            storage.close();
            throw failure;
        }
    }

    private Columns fill(List<KeyPartitions.Partition> parts, int threads, Progress progress) {
        PhaseProgress sorting = new PhaseProgress(progress, "Sorting by key", records);
        MergedPartition[] merged = new MergedPartition[parts.size()];
        Workers.run(threads, parts.size(), part -> merged[part] = new PartitionWriter(parts.get(part)).merge(sorting));
        storage.finishWriting();

        List<BytesColumn.Page> keyPages = new ArrayList<>();
        List<BytesColumn.Page> optionalPages = new ArrayList<>();
        int[] firstRanks = new int[parts.size() + 1];
        for (int part = 0; part < parts.size(); part++) {
            keyPages.addAll(merged[part].keys());
            optionalPages.addAll(merged[part].optionalFields());
            firstRanks[part + 1] = firstRanks[part] + merged[part].distinctKeys();
        }
        BytesColumn keys = new BytesColumn(keyPages);
        BytesColumn optionalFields = totals.hasOptionalFields() ? new BytesColumn(optionalPages) : null;

        // The last two columns need ranks, which are known only now that every partition has counted its keys.
        NumberColumn firstRecord =
                keys.size() == records ? null : new NumberColumn(storage, keys.size() + 1, 0, records);
        if (firstRecord != null) {
            Workers.run(
                    threads,
                    parts.size(),
                    part -> writeFirstRecords(parts.get(part), firstRecord.writerAt(firstRanks[part])));
        }
        storage.finishWriting();
        NumberColumn crossed = CrossedKeys.newColumn(storage, totals, keys.size());
        Columns columns = new Columns(
                storage, records, keys, firstRecord, time, marks, count, bytes, latency, optionalFields, crossed);
        CrossedKeys.trace(columns, totals, firstRanks, threads, progress);
        return columns;
    }

    private void writeFirstRecords(KeyPartitions.Partition part, NumberColumn.Writer firstRecords) {
        int end = part.firstRecord() + part.records();
        long[] numbers = new long[BATCH];
        for (int from = part.firstRecord(); from < end; from += BATCH) {
            int size = Math.min(BATCH, end - from);
            marks.read(from, size, numbers);
            firstRecords.addAll(numbers, keepFirstRecords(numbers, from, size));
        }
        if (end == records) {
            firstRecords.add(records);
        }
        firstRecords.flush();
    }

    /** Replaces some records' marks with the numbers of those that start a key, and returns how many do. */
    private static int keepFirstRecords(long[] marked, int from, int size) {
        int kept = 0;
        for (int place = 0; place < size; place++) {
            int started = Columns.keysStarted(marked[place]);
            marked[kept] = (long) from + place;
            kept += started;
        }
        return kept;
    }

    private record MergedPartition(
            List<BytesColumn.Page> keys, int distinctKeys, List<BytesColumn.Page> optionalFields) {}

    /** Decodes one partition's rows, and writes each field to its column. */
    private final class PartitionWriter {
        private final KeyPartitions.Partition part;
        private final RowCodec fields = new RowCodec();
        private final BytesColumn.Writer keys = new BytesColumn.Writer(storage);
        private final BytesColumn.Writer optionalFields = new BytesColumn.Writer(storage);
        private final boolean hasOptionalFields = totals.hasOptionalFields();
        private final long[] times = new long[BATCH];
        private final long[] marked = new long[BATCH];
        private final long[] counts = new long[BATCH];
        private final long[] sizes = new long[BATCH];
        private final long[] latencies = new long[BATCH];

        /** The row before, as far as the zero that ends its key. */
        private byte[] previous = new byte[64];

        private int keyEnd = KEY_START;
        private int distinctKeys;

        PartitionWriter(KeyPartitions.Partition part) {
            this.part = part;
        }

        MergedPartition merge(PhaseProgress phase) {
            RunMerge rows = new RunMerge(part.slices());
            // So that the first row starts a key.
            previous[KEY_START] = (byte) ~rows.row()[KEY_START];
            List<long[]> numbers = List.of(times, marked, counts, sizes, latencies);
            List<NumberColumn.Writer> writers = Stream.of(time, marks, count, bytes, latency)
                    .map(column -> column.writerAt(part.firstRecord()))
                    .toList();
            for (int left = part.records(); left > 0; left -= BATCH) {
                int size = Math.min(BATCH, left);
                phase.steps(size);
                decode(rows, size);
                for (int column = 0; column < writers.size(); column++) {
                    writers.get(column).addAll(numbers.get(column), size);
                }
            }
            writers.forEach(NumberColumn.Writer::flush);
            return new MergedPartition(keys.finish(), distinctKeys, optionalFields.finish());
        }

        private void decode(RunMerge rows, int size) {
            for (int place = 0; place < size; place++) {
                add(place, rows.row(), rows.length(), rows.sharedAtLeast());
                rows.next();
            }
        }

        private void add(int place, byte[] row, int length, int sharedAtLeast) {
            int shared = Math.max(KEY_START, sharedAtLeast);
            if (shared <= keyEnd) {
                shared += Bytes.sharedLength(row, shared, previous, shared, keyEnd + 1 - shared);
            }
            boolean startsKey = shared <= keyEnd;
            if (startsKey) {
                addKey(row, shared);
            }
            fields.readAfterKey(row, keyEnd);
            times[place] = fields.time();
            marked[place] = fields.operationCode()
                    | (startsKey ? Columns.STARTS_KEY : 0)
                    | (fields.failed() ? Columns.FAILED : 0);
            counts[place] = fields.count();
            sizes[place] = fields.bytes();
            latencies[place] = fields.latency();
            if (hasOptionalFields) {
                optionalFields.add(row, fields.optionalFieldsStart(), length - fields.optionalFieldsStart(), 0);
            }
        }

        private void addKey(byte[] row, int shared) {
            keyEnd = SortableKey.end(row, shared);
            keys.add(row, KEY_START, keyEnd - KEY_START, shared - KEY_START);
            if (keyEnd + 1 + Bytes.PADDING > previous.length) {
                previous = Bytes.withRoom(previous, keyEnd + 1);
            }
            Bytes.copy(row, shared, previous, shared, keyEnd + 1 - shared);
            distinctKeys++;
        }
    }
}
