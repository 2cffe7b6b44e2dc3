package dev.keyheat.index.internal;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Bisection;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Cuts a range of keys evenly, and looks among its records. */
public final class KeyRanges {
    private KeyRanges() {}

    /** The first rank of one of so many even parts, or for their number, the rank past the last. */
    public static int edge(KeyRange keys, int part, int parts) {
        return keys.from() + (int) ((long) keys.size() * part / parts);
    }

    /** One of so many even parts. */
    public static KeyRange part(KeyRange keys, int part, int parts) {
        return new KeyRange(edge(keys, part, parts), edge(keys, part + 1, parts));
    }

    /** Whether a key has a record in some time. */
    public static boolean isUsedIn(AccessIndex index, int rank, TimeRange time) {
        return firstUse(index, rank, time).isPresent();
    }

    /** The moment of a key's first record in some time. */
    public static OptionalLong firstUse(AccessIndex index, int rank, TimeRange time) {
        int end = index.firstRecord(rank + 1);
        int first = Bisection.first(index.firstRecord(rank), end, record -> index.time(record) >= time.start());
        return first < end && time.contains(index.time(first))
                ? OptionalLong.of(index.time(first))
                : OptionalLong.empty();
    }

    /** At most so many of its records, as {@link Sampling#scatter} picks them. */
    public static IntStream someRecords(AccessIndex index, KeyRange keys, int most) {
        int first = index.firstRecord(keys.from());
        return Sampling.scatter(first, index.firstRecord(keys.to()) - first, most);
    }

    /** The keys that two ranges have in common. They must overlap or touch. */
    public static KeyRange shared(KeyRange one, KeyRange other) {
        return new KeyRange(Math.max(one.from(), other.from()), Math.min(one.to(), other.to()));
    }
}
