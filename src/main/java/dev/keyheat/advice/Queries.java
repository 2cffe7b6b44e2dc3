package dev.keyheat.advice;

import dev.keyheat.access.Access;
import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.ReadCost.Cost;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.Rekeyed;
import dev.keyheat.template.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Typical reads of one log, each as the records that it wants, and their cost under any key. */
final class Queries {
    private static final int ENTITIES_TRIED = 5;
    private static final int MOST_WANTED = 20_000;
    private static final int MOST_RECORDS_SEARCHED = 250_000;
    private static final int WIDEST_GAP_OF_SCAN_STARTS = 16;

    private record Wanted(int rank, int record) {}

    private final AccessIndex index;
    private final boolean keyHoldsTime;
    private final Map<RowKey, List<Wanted>> entities = new LinkedHashMap<>();
    private final List<Wanted> moment = new ArrayList<>();
    private final List<List<Wanted>> sites;
    private final ScanLoad scans;

    Queries(AccessIndex index, Sample sample, Progress progress) {
        this.index = index;
        long[] times = sample.draws().stream().mapToLong(Draw::time).sorted().toArray();
        double part = Math.min(0.5, (double) MOST_RECORDS_SEARCHED / index.records());
        TimeRange range = new TimeRange(
                times[(int) (times.length * (0.5 - part / 2))], times[(int) (times.length * (0.5 + part / 2))] + 1);
        Optional<Field> entity = sample.entity();
        collect(sample, entity, range, moment(times, entity), progress);
        Cost atOnce = runs(index, moment.stream().mapToInt(Wanted::rank));
        keyHoldsTime = sample.segments().stream().anyMatch(field -> field.look() == Field.Look.TIME)
                || atOnce.requests() < atOnce.rowsCrossed() / 20;
        sites = Sites.of(sample).stream()
                .flatMap(found -> found.rows().values().stream())
                .map(ranks -> ranks.stream()
                        .map(rank -> new Wanted(rank, Math.max(index.firstRecord(rank), firstPoint(index, rank))))
                        .toList())
                .toList();
        scans = ScanLoad.of(index, progress);
    }

    /** A key's first record that is no scan, or -1 if the key only ever starts scans and so may be no row. */
    static int firstPoint(AccessIndex index, int rank) {
        for (int record = index.firstRecord(rank); record < index.firstRecord(rank + 1); record++) {
            if (index.operation(record) != Operation.SCAN) {
                return record;
            }
        }
        return -1;
    }

    /** The cost of fetching some rows, a request for each contiguous run. */
    static Cost runs(AccessIndex index, IntStream ranks) {
        int[] sorted = ranks.sorted().distinct().toArray();
        int requests = Math.min(1, sorted.length);
        for (int i = 1; i < sorted.length; i++) {
            boolean joined = sorted[i] - sorted[i - 1] <= WIDEST_GAP_OF_SCAN_STARTS
                    && IntStream.range(sorted[i - 1] + 1, sorted[i]).allMatch(rank -> firstPoint(index, rank) < 0);
            requests += joined ? 0 : 1;
        }
        return new Cost(requests, sorted.length);
    }

    AccessIndex index() {
        return index;
    }

    List<ReadCost> costs(Rekeyed rekeyed, NewRows rows) {
        int buckets = rekeyed.template().randomBuckets();
        boolean timed = keyHoldsTime || rekeyed.template().usesTime();
        List<ReadCost> costs = new ArrayList<>();
        costs.add(new ReadCost(Query.POINT, new Cost(1, 1), new Cost(buckets, 1)));
        costs.add(cost(Query.ENTITY_RANGE, entities.values(), rekeyed, rows));
        costs.add(cost(Query.MOMENT, timed ? List.of(moment) : List.of(), rekeyed, rows));
        if (!sites.isEmpty()) {
            costs.add(cost(Query.SITE, sites, rekeyed, rows));
        }
        costs.add(new ReadCost(
                Query.LOGGED_SCANS,
                scans.costEach(scans),
                scans.count() == 0
                        ? null
                        : ScanLoad.of(rekeyed.index(), Progress.NONE).costEach(scans)));
        return costs;
    }

    private ReadCost cost(Query query, Collection<List<Wanted>> reads, Rekeyed rekeyed, NewRows rows) {
        return new ReadCost(
                query, mean(reads, read -> runs(index, read.stream().mapToInt(Wanted::rank))), mean(reads, read -> {
                    Cost cost =
                            runs(rekeyed.index(), read.stream().flatMapToInt(one -> rows.ranks(one.rank, one.record)));
                    return new Cost(Math.max(cost.requests(), rekeyed.template().randomBuckets()), cost.rowsCrossed());
                }));
    }

    private static @Nullable Cost mean(Collection<List<Wanted>> reads, Function<List<Wanted>, Cost> cost) {
        List<Cost> costs =
                reads.stream().filter(read -> !read.isEmpty()).map(cost).toList();
        return costs.isEmpty()
                ? null
                : new Cost(
                        costs.stream().mapToDouble(Cost::requests).sum() / costs.size(),
                        costs.stream().mapToDouble(Cost::rowsCrossed).sum() / costs.size());
    }

    /** Whole seconds in the middle of the log, about as long as it takes its entities to report once each. */
    private TimeRange moment(long[] times, Optional<Field> entity) {
        long start = Math.floorDiv(times[times.length / 2], 1_000) * 1_000;
        double millisARecord = 2.0 * (times[times.length * 3 / 4] - times[times.length / 4]) / index.records();
        long reports = Math.min(1_000, entity.map(Field::values).orElse(100L));
        return new TimeRange(start, start + 1_000 * Math.max(1, Math.round(reports * millisARecord / 1_000)));
    }

    private void collect(Sample sample, Optional<Field> entity, TimeRange range, TimeRange instant, Progress progress) {
        // A row is what a write made. Only a log without writes is taken at its reads' word.
        Operation making = index.accesses(Operation.WRITE) > 0 ? Operation.WRITE : Operation.READ;
        List<Draw> inRange = sample.draws().stream()
                .filter(draw -> draw.operation() == making && range.contains(draw.time()))
                .toList();
        entity.ifPresent(field -> Sample.spread(inRange, ENTITIES_TRIED).stream()
                .flatMap(draw -> Optional.ofNullable(field.of(draw)).stream())
                .forEach(value -> entities.put(value, new ArrayList<>())));
        AccessIndex.Reader reader = index.reader();
        for (int rank = 0, record = 0; record < index.records(); record++) {
            if ((record & 0xFFFF) == 0) {
                progress.check();
            }
            long time = index.time(record);
            if ((!range.contains(time) && !instant.contains(time)) || index.operation(record) != making) {
                continue;
            }
            rank = record < index.firstRecord(rank + 1) ? rank : index.rankAt(record);
            if (instant.contains(time) && moment.size() < MOST_WANTED) {
                moment.add(new Wanted(rank, record));
            }
            if (entity.isPresent() && range.contains(time)) {
                List<Wanted> wanted = entities.get(value(entity.get(), reader, rank, record));
                if (wanted != null && wanted.size() < MOST_WANTED) {
                    wanted.add(new Wanted(rank, record));
                }
            }
        }
    }

    private RowKey value(Field field, AccessIndex.Reader reader, int rank, int record) {
        if (field.source() instanceof Source.Column column) {
            Access access = reader.read(rank, record);
            FurtherColumns columns = access.columns();
            int at = columns.indexOf(column.name());
            return at < 0 ? RowKey.EMPTY : RowKey.of(columns.buffer(at), columns.offset(at), columns.length(at));
        }
        List<RowKey> segments = index.delimiter().split(index.key(rank));
        return field.position() <= segments.size() ? segments.get(field.position() - 1) : RowKey.EMPTY;
    }
}
