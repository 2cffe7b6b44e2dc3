package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.sample.Batching;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.util.List;
import java.util.Optional;

/**
 * Finds new entities that each run along a counter or the clock and are soon over, as the chunks of an upload or the lines of a
 * job's output do. Their ids may be random, but only a few are written at a time, and no split has room for one before it comes.
 */
final class BriefSeries {
    /** One or two could be a bulk load. */
    private static final int FEWEST_SERIES = 4;

    /** A series that lasts for more than this part of the log is a prefix like any other. */
    private static final double LONGEST = 0.2;

    /** The lines of an order are written in less than this many milliseconds, and what moves is its number. */
    private static final long SHORTEST = 1_000;

    /** Where one value follows another with less overlap than this, it is a moment that all writers share, unless its times are old. */
    private static final double LEAST_AT_ONCE = 1.5;

    /** Series at the ends of the log are cut short, and a spot may lie between two. */
    private static final double MOST = 0.7;

    /** A hash of the second or of the minute may have a counter of its own too, and lasts for less than this many milliseconds. */
    private static final long LONGEST_MOMENT = 90_000;

    private BriefSeries() {}

    /** The spots are all that the row type has. */
    static Optional<Tail> find(AccessIndex index, RowType type, List<Spot> spots) {
        // A backfill may fill only a part of the log, and the spots of the rest are none of its.
        List<Spot> heavy = spots.stream()
                .filter(spot -> spot.slows() && spot.share() > 0.5)
                .toList();
        return among(index, type, heavy).filter(tail -> tail.isHistory(index)).or(() -> among(index, type, spots));
    }

    private static Optional<Tail> among(AccessIndex index, RowType type, List<Spot> spots) {
        KeySchema schema = type.schema();
        KeyField entity = schema.firstVarying();
        Optional<KeyField> moving = schema.fields().stream()
                .skip(entity.index() + 1L)
                .filter(KeyField::varies)
                .findFirst()
                .filter(next -> next.kind().moves());
        boolean counted =
                moving.filter(next -> next.kind() == FieldKind.COUNTER).isPresent();
        boolean namesSeries = entity.kind() == FieldKind.ID
                || (counted && entity.kind() == FieldKind.CATEGORY)
                || (entity.kind().moves() && !entity.encoding().isTime());
        if (!namesSeries || moving.isEmpty()) {
            return Optional.empty();
        }
        List<Spot> own = spots.stream()
                .filter(spot -> !schema.spans(index.key(spot.centre())).isEmpty())
                .toList();
        List<KeyRange> series = own.stream()
                .map(spot -> index.key(spot.centre()))
                .map(key -> index.keysWithPrefix(
                        key.slice(0, schema.span(moving.get(), key).start())))
                .toList();
        if (series.stream().distinct().count() < FEWEST_SERIES
                || Sampling.share(series, keys -> isBriefAndNew(index, keys)) < MOST) {
            return Optional.empty();
        }
        double atOnce = Sampling.median(series.stream().mapToDouble(keys -> atOnce(index, type, keys)));
        boolean many = atOnce >= Batching.MANY_AT_ONCE
                && !Batching.at(index, own.get(0).centre()).isEmpty();
        RowKey key = index.key(own.get(0).centre());
        Span span = schema.span(entity, key);
        return Optional.of(new Tail(
                        type, key.slice(0, span.start()), key, span, entity.encoding(), Tail.Drive.SERIES, false, own))
                .filter(tail -> tail.isHistory(index)
                        || ((atOnce >= LEAST_AT_ONCE || (counted && startAnew(index, schema, moving.get(), series)))
                                && !many));
    }

    /** Whether most series count from the same value, and for longer than a moment, so that they may follow one another. */
    private static boolean startAnew(AccessIndex index, KeySchema schema, KeyField counter, List<KeyRange> series) {
        List<KeyRange> all = series.stream().distinct().toList();
        long starts = all.stream()
                .map(keys -> schema.value(counter, index.key(keys.from())))
                .distinct()
                .count();
        return 2 * starts <= all.size()
                && Sampling.median(all.stream().mapToDouble(keys -> (double) life(index, keys))) > LONGEST_MOMENT;
    }

    private static boolean isBriefAndNew(AccessIndex index, KeyRange keys) {
        long life = life(index, keys);
        return new KeyHistory(index).isMade(keys.from() + keys.size() / 2)
                && life >= SHORTEST
                && (double) life <= LONGEST * (double) index.bulk().time().length();
    }

    /** How many series like this one it takes to make up the row type's rate. */
    private static double atOnce(AccessIndex index, RowType type, KeyRange keys) {
        return (double) life(index, keys)
                / (double) index.bulk().time().length()
                * type.keys().records(index)
                / KeySet.of(keys).records(index);
    }

    /** Going by the middle half of its keys, since an entity whose history is filled in has live rows too. */
    private static long life(AccessIndex index, KeyRange keys) {
        int quarter = keys.size() / 4;
        return 2
                * Tail.whenNew(index, new KeyRange(keys.from() + quarter, keys.to() - quarter), Tail.KEYS_A_STEP)
                        .length();
    }
}
