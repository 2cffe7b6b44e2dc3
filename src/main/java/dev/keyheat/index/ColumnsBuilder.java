package dev.keyheat.index;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Workers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges one table's sorted rows into columns, a key range a thread. */
final class ColumnsBuilder {
    private static final int KEY_START = TableRows.NUMBER_BYTES;

    private final Storage storage;
    private final Totals totals;
    private final int records;
    private final Column time;
    private final Column marks;
    private final Column count;
    private final Column bytes;
    private final Column latency;

    private ColumnsBuilder(Storage storage, Totals totals) {
        this.storage = storage;
        this.totals = totals;
        records = (int) totals.records();
        time = column(totals.time);
        marks = new Column(storage, records, 0, Columns.STARTS_KEY | Columns.OPERATION_MASK);
        count = column(totals.count);
        bytes = column(totals.bytes);
        latency = column(totals.latency);
    }

    static Columns build(List<Run> runs, TableRows table, Budget budget, Progress progress) {
        Storage storage = new Storage(budget);
        try {
            return new ColumnsBuilder(storage, table.totals())
                    .fill(KeyParts.of(runs, table, budget.threads()), budget.threads(), progress);
        } catch (RuntimeException | Error failure) {
            storage.close();
            throw failure;
        }
    }

    private Column column(Totals.Span span) {
        return new Column(storage, records, span.least(), span.greatest());
    }

    private Columns fill(List<KeyParts.Part> parts, int threads, Progress progress) {
        Steps sorting = new Steps(progress, "Sorting by key", records);
        Merged[] merged = new Merged[parts.size()];
        Workers.run(threads, parts.size(), part -> merged[part] = new PartWriter(parts.get(part)).merge(sorting));
        storage.publish();

        List<ByteStrings.Page> keyPages = new ArrayList<>();
        List<ByteStrings.Page> extraPages = new ArrayList<>();
        int[] firstRanks = new int[parts.size() + 1];
        for (int part = 0; part < parts.size(); part++) {
            keyPages.addAll(merged[part].keys());
            extraPages.addAll(merged[part].extras());
            firstRanks[part + 1] = firstRanks[part] + merged[part].distinctKeys();
        }
        ByteStrings keys = new ByteStrings(keyPages);
        ByteStrings extras = totals.hasExtras() ? new ByteStrings(extraPages) : null;

        // These two count keys, so they had to wait until every part knew its own.
        Column firstRecord = keys.size() == records ? null : new Column(storage, keys.size() + 1, 0, records);
        if (firstRecord != null) {
            Workers.run(
                    threads, parts.size(), part -> markKeys(parts.get(part), firstRecord.writerAt(firstRanks[part])));
        }
        ByteStrings scans = totals.accesses(Row.codeOf(Operation.SCAN)) > 0 ? extras : null;
        Column crossed = new Column(storage, records, 1, scans == null ? 1 : keys.size());
        if (scans != null) {
            Steps tracing = new Steps(progress, "Tracing scans", records);
            Workers.run(
                    threads,
                    parts.size(),
                    part -> trace(parts.get(part), firstRanks[part], keys, scans, crossed, tracing));
        }
        storage.publish();
        return new Columns(storage, keys, firstRecord, time, marks, count, bytes, latency, extras, crossed);
    }

    private void markKeys(KeyParts.Part part, Column.Writer firstRecords) {
        int end = part.firstRecord() + part.records();
        for (int record = part.firstRecord(); record < end; record++) {
            if ((marks.get(record) & Columns.STARTS_KEY) != 0) {
                firstRecords.add(record);
            }
        }
        if (end == records) {
            firstRecords.add(records);
        }
        firstRecords.flush();
    }

    private void trace(
            KeyParts.Part part, int firstRank, ByteStrings keys, ByteStrings extras, Column crossed, Steps steps) {
        Keys search = new Keys(keys);
        ByteStrings.Cursor scans = extras.cursor();
        Column.Writer writer = crossed.writerAt(part.firstRecord());
        int rank = firstRank - 1;
        for (int record = part.firstRecord(); record < part.firstRecord() + part.records(); record++) {
            steps.passed(record);
            long mark = marks.get(record);
            rank += (mark & Columns.STARTS_KEY) == 0 ? 0 : 1;
            Scan scan = (mark & Columns.OPERATION_MASK) == Row.codeOf(Operation.SCAN)
                    ? Extras.scan(scans.read(record), scans.length())
                    : null;
            writer.add(keysCrossed(scan, rank, search, keys.size()));
        }
        writer.flush();
    }

    private static long keysCrossed(@Nullable Scan scan, int rank, Keys search, int keys) {
        if (scan == null) {
            return 1;
        }
        RowKey endKey = scan.endKey();
        int inRange = (endKey == null ? keys : search.rankFrom(rank + 1, endKey)) - rank;
        // A limit counts the rows that a filter lets through, so with one it says nothing of the rows crossed.
        return scan.limit() > 0 && scan.filter().isEmpty() ? Math.min(inRange, scan.limit()) : inRange;
    }

    private record Merged(List<ByteStrings.Page> keys, int distinctKeys, List<ByteStrings.Page> extras) {}

    /** Takes one part's rows apart, into their places in the columns. */
    private final class PartWriter {
        private final KeyParts.Part part;
        private final Row fields = new Row();
        private final ByteStrings.Writer keys = new ByteStrings.Writer(storage);
        private final ByteStrings.Writer extras = new ByteStrings.Writer(storage);
        private final boolean hasExtras = totals.hasExtras();
        private final Column.Writer times;
        private final Column.Writer marked;
        private final Column.Writer counts;
        private final Column.Writer sizes;
        private final Column.Writer latencies;

        /** The row before, as far as the zero that ends its key. */
        private byte[] previous = new byte[64];

        private int keyEnd = KEY_START - 1;
        private int distinctKeys;

        PartWriter(KeyParts.Part part) {
            this.part = part;
            times = time.writerAt(part.firstRecord());
            marked = marks.writerAt(part.firstRecord());
            counts = count.writerAt(part.firstRecord());
            sizes = bytes.writerAt(part.firstRecord());
            latencies = latency.writerAt(part.firstRecord());
        }

        Merged merge(Steps steps) {
            RunMerge rows = new RunMerge(part.slices());
            for (int done = 0; rows.next(); done++) {
                steps.passed(done);
                add(rows.row(), rows.length(), rows.sharedAtLeast());
            }
            List.of(times, marked, counts, sizes, latencies).forEach(Column.Writer::flush);
            return new Merged(keys.finish(), distinctKeys, extras.finish());
        }

        private void add(byte[] row, int length, int sharedAtLeast) {
            int shared = Math.max(KEY_START, sharedAtLeast);
            while (shared <= keyEnd && row[shared] == previous[shared]) {
                shared++;
            }
            boolean startsKey = shared <= keyEnd || distinctKeys == 0;
            if (startsKey) {
                addKey(row, shared);
            }
            fields.readAfterKey(row, keyEnd);
            times.add(fields.time());
            marked.add(fields.operationCode() | (startsKey ? Columns.STARTS_KEY : 0));
            counts.add(fields.count());
            sizes.add(fields.bytes());
            latencies.add(fields.latency());
            if (hasExtras) {
                extras.add(row, fields.extrasStart(), length - fields.extrasStart(), 0);
            }
        }

        private void addKey(byte[] row, int shared) {
            keyEnd = SortableKey.end(row, shared);
            keys.add(row, KEY_START, keyEnd - KEY_START, shared - KEY_START);
            if (keyEnd >= previous.length) {
                previous = Bytes.withRoom(previous, keyEnd);
            }
            System.arraycopy(row, shared, previous, shared, keyEnd + 1 - shared);
            distinctKeys++;
        }
    }
}
