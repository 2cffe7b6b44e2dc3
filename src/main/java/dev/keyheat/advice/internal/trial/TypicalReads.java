package dev.keyheat.advice.internal.trial;

import dev.keyheat.access.Access;
import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Query;
import dev.keyheat.advice.ReadCost;
import dev.keyheat.advice.ReadCost.Cost;
import dev.keyheat.advice.internal.sample.ColumnProfile;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.sample.SampledRecord;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.rekey.Rekeyed;
import dev.keyheat.rekey.internal.siblings.SplitQueries;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.template.Part;
import dev.keyheat.template.internal.Rule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The reads that one row type is likely to serve, each as the records that it wants, and their cost under any key. */
final class TypicalReads {
    private static final int ENTITIES_TRIED = 5;
    private static final int MOST_WANTED = 20_000;
    private static final int MOST_RECORDS_SEARCHED = 250_000;

    /** A moment is long enough for every entity to report once, or so many of them. */
    private static final int MOST_REPORTS = 1_000;

    private static final int REPORTS_WITH_NO_ENTITY = 100;

    /** The size of a page of results. */
    private static final int IDS_IN_A_RANGE = 100;

    /** If the rows of one moment lie in runs this long, the key is in time order, whatever its fields look like. */
    private static final int RUN_IN_TIME_ORDER = 20;

    /** What tells entities apart: a field of the key, or else a column. */
    private record Entity(@Nullable KeyField field, String column, long values) {}

    private final AccessIndex index;
    private final Sample sample;
    private final KeySchema schema;
    private final boolean keyHoldsTime;
    private final Map<RowKey, List<Wanted>> entities = new LinkedHashMap<>();
    private final List<Wanted> moment;

    /** Those that only some row types have. */
    private final Map<Query, List<List<Wanted>>> further = new EnumMap<>(Query.class);

    TypicalReads(Sample sample, Progress progress) {
        this.sample = sample;
        index = sample.index();
        schema = sample.schema();
        Optional<Entity> entity = entity(progress);
        long[] times =
                sample.draws().stream().mapToLong(SampledRecord::time).sorted().toArray();
        TimeRange instant = moment(times, entity);
        WholeSteps steps = new WholeSteps(sample);
        moment = steps.ofMoment(collect(entity, times, instant, progress), instant);
        entity.map(Entity::field).ifPresent(field -> entities.replaceAll((value, read) -> steps.ofEntity(read, field)));
        Cost atOnce = RowRuns.cost(index, moment.stream().mapToInt(Wanted::rank));
        // A counter puts rows in order of time too, but no reader knows which ids a moment has.
        keyHoldsTime = schema.fields().stream().anyMatch(field -> field.kind() == FieldKind.TIME)
                || (schema.fields().stream().noneMatch(field -> field.kind() == FieldKind.COUNTER)
                        && atOnce.requests() < atOnce.rowsCrossed() / RUN_IN_TIME_ORDER);
        Sites.of(sample)
                .ifPresent(sites -> further.put(
                        Query.SITE,
                        sites.rows().values().stream()
                                .map(ranks -> ranks.stream()
                                        .map(rank -> Wanted.row(index, rank))
                                        .toList())
                                .toList()));
        schema.fields().stream()
                .filter(field -> field.varies() && field.kind().moves())
                .findFirst()
                .ifPresent(
                        moving -> addRangeOf(moving, entity.map(Entity::field).orElse(null)));
    }

    /** All but the logged scans. */
    List<ReadCost> costs(Rekeyed rekeyed, NewRows rows) {
        Optional<Rule> rule =
                rekeyed.template().rules().changing(sample.examples().get(0).key());
        boolean timed = keyHoldsTime || rekeyed.template().usesTime();
        List<ReadCost> costs = new ArrayList<>();
        costs.add(new ReadCost(
                Query.POINT,
                new Cost(1, 1),
                new Cost(rule.map(Rule::randomBuckets).orElse(1), 1)));
        Map<Query, Collection<List<Wanted>>> all = new EnumMap<>(Query.class);
        all.putAll(further);
        all.put(Query.ENTITY_RANGE, entities.values());
        all.put(Query.MOMENT, timed ? List.of(moment) : List.of());
        all.forEach((query, reads) -> costs.add(new ReadCost(
                query,
                mean(reads, read -> RowRuns.cost(index, read.stream().mapToInt(Wanted::rank))),
                mean(
                        reads,
                        read -> withBuckets(
                                RowRuns.cost(
                                        rekeyed.index(),
                                        read.stream().flatMapToInt(one -> rows.ranks(one.rank(), one.record()))),
                                rule)))));
        return costs;
    }

    /** A read whose rows a salt has parted asks every bucket, even those in which it has no row. */
    private static Cost withBuckets(Cost cost, Optional<Rule> rule) {
        int buckets = rule.map(own -> cost.requests() > 1
                        ? own.parts().stream().mapToInt(Part::saltBuckets).max().orElse(1)
                        : own.randomBuckets())
                .orElse(1);
        return new Cost(Math.max(cost.requests(), buckets), cost.rowsCrossed());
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

    /** The identifier with the most values that each come again. One that the key holds behind what moves comes first, since a fix would lead with it. */
    private Optional<Entity> entity(Progress progress) {
        int moving =
                schema.firstMoving().map(KeyField::index).orElse(schema.fields().size());
        // Behind a counter, a few values name the parts of one thing.
        boolean parts = schema.firstMoving()
                .filter(field -> field.kind() == FieldKind.COUNTER)
                .isPresent();
        // A salt of many buckets passes for an id, until a query is seen to ask them all.
        List<KeyField> salts = SplitQueries.of(index, progress).stream()
                .filter(split -> split.salted() && split.type().equals(sample.type()))
                .map(split -> split.field())
                .toList();
        return Stream.concat(
                        schema.fields().stream()
                                .filter(field -> !salts.contains(field))
                                .filter(field -> field.kind() == FieldKind.ID
                                        || (field.kind() == FieldKind.CATEGORY && !(parts && field.index() > moving)))
                                .map(field -> new Entity(
                                        field, "", field.cardinality().values())),
                        sample.identifiers().stream()
                                .filter(ColumnProfile::mayNameEntities)
                                .map(column -> new Entity(
                                        null,
                                        column.name(),
                                        column.cardinality().values())))
                .max(Comparator.comparing((Entity one) -> one.field != null
                                && one.field.kind() == FieldKind.ID
                                && one.field.index() > moving
                                && one.field.cardinality().recurs())
                        .thenComparingLong(Entity::values));
    }

    /** The read that the key's order serves: some neighbouring values of the moving field, behind one prefix. */
    private void addRangeOf(KeyField moving, @Nullable KeyField entity) {
        RowKey example = sample.examples().get(sample.examples().size() / 2).key();
        if (schema.spans(example).isEmpty()) {
            return;
        }
        KeyRange behindPrefix = index.keysWithPrefix(
                example.slice(0, schema.span(moving, example).start()));
        if (moving.kind() == FieldKind.COUNTER) {
            int from = Math.max(behindPrefix.from(), index.rankOf(example) - IDS_IN_A_RANGE / 2);
            further.put(
                    Query.ID_RANGE,
                    List.of(IntStream.range(from, behindPrefix.to())
                            .filter(rank -> sample.type().keys().contains(rank) && RowRuns.firstPoint(index, rank) >= 0)
                            .limit(IDS_IN_A_RANGE)
                            .mapToObj(rank -> Wanted.row(index, rank))
                            .toList()));
        } else if (schema.fields().stream()
                .limit(moving.index())
                .anyMatch(field -> field.varies() && field.kind() != FieldKind.SALT && !field.equals(entity))) {
            further.put(
                    Query.PREFIX_RANGE,
                    List.of(moment.stream()
                            .filter(one -> behindPrefix.contains(one.rank()))
                            .toList()));
        }
    }

    /** Whole seconds in the middle of the row type's life, about as long as its entities take to report once each. */
    private TimeRange moment(long[] times, Optional<Entity> entity) {
        long start = Math.floorDiv(times[times.length / 2], 1_000) * 1_000;
        double millisARecord = 2.0
                * (times[times.length * 3 / 4] - times[times.length / 4])
                / sample.type().keys().records(index);
        long reports = Math.min(MOST_REPORTS, entity.map(Entity::values).orElse((long) REPORTS_WITH_NO_ENTITY));
        return new TimeRange(start, start + 1_000 * Math.max(1, Math.round(reports * millisARecord / 1_000)));
    }

    /** Finds the rows of some entities in the middle of the log, and in the same pass returns those of an instant. */
    private List<Wanted> collect(Optional<Entity> entity, long[] times, TimeRange instant, Progress progress) {
        List<Wanted> atOnce = new ArrayList<>();
        double part = Math.min(
                0.5, (double) MOST_RECORDS_SEARCHED / sample.type().keys().records(index));
        TimeRange range = new TimeRange(
                times[(int) (times.length * (0.5 - part / 2))], times[(int) (times.length * (0.5 + part / 2))] + 1);
        // A row is what a write made. Only a row type with no writes is judged by its reads.
        Operation making = sample.examples().get(0).operation() == Operation.WRITE ? Operation.WRITE : Operation.READ;
        AccessIndex.Reader reader =
                index.reader(entity.map(Entity::column).stream().toList());
        List<SampledRecord> inRange = sample.draws().stream()
                .filter(draw -> draw.operation() == making && range.contains(draw.time()))
                .toList();
        entity.ifPresent(told -> Sampling.spread(inRange, ENTITIES_TRIED).stream()
                .map(draw -> value(told, reader.read(draw.rank(), draw.record())))
                .filter(value -> value.length() > 0)
                .forEach(value -> entities.put(value, new ArrayList<>())));
        for (KeyRange keys : sample.type().keys().ranges()) {
            int rank = keys.from();
            for (int record = index.firstRecord(rank), end = index.firstRecord(keys.to()); record < end; record++) {
                if ((record & 0xFFFF) == 0) {
                    progress.check();
                }
                long time = index.time(record);
                if ((!range.contains(time) && !instant.contains(time)) || index.operation(record) != making) {
                    continue;
                }
                rank = record < index.firstRecord(rank + 1) ? rank : index.rankAt(record);
                if (instant.contains(time) && atOnce.size() < MOST_WANTED) {
                    atOnce.add(new Wanted(rank, record));
                }
                if (entity.isPresent() && range.contains(time)) {
                    List<Wanted> wanted = entities.get(value(entity.get(), reader.read(rank, record)));
                    if (wanted != null && wanted.size() < MOST_WANTED) {
                        wanted.add(new Wanted(rank, record));
                    }
                }
            }
        }
        return atOnce;
    }

    /** Empty if the access has none. */
    private RowKey value(Entity entity, Access access) {
        if (entity.field != null) {
            return Objects.requireNonNullElse(schema.value(entity.field, access.key()), RowKey.EMPTY);
        }
        FurtherColumns columns = access.columns();
        int at = columns.indexOf(entity.column);
        return at < 0 ? RowKey.EMPTY : RowKey.of(columns.buffer(at), columns.offset(at), columns.length(at));
    }
}
