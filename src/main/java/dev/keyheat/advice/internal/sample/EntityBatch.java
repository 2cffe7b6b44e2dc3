package dev.keyheat.advice.internal.sample;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeyRanges;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Many accesses to one entity in a short time, between pauses: a device that uploads its readings, a page that reads a cart,
 * or a document while it is edited. However many accesses it has, it is one throw of the dice.
 *
 * @param entity the prefix of its keys, or the key of its one row
 */
public record EntityBatch(RowKey entity, KeyRange keys, TimeRange time, int records) {
    private static final int FEWEST_RECORDS = 5;

    /** It ends at a gap of so many milliseconds, and of so many times its usual gap. Random arrivals seldom leave that. */
    private static final long LEAST_GAP = 500;

    private static final int TIMES_THE_USUAL_GAP = 12;

    /** The gaps on either side of an access that its usual one is taken from. */
    private static final int GAPS_BESIDE = 6;

    /** An entity that is in use for more of the log than this is simply busy. */
    private static final double LONGEST = 0.1;

    /** It has this many times the rate of the time around it, which reaches for so many milliseconds or so many times its length. */
    private static final double OVER_ITS_SURROUNDINGS = 6;

    private static final long LEAST_AROUND = 10_000;
    private static final int LENGTHS_AROUND = 10;

    /** The records that are looked at on either side. So many are a tail or a crowd, whose ends are not in view. */
    private static final int REACH = 2_000;

    /** So many keys in a row that are all in use are a busy range or a sweep. */
    private static final int MOST_NEIGHBOURS = 500;

    /** Behind a leading date or hour, splits have this many milliseconds to catch up, and then ids spread as anywhere. */
    private static final long LEAST_STEP_AHEAD = 3_000_000;

    /** The batch that a record of a row type is part of, if any. Of several ids in its key, the first that has one counts. */
    public static Optional<EntityBatch> around(AccessIndex index, RowType type, int record) {
        int rank = index.rankAt(record);
        RowKey key = index.key(rank);
        KeySchema schema = type.schema();
        List<Span> spans = schema.spans(key);
        List<KeyField> varying =
                schema.fields().stream().filter(KeyField::varies).toList();
        return varying.stream()
                .takeWhile(field -> !spans.isEmpty() && (!field.kind().moves() || changesSeldom(index, field)))
                .filter(field -> field.kind() == FieldKind.ID || field.kind() == FieldKind.UNIQUE)
                .map(id -> id.equals(varying.get(varying.size() - 1))
                        ? of(index, key, KeyRange.of(rank), record).or(() -> ofNeighbours(index, rank, record))
                        : under(index, key.slice(0, spans.get(id.index() + 1).start()), rank, record))
                .flatMap(Optional::stream)
                // An entity that is in use for as long as its date lasts is steady.
                .filter(batch ->
                        !varying.get(0).kind().moves() || (double) batch.time.length() <= LONGEST * LEAST_STEP_AHEAD)
                .findFirst();
    }

    private static boolean changesSeldom(AccessIndex index, KeyField field) {
        return field.kind() == FieldKind.TIME
                && index.bulk().time().length()
                                / Math.max(1, field.cardinality().values() - 1)
                        >= LEAST_STEP_AHEAD;
    }

    private static Optional<EntityBatch> under(AccessIndex index, RowKey prefix, int rank, int record) {
        return of(index, prefix, index.keysWithPrefix(prefix, rank), record);
    }

    /** Ids in a row that are fetched together. A sweep goes on beyond them, and so has no quiet key at either end. */
    private static Optional<EntityBatch> ofNeighbours(AccessIndex index, int rank, int record) {
        long moment = index.time(record);
        int from = rank;
        int to = rank + 1;
        while (to - from < MOST_NEIGHBOURS && isUsedAround(index, from - 1, moment)) {
            from--;
        }
        while (to - from < MOST_NEIGHBOURS && isUsedAround(index, to, moment)) {
            to++;
        }
        RowKey first = index.key(from);
        return to - from < FEWEST_RECORDS || to - from == MOST_NEIGHBOURS
                ? Optional.empty()
                : of(index, first.slice(0, first.sharedLength(index.key(to - 1))), new KeyRange(from, to), record)
                        .filter(batch -> batch.time.length() <= 2 * LEAST_GAP);
    }

    private static boolean isUsedAround(AccessIndex index, int rank, long moment) {
        return rank >= 0
                && rank < index.keys()
                && KeyRanges.isUsedIn(index, rank, new TimeRange(moment - LEAST_AROUND, moment + LEAST_AROUND + 1));
    }

    private static Optional<EntityBatch> of(AccessIndex index, RowKey entity, KeyRange keys, int record) {
        int from = Math.max(index.firstRecord(keys.from()), record - REACH);
        int to = (int) Math.min(index.firstRecord(keys.to()), (long) record + REACH);
        long[] times = IntStream.range(from, to).mapToLong(index::time).sorted().toArray();
        TimeRange time = runAround(index.time(record), times, index.clockStep());
        long margin = Math.max(LEAST_AROUND, LENGTHS_AROUND * time.length());
        TimeRange around = new TimeRange(time.start() - margin, time.end() + margin);
        int[] own = IntStream.range(from, to)
                .filter(other -> time.contains(index.time(other)))
                .toArray();
        double rate = (double) own.length / (double) Math.max(time.length(), index.clockStep());
        double rateAround =
                (double) Arrays.stream(times).filter(around::contains).count() / (double) around.length();
        if (own.length < FEWEST_RECORDS
                || own.length >= REACH
                || (double) time.length()
                        > LONGEST * (double) index.bulk().time().length()
                || rate < OVER_ITS_SURROUNDINGS * rateAround) {
            return Optional.empty();
        }
        return Optional.of(new EntityBatch(
                entity, new KeyRange(index.rankAt(own[0]), index.rankAt(own[own.length - 1]) + 1), time, own.length));
    }

    private static TimeRange runAround(long moment, long[] sorted, long clockStep) {
        int first = Arrays.binarySearch(sorted, moment);
        int last = first;
        double usual = Sampling.median(
                IntStream.range(Math.max(1, first - GAPS_BESIDE + 1), Math.min(sorted.length, first + GAPS_BESIDE + 1))
                        .mapToDouble(at -> (double) (sorted[at] - sorted[at - 1])));
        long gap = Math.max(Math.max(LEAST_GAP, clockStep), TIMES_THE_USUAL_GAP * (long) usual);
        while (first > 0 && sorted[first] - sorted[first - 1] <= gap) {
            first--;
        }
        while (last + 1 < sorted.length && sorted[last + 1] - sorted[last] <= gap) {
            last++;
        }
        return new TimeRange(sorted[first], sorted[last] + 1);
    }

    public Region region() {
        return new Region(keys, time);
    }
}
