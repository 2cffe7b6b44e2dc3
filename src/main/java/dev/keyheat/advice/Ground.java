package dev.keyheat.advice;

import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** The history of the keys under a spot: whether the load is on one row, on new ground, or on ground used before. */
record Ground(AccessIndex index) {
    private static final int RECORDS_LOOKED_AT = 300;

    /** Wrong clocks and stray requests leave a few earlier accesses even on new ground. */
    private static final double STRAY = 0.04;

    /** Whether one row takes most of a spot's load. */
    boolean isOneRow(Spot spot) {
        int centre = spot.centre();
        long own = 0;
        long all = 0;
        for (Spot.Hit hit : spot.hits()) {
            all += hit.load();
            own += hit.rank() == centre && index.operation(hit.record()) != Operation.SCAN ? hit.load() : 0;
        }
        return 2 * own > all;
    }

    /** The neighbouring row, about as busy, that a row takes over from or hands over to, as one row a second does. */
    OptionalInt relay(int rank) {
        return IntStream.of(rank - 1, rank + 1)
                .filter(other -> other >= 0 && other < index.keys())
                .filter(other -> 4 * load(other) >= load(rank))
                .filter(other -> timeAt(other, 0.75) < timeAt(rank, 0.25) || timeAt(rank, 0.75) < timeAt(other, 0.25))
                .findFirst();
    }

    /** Whether nothing touched the keys in the middle of a spot until the load came near. */
    boolean isNew(Spot spot) {
        KeyRange core = spot.core();
        RowKey centre = index.key(spot.centre());
        int varying = Math.min(centre.length() - 1, index.key(core.from()).sharedLength(index.key(core.to() - 1)));
        Span number = digitsAround(centre, Math.max(0, varying));
        int[] records = Sample.scatter(index.firstRecord(core.from()), Sample.records(index, core), RECORDS_LOOKED_AT)
                .filter(record -> index.time(record) < spot.time().end())
                .toArray();
        // Without padding, 1234 lands right behind 123, and is new ground all the same.
        long earlier = IntStream.of(records)
                .filter(record -> index.time(record) < spot.earlier())
                .mapToObj(record -> digitsAround(index.key(index.rankAt(record)), number.start()))
                .filter(digits -> digits.length() >= number.length())
                .count();
        return earlier <= STRAY * records.length;
    }

    /** The byte at which a spot's keys part from the nearest keys that were there before it. */
    int partingByte(Spot spot) {
        int centre = spot.centre();
        RowKey key = index.key(centre);
        int shared = IntStream.of(-1, 1)
                .flatMap(direction -> nearestOlder(centre, direction, spot.earlier()).stream())
                .map(older -> key.sharedLength(index.key(older)))
                .max()
                .orElse(0);
        return Math.max(0, Math.min(shared, key.length() - 1));
    }

    /** When the log first has a key. */
    long birth(int rank) {
        return index.time(index.firstRecord(rank));
    }

    /** The run of digits that holds a byte; empty if that byte is no digit. */
    static Span digitsAround(RowKey key, int position) {
        if (!isDigit(key, position)) {
            return new Span(position, position);
        }
        int start = position;
        int end = position;
        while (isDigit(key, start - 1)) {
            start--;
        }
        while (isDigit(key, end)) {
            end++;
        }
        return new Span(start, end);
    }

    private static boolean isDigit(RowKey key, int position) {
        return position >= 0 && position < key.length() && key.byteAt(position) >= '0' && key.byteAt(position) <= '9';
    }

    private OptionalInt nearestOlder(int rank, int direction, long before) {
        int furthest = direction < 0 ? rank : index.keys() - 1 - rank;
        int young = 0;
        int old = Math.min(1, furthest);
        while (birth(rank + direction * old) >= before) {
            if (old == furthest) {
                return OptionalInt.empty();
            }
            young = old;
            old = (int) Math.min(furthest, old + 1L + old / 16);
        }
        while (old - young > 1) {
            int middle = (old + young) >>> 1;
            if (birth(rank + direction * middle) >= before) {
                young = middle;
            } else {
                old = middle;
            }
        }
        return old == 0 ? OptionalInt.empty() : OptionalInt.of(rank + direction * old);
    }

    /** Near enough for a comparison: its records, at the weight of its first. */
    private long load(int rank) {
        return Sample.records(index, KeyRange.of(rank)) * index.count(index.firstRecord(rank));
    }

    private long timeAt(int rank, double part) {
        return index.time(index.firstRecord(rank) + (int) (part * Sample.records(index, KeyRange.of(rank))));
    }
}
