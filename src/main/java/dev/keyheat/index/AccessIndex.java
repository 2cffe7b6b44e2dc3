package dev.keyheat.index;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.access.internal.HotTablets;
import dev.keyheat.access.internal.Store;
import dev.keyheat.access.internal.filter.Condition;
import dev.keyheat.access.internal.filter.Restriction;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.access.internal.time.TypedTimes;
import dev.keyheat.index.internal.CommonValues;
import dev.keyheat.index.internal.KeyScope;
import dev.keyheat.index.internal.columns.BytesColumn;
import dev.keyheat.index.internal.columns.Columns;
import dev.keyheat.index.internal.columns.ColumnsOwner;
import dev.keyheat.index.internal.columns.KeyReader;
import dev.keyheat.index.internal.columns.RecordReader;
import dev.keyheat.index.internal.columns.TimeSort;
import dev.keyheat.index.internal.filter.ConditionTests;
import dev.keyheat.index.internal.filter.RecordTest;
import dev.keyheat.index.internal.rows.OptionalFields;
import dev.keyheat.index.internal.rows.RowCodec;
import dev.keyheat.index.internal.rows.TableMetadata;
import dev.keyheat.index.internal.rows.Totals;
import dev.keyheat.index.internal.storage.MemoryBudget;
import dev.keyheat.index.internal.summary.MainTimeRange;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One table's accesses, sorted by key and then by time. Immutable, never empty, and safe to read from many threads.
 *
 * <p>A <em>rank</em> is a distinct key's place in byte order. A <em>record</em> is a logged line's place in the sorted
 * log; it stands for {@link #count} accesses. The records of a key range are one contiguous slice.
 */
public final class AccessIndex extends ColumnsOwner implements AutoCloseable {
    private final Columns columns;
    private final TableMetadata table;
    private final LogInfo info;
    private final MemoryBudget budget;
    private final KeyReading reading;
    private final TimeRange bulk;
    private final @Nullable AccessIndex frame;
    private final TimeRange time;
    private final List<String> columnNames;
    private final int keys;
    private final int records;

    private AccessIndex(
            Columns columns,
            TableMetadata table,
            LogInfo info,
            MemoryBudget budget,
            KeyReading reading,
            TimeRange bulk,
            @Nullable AccessIndex frame) {
        super(columns);
        this.columns = columns;
        this.table = table;
        this.info = info;
        this.budget = budget;
        this.reading = reading;
        this.bulk = bulk;
        this.frame = frame;
        time = table.totals().timeRange();
        columnNames = table.columnNames().inOrder();
        keys = columns.keys().size();
        records = (int) table.totals().records();
    }

    /** Reads a source that holds one table. For a filter or several tables, see {@link Log}. */
    public static AccessIndex of(AccessSource source, Progress progress) {
        try (Log log = Log.read(source, LogFilter.ALL, progress)) {
            return log.busiest(progress);
        }
    }

    static AccessIndex over(
            Columns columns, TableMetadata table, LogInfo info, @Nullable KeyScope scope, MemoryBudget budget) {
        MainTimeRange bulk = MainTimeRange.of(
                columns.time(), (int) table.totals().records(), table.totals().timeRange(), info.clock());
        LogInfo noted = table.columnNames().addWarningTo(bulk.addWarningTo(info));
        return new AccessIndex(columns, table, noted, budget, KeyReading.detect(columns, scope), bulk.time(), null);
    }

    public LogInfo info() {
        return info;
    }

    /** The table's name, or empty if the log names none. */
    public String table() {
        return table.name();
    }

    public Delimiter delimiter() {
        return reading.delimiter();
    }

    /** Whether its delimiter is another than the one that was detected. */
    public boolean hasChosenDelimiter() {
        return !reading.delimiter().equals(reading.detected());
    }

    /** What a user has said of the keys' fields, as {@code --key-schema} takes it; empty if they are inferred. */
    public String keySchema() {
        return reading.schema();
    }

    /** The same accesses, under another key schema. A mistake in it is reported when the schema is first used. */
    public AccessIndex withKeySchema(String schema) {
        return readAs(known -> known.withSchema(schema));
    }

    /** The same accesses, with keys split at another delimiter. */
    public AccessIndex withDelimiter(Delimiter chosen) {
        return readAs(known -> known.withDelimiter(chosen));
    }

    /** The list of hot tablets that a user has given for its cluster, which every picture of it shows. */
    public Optional<HotTablets> hotTablets() {
        return reading.hotTablets();
    }

    /** The same accesses, with another list of hot tablets or with none. */
    public AccessIndex withHotTablets(Optional<HotTablets> list) {
        return readAs(known -> known.withHotTablets(list));
    }

    private AccessIndex readAs(UnaryOperator<KeyReading> change) {
        return new AccessIndex(
                columns, table, info, budget, change.apply(reading), bulk, frame == null ? null : frame.readAs(change));
    }

    /** The same accesses, judged as another store's. */
    public AccessIndex withStore(Store store) {
        return new AccessIndex(
                columns,
                table,
                info.withStore(store),
                budget,
                reading,
                bulk,
                frame == null ? null : frame.withStore(store));
    }

    /**
     * The accesses to some keys, under the same delimiter and key schema. The caller closes it; it outlives this index.
     *
     * @throws KeyheatException if no key is in the scope
     */
    public AccessIndex within(KeyScope scope, Progress progress) {
        return Subset.of(this, scope.keysIn(this), () -> (rank, record) -> true, progress)
                .map(subset -> of(subset, List.of(scope), reading.within(scope), null))
                .orElseThrow(() ->
                        new KeyheatException(info.name() + " has no access to " + scope.describe(KeyStyle.TEXT) + "."));
    }

    /**
     * The accesses that meet all of some conditions. The caller closes it; it outlives this index.
     *
     * @param zone that of the times in the conditions
     * @throws KeyheatException if a condition does not suit this log, or no access meets them
     */
    public AccessIndex where(List<Condition> conditions, ZoneId zone, Progress progress) {
        return Subset.of(this, whole().keys(), testsOf(columns, conditions, zone), progress)
                .map(subset -> of(subset, conditions, reading, frame()))
                .orElseThrow(() -> new KeyheatException("No access of " + info.name() + " meets "
                        + Figures.listed(
                                conditions.stream().map(Condition::toString).toList(), "and") + "."
                        + CommonValues.hints(this, conditions)));
    }

    /** Tests for the records of some columns, with conditions that mean what they do in this index. */
    Supplier<RecordTest> testsOf(Columns tested, List<Condition> conditions, ZoneId zone) {
        TypedTimes times = new TypedTimes(new TimeText(info.clock(), zone), frame().bulk);
        return new ConditionTests(info.name(), tested, table, times).of(conditions);
    }

    /** The accesses to some keys that a test keeps, if there are any, in this index's frame. */
    Optional<AccessIndex> part(KeyRange ranks, Supplier<RecordTest> tests, Progress progress) {
        return Subset.of(this, ranks, tests, progress).map(subset -> of(subset, List.of(), reading, frame()));
    }

    /** The accesses of some time, if there are any. The caller closes it; it outlives this index. */
    public Optional<AccessIndex> during(TimeRange stretch, Progress progress) {
        return part(whole().keys(), () -> (rank, record) -> stretch.contains(time(record)), progress);
    }

    /** The same index under another description, open until this one and the result are both closed. */
    AccessIndex shared(LogInfo described) {
        return new AccessIndex(columns.shared(), table, described, budget, reading, bulk, frame);
    }

    private AccessIndex of(
            Subset subset, List<? extends Restriction> further, KeyReading how, @Nullable AccessIndex drawnIn) {
        Totals totals = subset.table().totals();
        TimeRange own = totals.timeRange();
        // Times that were not wild in the whole log do not become so because a filter has thinned out their neighbours.
        TimeRange main = TimeRanges.shared(own, bulk).orElse(own);
        LogInfo part = further.isEmpty()
                ? info
                : info.withPortion(info.portion().narrowed(further, accesses(), totals.accesses()));
        return new AccessIndex(subset.columns(), subset.table(), part, budget, how, main, drawnIn);
    }

    /** The keys that it was narrowed to, as it was read or by {@link #within}, if it was. */
    public Optional<KeyScope> scope() {
        return Optional.ofNullable(reading.scope());
    }

    /**
     * The index that {@link #where} or {@link #during} took these accesses from, or else this one. Drawing them on its
     * bands shows what went away. It can be read for as long as this index is open.
     */
    public AccessIndex frame() {
        return frame == null ? this : frame;
    }

    /** Every column that a condition can name. */
    public List<String> filterColumns() {
        return ConditionTests.names(table);
    }

    public int keys() {
        return keys;
    }

    /** In bytes. That of a filtered index may be of a key which the filter left out. */
    public int longestKey() {
        return table.totals().longestKey();
    }

    public int records() {
        return records;
    }

    /** All accesses, weighted by their counts. */
    public long accesses() {
        return table.totals().accesses();
    }

    public long accesses(Operation operation) {
        return table.totals().accesses(RowCodec.codeOf(operation));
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
        return new Region(new KeyRange(0, keys), bulk);
    }

    /** The log's own resolution: the most milliseconds that divide every gap between two of its times. */
    public long clockStep() {
        return table.totals().clockStep();
    }

    /** Whether any record stands for more than one access. */
    public boolean hasCounts() {
        return accesses() != records();
    }

    public boolean hasBytes() {
        return table.totals().bytes.greatest() >= 0;
    }

    public boolean hasLatency() {
        return table.totals().latency.greatest() >= 0;
    }

    /** Whether the log tells success from failure. */
    public boolean hasStatus() {
        return statusColumn().isPresent();
    }

    /** Whether any record {@link #failed}. */
    public boolean hasFailures() {
        return table.totals().hasFailures();
    }

    /** The status column's name among the {@link #columnNames}. */
    public Optional<String> statusColumn() {
        return Optional.of(table.totals().statusColumn()).filter(name -> !name.isEmpty() && columnNames.contains(name));
    }

    /** The further columns that any access has a value for, in the log's order. */
    public List<String> columnNames() {
        return columnNames;
    }

    /** A copy of a key. To visit many keys in order, a {@link #reader} is several times quicker. */
    public RowKey key(int rank) {
        return new KeyReader(columns.keys()).key(rank);
    }

    /** The rank of the first key at or after the given one; {@link #keys} if there is none. */
    public int rankOf(RowKey key) {
        return new KeyReader(columns.keys()).rankOf(key);
    }

    /** The keys that start with a prefix. */
    public KeyRange keysWithPrefix(RowKey prefix) {
        RowKey end = prefix.prefixEnd();
        return new KeyRange(rankOf(prefix), end == null ? keys() : rankOf(end));
    }

    /** The same, and quicker, given the rank of a key among them or near them. */
    public KeyRange keysWithPrefix(RowKey prefix, int near) {
        KeyReader reader = new KeyReader(columns.keys());
        RowKey end = prefix.prefixEnd();
        return new KeyRange(reader.rankNear(near, prefix), end == null ? keys() : reader.rankNear(near, end));
    }

    /** The first and earliest record of a key; {@link #records} for the rank {@link #keys}. */
    public int firstRecord(int rank) {
        return columns.firstRecord(rank);
    }

    /** The rank of a record's key. This is a search: to visit many records, walk the ranks instead. */
    public int rankAt(int record) {
        return columns.rankAt(record);
    }

    public long time(int record) {
        return columns.time().get(record);
    }

    public Operation operation(int record) {
        return columns.operation(record);
    }

    public long count(int record) {
        return columns.count().get(record);
    }

    /** See {@link Access#bytes()}. */
    public long bytes(int record) {
        return columns.bytes().get(record);
    }

    /** See {@link Access#latencyMicros()}. */
    public long latencyMicros(int record) {
        return columns.latency().get(record);
    }

    /** See {@link Access#failed()}. */
    public boolean failed(int record) {
        return columns.failed(record);
    }

    /** See {@link Access#scan()}. */
    public @Nullable Scan scan(int record) {
        BytesColumn optionalFields = columns.optionalFields();
        if (optionalFields == null || operation(record) != Operation.SCAN) {
            return null;
        }
        BytesColumn.Cursor cursor = optionalFields.cursor();
        return OptionalFields.scan(cursor.read(record), cursor.length());
    }

    /** The logged keys that a record crosses: a scan's range, always with its start key, or else just its own key. */
    public KeyRange crossedKeys(int rank, int record) {
        return new KeyRange(rank, rank + (int) columns.crossed().get(record));
    }

    TableMetadata metadata() {
        return table;
    }

    MemoryBudget budget() {
        return budget;
    }

    /** Whether it, or an index that it was made from, lies in temporary files. */
    boolean isOnDisk() {
        return columns.storage().root().isOnDisk();
    }

    /** A reader of whole records, for one thread. */
    public Reader reader() {
        return new Reader(null);
    }

    /** A reader that leaves out all further columns but these, which is far quicker where a log has many. */
    public Reader reader(Collection<String> further) {
        int[] ids = columnNames.stream()
                .filter(further::contains)
                .mapToInt(table.columnNames()::idOf)
                .toArray();
        return new Reader(ids);
    }

    /** Feeds every record to a sink, earliest first, and in key order within a millisecond. */
    public void inTimeOrder(AccessSink sink, Progress progress) {
        TimeSort.feed(columns, table, budget, sink, progress);
    }

    /** Room for work on this log that needs a number for each record or key. */
    public Scratch scratch() {
        return new Scratch(budget);
    }

    /**
     * Gives back its memory and temporary files. Work that is still reading it can finish. If the index lay on disk, a
     * read after half a minute without any throws a {@link java.util.concurrent.CancellationException}.
     */
    @Override
    public void close() {
        columns.storage().closeWhenIdle();
    }

    /** Decodes records into one reused {@link Access}. It is quickest going forward. */
    public final class Reader {
        private final RecordReader reader;

        private Reader(int @Nullable [] columnIds) {
            reader = new RecordReader(columns, table, columnIds);
        }

        /** As {@link AccessIndex#scan}. It overwrites the further columns of the access that was read last. */
        public @Nullable Scan scan(int record) {
            return reader.scan(record);
        }

        /** The record, which must be one of that rank's key. The result is good until the next call. */
        public Access read(int rank, int record) {
            return reader.read(rank, record);
        }

        /** As {@link AccessIndex#key}. It overwrites the key of the access that was read last. */
        public RowKey key(int rank) {
            return reader.key(rank);
        }
    }
}
