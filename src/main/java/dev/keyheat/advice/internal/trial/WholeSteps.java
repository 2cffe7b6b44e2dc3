package dev.keyheat.advice.internal.trial;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.sample.SampledRecord;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A key that tells only the hour cannot part its rows by the minute, so a read of some time takes each of its hours whole. */
final class WholeSteps {
    /** Of more rows in one entity's step, the first ones stand for all. */
    private static final int MOST_ROWS_OF_AN_ENTITY = 20_000;

    /** A larger step of all entities would take long to look up under each new key. */
    private static final int MOST_RECORDS = 250_000;

    /** So many draws give a step's records to within a factor of two. */
    private static final int DRAWS_OF_A_COUNT = 10;

    private final Sample sample;
    private final AccessIndex index;
    private final KeySchema schema;
    private final List<KeyField> times;

    WholeSteps(Sample sample) {
        this.sample = sample;
        index = sample.index();
        schema = sample.schema();
        times = schema.fields().stream()
                .filter(field -> field.kind() == FieldKind.TIME)
                .toList();
    }

    /** One entity's rows, with the rest of their first and last step. */
    List<Wanted> ofEntity(List<Wanted> read, KeyField entity) {
        if (times.isEmpty()) {
            return read;
        }
        int lastKnown = Math.max(times.get(times.size() - 1).index(), entity.index());
        Comparator<Wanted> byTime = Comparator.comparingLong(one -> index.time(one.record()));
        List<Wanted> widened = new ArrayList<>(read);
        Stream.concat(read.stream().min(byTime).stream(), read.stream().max(byTime).stream())
                .forEach(edge -> addRowsLike(index.key(edge.rank()), lastKnown, widened));
        return widened;
    }

    /** The rows of a moment, or those of its step if that lasts longer. None if they are too many to cost. */
    List<Wanted> ofMoment(List<Wanted> read, TimeRange moment) {
        List<RowKey> step = read.isEmpty()
                ? List.of()
                : stepOf(index.key(read.get(read.size() / 2).rank()));
        LongSummaryStatistics drawn = sample.draws().stream()
                .filter(draw -> !step.isEmpty() && stepOf(draw.key()).equals(step))
                .filter(draw -> draw.operation() == index.operation(read.get(0).record()))
                .mapToLong(SampledRecord::time)
                .summaryStatistics();
        long records =
                drawn.getCount() * sample.keys().records(index) / sample.draws().size();
        if (drawn.getCount() > 0 && drawn.getMax() - drawn.getMin() > moment.length()) {
            return records > MOST_RECORDS ? List.of() : rowsOf(step, around(drawn));
        }
        // A step that is written in one rush is over sooner than the moment, which may still hold only a part of it.
        boolean mayHaveMore =
                drawn.getCount() >= DRAWS_OF_A_COUNT && 2 * records > read.size() && records <= MOST_RECORDS;
        List<Wanted> whole = mayHaveMore ? rowsOf(step, around(drawn)) : List.of();
        return whole.size() > read.size() ? whole : read;
    }

    /** A step starts and ends somewhere between its own draws and those on either side. */
    private TimeRange around(LongSummaryStatistics drawn) {
        long[] all = sample.draws().stream().mapToLong(SampledRecord::time).toArray();
        return new TimeRange(
                Arrays.stream(all)
                        .filter(time -> time < drawn.getMin())
                        .max()
                        .orElse(index.time().start()),
                Arrays.stream(all)
                        .filter(time -> time > drawn.getMax())
                        .min()
                        .orElse(index.time().end()));
    }

    private List<Wanted> rowsOf(List<RowKey> step, TimeRange time) {
        return sample.type().keys().ranges().stream()
                .flatMapToInt(keys -> IntStream.range(keys.from(), keys.to()))
                .filter(rank -> isUsedIn(time, rank) && stepOf(index.key(rank)).equals(step))
                .filter(rank -> RowRuns.firstPoint(index, rank) >= 0)
                .mapToObj(rank -> Wanted.row(index, rank))
                .toList();
    }

    private boolean isUsedIn(TimeRange time, int rank) {
        return index.time(index.firstRecord(rank)) < time.end()
                && index.time(index.firstRecord(rank + 1) - 1) >= time.start();
    }

    /** All that a key says of its time; nothing if it does not fit. */
    private List<RowKey> stepOf(RowKey key) {
        List<RowKey> values = schema.values(key);
        return values.isEmpty()
                ? values
                : times.stream().map(field -> values.get(field.index())).toList();
    }

    /** Adds the rows that are like a key up to one of its fields. */
    private void addRowsLike(RowKey key, int lastKnown, List<Wanted> read) {
        List<RowKey> prefixes = schema.prefixes(key);
        if (lastKnown + 1 >= prefixes.size()) {
            return;
        }
        KeyRange step = index.keysWithPrefix(prefixes.get(lastKnown + 1));
        int end = step.from() + Math.min(step.to() - step.from(), MOST_ROWS_OF_AN_ENTITY);
        read.removeIf(one -> step.contains(one.rank()) && one.rank() >= end);
        IntStream.range(step.from(), end)
                .filter(rank -> sample.type().keys().contains(rank) && RowRuns.firstPoint(index, rank) >= 0)
                .forEach(rank -> read.add(Wanted.row(index, rank)));
    }
}
