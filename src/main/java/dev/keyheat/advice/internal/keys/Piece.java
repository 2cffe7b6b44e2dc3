package dev.keyheat.advice.internal.keys;

import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.template.Filter;
import dev.keyheat.template.Part;
import org.jspecify.annotations.Nullable;

/** One piece of a new key. {@link KeyPlan} makes them. */
public sealed interface Piece {
    /** Neighbouring fields of the old key, from one up to but not including another, with a filter if they are one. */
    record Fields(int from, int to, @Nullable Filter filter) implements Piece {}

    /** A hash of the old key's fields from one up to but not including another. */
    record Salt(int from, int to, int buckets) implements Piece {}

    /** Something that the old key does not hold, and the label that it gets among fields that have one. */
    record Added(String name, Part part) implements Piece {}

    /** Whether it is the old key from its first byte to its last, marks and all. */
    default boolean isWholeKey(KeySchema schema) {
        return this instanceof Fields fields
                && fields.from == 0
                && fields.to == schema.fields().size()
                && (fields.filter == null || schema.pattern().elements().size() == 1);
    }
}
