package dev.keyheat.advice.internal.sample;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Many rows of one entity that are used in a moment, between pauses: a device that uploads its readings, or a page that
 * reads a cart. However many accesses it has, it is one throw of the dice.
 */
public record EntityBatch(RowKey entity, KeyRange keys, TimeRange time, int records) {
    private static final int FEWEST_ROWS = 5;

    /** Its accesses follow one another within so many milliseconds, and are over within that many. */
    private static final long LONGEST_GAP = 500;

    private static final long LONGEST = 5_000;

    /** It has this part of what its entity gets within so many milliseconds, where a steady writer's chance run has less. */
    private static final double PART_OF_ALL_AROUND = 0.3;

    private static final long CALM_AROUND = 10_000;

    /** The records that are looked at on either side. So many in a moment are a tail, which has no ends in view. */
    private static final int REACH = 2_000;

    /** Runs that take this part of the time, or its inverse, follow one another as the ticks of a clock do. */
    private static final double END_TO_END = 0.7;

    /** The batch that a record of a row type is part of, if any. */
    public static Optional<EntityBatch> around(AccessIndex index, RowType type, int record) {
        int rank = index.rankAt(record);
        return entitiesOf(type.schema(), index.key(rank)).stream()
                .flatMap(entity -> of(index, entity, rank, record).stream())
                .findFirst();
    }

    private static Optional<EntityBatch> of(AccessIndex index, RowKey entity, int rank, int record) {
        KeyRange keys = index.keysWithPrefix(entity, rank);
        long moment = index.time(record);
        int[] near = IntStream.range(Math.max(index.firstRecord(keys.from()), record - REACH), (int)
                        Math.min(index.firstRecord(keys.to()), (long) record + REACH))
                .filter(other -> Math.abs(index.time(other) - moment) <= CALM_AROUND)
                .toArray();
        TimeRange time = runAround(
                moment, Arrays.stream(near).mapToLong(index::time).sorted().toArray(), index.clockStep());
        int[] own = Arrays.stream(near)
                .filter(other -> time.contains(index.time(other)))
                .toArray();
        KeyRange rows = new KeyRange(index.rankAt(own[0]), index.rankAt(own[own.length - 1]) + 1);
        boolean isBatch = Math.min(rows.size(), own.length) >= FEWEST_ROWS
                && own.length < REACH
                && time.length() <= LONGEST
                && own.length >= PART_OF_ALL_AROUND * near.length;
        return isBatch ? Optional.of(new EntityBatch(entity, rows, time, own.length)) : Optional.empty();
    }

    /** A key up to the end of each id that has more behind it, and nothing that moves ahead of it; shortest first. */
    private static List<RowKey> entitiesOf(KeySchema schema, RowKey key) {
        List<Span> spans = schema.spans(key);
        List<KeyField> varying =
                schema.fields().stream().filter(KeyField::varies).toList();
        return varying.stream()
                .limit(spans.isEmpty() ? 0 : Math.max(0, varying.size() - 1))
                .takeWhile(field -> !field.kind().moves())
                .filter(field -> field.kind() == FieldKind.ID)
                .map(id -> key.slice(0, spans.get(id.index() + 1).start()))
                .toList();
    }

    private static TimeRange runAround(long moment, long[] sorted, long clockStep) {
        long gap = Math.max(LONGEST_GAP, clockStep);
        int first = Arrays.binarySearch(sorted, moment);
        int last = first;
        while (first > 0 && sorted[first] - sorted[first - 1] <= gap) {
            first--;
        }
        while (last + 1 < sorted.length && sorted[last + 1] - sorted[last] <= gap) {
            last++;
        }
        return new TimeRange(sorted[first], sorted[last] + 1);
    }

    /** An id that is used once, and has all the load until the next one's turn, is a hash of the time. */
    boolean isATicksWorth(AccessIndex index, RowType type) {
        double rate = (double) type.keys().records(index)
                / (double) index.bulk().time().length();
        double filled = rate * (double) Math.max(time.length(), index.clockStep()) / records;
        return Math.min(filled, 1 / filled) >= END_TO_END
                && KeySet.of(index.keysWithPrefix(entity)).records(index) == records;
    }

    public Region region() {
        return new Region(keys, time);
    }
}
