package dev.keyheat.advice.internal.stores;

import dev.keyheat.access.RowKey;
import dev.keyheat.cluster.internal.RedisSlots;
import dev.keyheat.schema.internal.model.Span;
import java.util.Optional;

/** A Redis key, parted at the braces of its hash tag. */
record TaggedKey(RowKey key, int open, int close) {
    /** None if the key has no tag. */
    static Optional<TaggedKey> of(RowKey key) {
        return Optional.ofNullable(RedisSlots.tagOf(key.toBytes()))
                .map(tag -> new TaggedKey(key, tag.open(), tag.close()));
    }

    /** With its braces. */
    RowKey tag() {
        return key.slice(open, close + 1);
    }

    /** The key up to the end of its tag. */
    RowKey prefix() {
        return key.slice(0, close + 1);
    }

    /** The key up to a place past its tag, without the braces. */
    RowKey untaggedTo(int end) {
        return Span.bytes(new StringBuilder(Span.characters(key.slice(0, end)))
                .deleteCharAt(close)
                .deleteCharAt(open)
                .toString());
    }
}
