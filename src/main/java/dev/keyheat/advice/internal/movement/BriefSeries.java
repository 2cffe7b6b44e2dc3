package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.util.List;
import java.util.Optional;

/**
 * Finds new entities that each count up from their start and are soon over, as the chunks of an upload do. Their ids may be
 * random, but only a few are written at a time, and no split has room for one before it comes.
 */
final class BriefSeries {
    /** One or two could be a bulk load. */
    private static final int FEWEST_SERIES = 4;

    /** A series that lasts for more than this part of the log is a prefix like any other. */
    private static final double LONGEST = 0.2;

    /** Series at the ends of the log are cut short, and a spot may lie between two. */
    private static final double MOST = 0.7;

    private BriefSeries() {}

    /** The spots are all that the row type has. */
    static Optional<Tail> find(AccessIndex index, RowType type, List<Spot> spots) {
        KeySchema schema = type.schema();
        KeyField entity = schema.firstVarying();
        Optional<KeyField> counter = schema.fields().stream()
                .skip(entity.index() + 1L)
                .filter(KeyField::varies)
                .findFirst()
                .filter(next -> next.kind() == FieldKind.COUNTER);
        if (entity.kind() != FieldKind.ID || counter.isEmpty()) {
            return Optional.empty();
        }
        List<Spot> own = spots.stream()
                .filter(spot -> !schema.spans(index.key(spot.centre())).isEmpty())
                .toList();
        List<KeyRange> series = own.stream()
                .map(spot -> index.key(spot.centre()))
                .map(key -> index.keysWithPrefix(
                        key.slice(0, schema.span(counter.get(), key).start())))
                .toList();
        if (series.stream().distinct().count() < FEWEST_SERIES
                || Sampling.share(series, keys -> isBriefAndNew(index, keys)) < MOST) {
            return Optional.empty();
        }
        RowKey key = index.key(own.get(0).centre());
        Span span = schema.span(entity, key);
        return Optional.of(new Tail(
                type, key.slice(0, span.start()), key, span, entity.encoding(), Tail.Drive.SERIES, false, own));
    }

    private static boolean isBriefAndNew(AccessIndex index, KeyRange keys) {
        return new KeyHistory(index).isMade(keys.from() + keys.size() / 2)
                && (double) Tail.whenNew(index, keys, Tail.KEYS_A_STEP).length()
                        <= LONGEST * (double) index.bulk().time().length();
    }
}
