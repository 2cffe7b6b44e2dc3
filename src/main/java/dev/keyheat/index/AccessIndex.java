package dev.keyheat.index;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.TimeRange;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One table's accesses, sorted by key and then by time. Immutable, never empty, and safe to read from many threads.
 *
 * <p>A <em>rank</em> is a distinct key's place in byte order. A <em>record</em> is a logged line's place in the sorted
 * log; it stands for {@link #count} accesses. The records of a key range are one contiguous slice.
 */
public final class AccessIndex implements AutoCloseable {
    private record Row(
            RowKey key,
            long time,
            Operation operation,
            long count,
            long bytes,
            long latency,
            String table,
            @Nullable Scan scan,
            Map<String, String> columns) {}

    private final LogInfo info;
    private final Row[] rows;
    private final int[] firstRecords;
    private final Delimiter delimiter;
    private final long[] totals = new long[4];
    private final TimeRange time;
    private final long clockStep;
    private final List<String> columnNames;
    private final boolean hasBytes;
    private final boolean hasLatency;

    private AccessIndex(LogInfo info, Row[] rows, @Nullable Delimiter chosen) {
        this.info = info;
        this.rows = rows;
        firstRecords = IntStream.rangeClosed(0, rows.length)
                .filter(r -> r == 0 || r == rows.length || !rows[r].key.equals(rows[r - 1].key))
                .toArray();
        int keys = firstRecords.length - 1;
        int sampled = Math.min(keys, 500);
        delimiter = chosen != null
                ? chosen
                : Delimiter.detect(IntStream.range(0, sampled)
                        .mapToObj(i -> rows[firstRecords[(int) ((long) i * keys / sampled)]].key)
                        .toList());
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        long step = 0;
        for (Row row : rows) {
            totals[
                    switch (row.operation) {
                        case READ -> 0;
                        case WRITE -> 1;
                        case DELETE -> 2;
                        case SCAN -> 3;
                    }] += row.count;
            first = Math.min(first, row.time);
            last = Math.max(last, row.time);
            if (step == 0 || (row.time - rows[0].time) % step != 0) {
                step = BigInteger.valueOf(step)
                        .gcd(BigInteger.valueOf(row.time - rows[0].time))
                        .longValue();
            }
        }
        time = new TimeRange(first, last + 1);
        clockStep = Math.max(1, step);
        columnNames = Arrays.stream(rows)
                .flatMap(row -> row.columns.keySet().stream())
                .distinct()
                .toList();
        hasBytes = Arrays.stream(rows).anyMatch(row -> row.bytes >= 0);
        hasLatency = Arrays.stream(rows).anyMatch(row -> row.latency >= 0);
    }

    /** Reads a source that holds one table. */
    public static AccessIndex of(AccessSource source, Progress progress) {
        List<Row> rows = Collections.synchronizedList(new ArrayList<>());
        AccessSink sink = a -> {
            Map<String, String> columns = new LinkedHashMap<>();
            for (int c = 0; c < a.columns().size(); c++) {
                columns.put(a.columns().name(c), a.columns().text(a.columns().name(c)));
            }
            rows.add(new Row(
                    a.key(),
                    a.time(),
                    a.operation(),
                    a.count(),
                    a.bytes(),
                    a.latencyMicros(),
                    a.table(),
                    a.scan(),
                    columns));
        };
        LogInfo info = source.feed(() -> sink, progress);
        if (rows.isEmpty()) {
            throw new KeyheatException(info.name() + " holds no accesses.");
        }
        Row[] sorted = rows.toArray(Row[]::new);
        Arrays.sort(sorted, Comparator.comparing(Row::key).thenComparingLong(Row::time));
        return new AccessIndex(info, sorted, null);
    }

    public LogInfo info() {
        return info;
    }

    /** The table's name, or empty if the log names none. */
    public String table() {
        return rows[0].table;
    }

    public Delimiter delimiter() {
        return delimiter;
    }

    /** The same accesses, with keys split at another delimiter. */
    public AccessIndex withDelimiter(Delimiter chosen) {
        return new AccessIndex(info, rows, chosen);
    }

    public int keys() {
        return firstRecords.length - 1;
    }

    public int records() {
        return rows.length;
    }

    /** All accesses, weighted by their counts. */
    public long accesses() {
        return Arrays.stream(totals).sum();
    }

    public long accesses(Operation operation) {
        return totals[List.of(Operation.values()).indexOf(operation)];
    }

    /** From the first access to one millisecond past the last. */
    public TimeRange time() {
        return time;
    }

    /** Every key over all time. */
    public Region whole() {
        return new Region(new KeyRange(0, keys()), time);
    }

    /** Every key over the time that holds nearly all accesses: {@link #whole}, unless a few timestamps are wild. */
    public Region bulk() {
        return whole();
    }

    /** The log's own resolution: the most milliseconds that divide every gap between two of its times. */
    public long clockStep() {
        return clockStep;
    }

    /** Whether any record stands for more than one access. */
    public boolean hasCounts() {
        return accesses() != records();
    }

    public boolean hasBytes() {
        return hasBytes;
    }

    public boolean hasLatency() {
        return hasLatency;
    }

    /** The further columns that any access has a value for, in the log's order. */
    public List<String> columnNames() {
        return columnNames;
    }

    public RowKey key(int rank) {
        return rows[firstRecords[rank]].key;
    }

    /** The rank of the first key at or after the given one; {@link #keys} if there is none. */
    public int rankOf(RowKey key) {
        int low = 0;
        int high = keys();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (key(middle).compareTo(key) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The keys that start with a prefix. */
    public KeyRange keysWithPrefix(RowKey prefix) {
        RowKey end = prefix.prefixEnd();
        return new KeyRange(rankOf(prefix), end == null ? keys() : rankOf(end));
    }

    /** The first and earliest record of a key; {@link #records} for the rank {@link #keys}. */
    public int firstRecord(int rank) {
        return firstRecords[rank];
    }

    /** The rank of a record's key. This is a search: to visit many records, walk the ranks instead. */
    public int rankAt(int record) {
        int found = Arrays.binarySearch(firstRecords, record);
        return found >= 0 ? found : -found - 2;
    }

    public long time(int record) {
        return rows[record].time;
    }

    public Operation operation(int record) {
        return rows[record].operation;
    }

    public long count(int record) {
        return rows[record].count;
    }

    /** See {@link Access#bytes()}. */
    public long bytes(int record) {
        return rows[record].bytes;
    }

    /** See {@link Access#latencyMicros()}. */
    public long latencyMicros(int record) {
        return rows[record].latency;
    }

    /** See {@link Access#scan()}. */
    public @Nullable Scan scan(int record) {
        return rows[record].scan;
    }

    /** The logged keys that a record crosses: a scan's range, always with its start key, or else just its own key. */
    public KeyRange crossedKeys(int rank, int record) {
        Scan scan = scan(record);
        if (scan == null) {
            return KeyRange.of(rank);
        }
        RowKey endKey = scan.endKey();
        long end = endKey == null ? keys() : rankOf(endKey);
        if (scan.limit() > 0 && scan.filter().isEmpty()) {
            end = Math.min(end, rank + Math.min(scan.limit(), keys()));
        }
        return new KeyRange(rank, (int) Math.max(rank + 1L, end));
    }

    /** A reader of whole records, for one thread. */
    public Reader reader() {
        return new Reader();
    }

    /** Feeds every record to a sink, earliest first, and in key order within a millisecond. */
    public void inTimeOrder(AccessSink sink, Progress progress) {
        Reader reader = reader();
        progress.check();
        IntStream.range(0, records())
                .boxed()
                .sorted(Comparator.comparingLong(this::time))
                .forEachOrdered(record -> sink.accept(reader.read(rankAt(record), record)));
    }

    /** Removes any temporary files. Work that still holds the index can finish. */
    @Override
    public void close() {}

    /** Decodes records into one reused {@link Access}. */
    public final class Reader {
        private final Access access = new Access();

        private Reader() {}

        /** The record, which must be one of that rank's key. The result is good until the next call. */
        public Access read(int rank, int record) {
            Row row = rows[record];
            access.start(row.time, row.operation)
                    .key(key(rank))
                    .count(row.count)
                    .bytes(row.bytes)
                    .latencyMicros(row.latency)
                    .table(row.table)
                    .scan(row.scan);
            row.columns.forEach(access.columns()::add);
            return access;
        }
    }
}
