package dev.keyheat.rekey;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.internal.Rules;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns each logged scan into one request for each contiguous run of the new rows that it wants, and one for each
 * bucket of a salt in which it has no row. For one thread.
 */
final class MovedScans {
    /** Most logs repeat a few filters. One whose filters never repeat must not fill the heap with them. */
    private static final int MOST_FILTERS_KEPT = 1_000;

    private final Map<String, FilteredRows.Wanted> filters = new HashMap<>();
    private final AccessIndex old;
    private final AccessIndex.Reader reader;
    private final AccessIndex.@Nullable Reader newKeys;
    private final Rules rules;
    private final RowMapper mapper;
    private final EmptyBuckets emptyBuckets;
    private final @Nullable RangeMap ranges;
    private final @Nullable FilteredRows filtered;
    private final int limit;
    private final AccessSink sink;

    /** The new rows, and the ways to find those of a range and those that pass a filter. Threads may share it. */
    record NewRows(AccessIndex index, RangeMap ranges, FilteredRows filtered) {}

    /**
     * @param rows null if the log has nothing but scans of ranges
     * @param limit the most runs that one scan asks for apart
     */
    MovedScans(
            AccessIndex old,
            KeyTemplate template,
            AccessIndex.Reader reader,
            @Nullable NewRows rows,
            int limit,
            AccessSink sink) {
        this.old = old;
        this.reader = reader;
        this.limit = limit;
        this.sink = sink;
        rules = template.rules();
        mapper = new RowMapper(old, template, old.reader(template.columns()));
        emptyBuckets = new EmptyBuckets(old, template);
        newKeys = rows == null ? null : rows.index.reader();
        ranges = rows == null ? null : rows.ranges;
        filtered = rows == null ? null : rows.filtered;
    }

    /** Feeds the scans from one record up to another, but not those that are left out. */
    void feed(int from, int to, BitSet leftOut) {
        for (int record = from, rank = old.rankAt(from); record < to; record++) {
            rank += record == old.firstRecord(rank + 1) ? 1 : 0;
            Scan scan = leftOut.get(record) ? null : reader.scan(record);
            if (scan != null) {
                feed(rank, record, scan);
            }
        }
    }

    private void feed(int rank, int record, Scan scan) {
        KeyRange crossed = old.crossedKeys(rank, record);
        if (isOutOfScope(crossed)) {
            sink.accept(reader.read(rank, record));
            return;
        }
        FilteredRows.Found found = filtered == null || scan.filter().isEmpty()
                ? null
                : wantedBy(scan.filter(), filtered).find(crossed, limit);
        String filter = found != null && found.exact() ? "" : scan.filter();
        List<KeyRange> runs = found != null ? found.runs() : ranges == null ? List.of() : ranges.runs(crossed, limit);
        Access request = reader.read(rank, record);
        List<List<RowKey>> requests = new ArrayList<>();
        if (newKeys == null || runs.isEmpty()) {
            RowKey start = mapper.startOf(rank, record);
            Scan nothing = new Scan(start.successor(), Access.UNKNOWN, scan.rowsReturned(), filter);
            sink.accept(request.key(start).scan(nothing));
            requests.add(List.of(start, start));
        }
        long total = runs.stream().mapToLong(KeyRange::size).sum();
        long before = 0;
        for (KeyRange run : runs) {
            long after = before + run.size();
            RowKey first = Objects.requireNonNull(newKeys).key(run.from());
            RowKey last = newKeys.key(run.to() - 1);
            sink.accept(request.key(first)
                    .bytes(share(old.bytes(record), before, after, total))
                    .scan(new Scan(
                            last.successor(),
                            Access.UNKNOWN,
                            share(scan.rowsReturned(), before, after, total),
                            filter)));
            requests.add(List.of(first, last));
            before = after;
        }
        int wanted = filtered == null || found == null || runs.isEmpty()
                ? old.firstRecord(crossed.to() - 1)
                : filtered.originOf(runs.get(0).from());
        for (RowKey start : emptyBuckets.of(scan, crossed, wanted, requests, limit)) {
            sink.accept(request.key(start)
                    .bytes(share(old.bytes(record), 0, 0, 1))
                    .scan(new Scan(start.successor(), Access.UNKNOWN, share(scan.rowsReturned(), 0, 0, 1), filter)));
        }
    }

    private FilteredRows.Wanted wantedBy(String filter, FilteredRows rows) {
        if (filters.size() == MOST_FILTERS_KEPT) {
            filters.clear();
        }
        return filters.computeIfAbsent(filter, rows::wantedBy);
    }

    /** Whether a scan starts and ends on keys that stay as they are, and its rows are still together. */
    private boolean isOutOfScope(KeyRange crossed) {
        return !rules.isPlain()
                && rules.changing(reader.key(crossed.from())).isEmpty()
                && rules.changing(reader.key(crossed.to() - 1)).isEmpty()
                && (ranges == null || ranges.runs(crossed, 2).size() <= 1);
    }

    /** The part of an amount that falls to some of the rows, rounded so that the parts add up. */
    static long share(long amount, long from, long to, long total) {
        return amount == Access.UNKNOWN
                ? Access.UNKNOWN
                : Math.round(amount * ((double) to / total)) - Math.round(amount * ((double) from / total));
    }
}
