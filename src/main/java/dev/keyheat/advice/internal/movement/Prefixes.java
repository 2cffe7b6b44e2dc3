package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.RowKey;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Counts the different prefixes that a tail's row type has ahead of what moves. Those that differ only in a date follow
 * one another and never share the load, so they count as one.
 */
final class Prefixes {

    /** Each prefix takes a search of the index, and past this many the number tells a reader nothing more. */
    private static final int MOST_COUNTED = 10_000;

    /** A prefix may be met again under each date, and where its scans start. */
    private static final int MOST_SEARCHES = 3 * MOST_COUNTED;

    /** @param whole false if the counting stopped early, so that there may be more */
    record Count(long prefixes, boolean whole) {}

    private final Tail tail;
    private final KeySchema schema;
    private final KeyField moving;

    /** How many bytes of the moving field belong to the prefix. */
    private final int inside;

    Prefixes(Tail tail) {
        this.tail = tail;
        schema = tail.schema();
        moving = tail.field();
        inside = tail.moving().start() - schema.span(moving, tail.example()).start();
    }

    /** Those with enough of the load to be drawn. */
    long inUse(Sample sample) {
        // A tail that its row type as a whole does not have is an event of its own, such as a bulk load.
        if (tail.stem().length() == 0 || !moving.kind().moves()) {
            return 1;
        }
        return sample.draws().stream()
                .map(draw -> schema.values(draw.key()))
                .filter(values -> !values.isEmpty())
                .map(this::prefix)
                .distinct()
                .count();
    }

    /** The fields of the tail's own prefix, without its dates. */
    List<RowKey> ofExample() {
        return prefix(schema.values(tail.example()));
    }

    /** The tail's stem, without a date that ends it. */
    RowKey undatedStem() {
        return schema.fields().stream()
                .limit(moving.index())
                .skip(Math.max(1, moving.index() - 1))
                .filter(field -> field.kind() == FieldKind.TIME)
                .map(date -> tail.stem()
                        .slice(
                                0,
                                Math.min(
                                        tail.stem().length(),
                                        schema.span(date, tail.example()).start())))
                .findFirst()
                .orElse(tail.stem());
    }

    /** All of them, unless that takes too many searches. */
    Count all(AccessIndex index) {
        Set<List<RowKey>> seen = new HashSet<>();
        int searches = 0;
        for (KeyRange keys : tail.type().keys().ranges()) {
            int rank = keys.from();
            while (rank < keys.to()) {
                if (seen.size() > MOST_COUNTED || searches++ == MOST_SEARCHES) {
                    return new Count(Math.min(seen.size(), MOST_COUNTED), false);
                }
                RowKey key = index.key(rank++);
                List<RowKey> values = schema.values(key);
                if (!values.isEmpty()) {
                    seen.add(prefix(values));
                    RowKey stem = new Span(0, schema.span(moving, key).start() + inside).of(key);
                    rank = Math.max(rank, index.keysWithPrefix(stem).to());
                }
            }
        }
        return new Count(seen.size(), true);
    }

    private List<RowKey> prefix(List<RowKey> values) {
        return Stream.concat(
                        schema.fields().stream()
                                .limit(moving.index())
                                .filter(field -> field.kind() != FieldKind.TIME)
                                .map(field -> values.get(field.index())),
                        Stream.of(new Span(0, inside).of(values.get(moving.index()))))
                .toList();
    }
}
