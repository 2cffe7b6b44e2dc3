package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.status.StatusCodes;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.KeyRanges;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** What happened to a spot's keys before it: whether they are one row, new, or in use already. */
public record KeyHistory(AccessIndex index) {
    private static final int RECORDS_LOOKED_AT = 300;

    /** Wrong clocks and stray requests leave a few earlier accesses even among new keys. */
    private static final double STRAY = 0.04;

    /** A neighbour with less than this part of a row's load is no equal that it takes turns with. */
    private static final double ABOUT_AS_BUSY = 0.25;

    /** A row's life runs between these parts of its records, which leaves out early and late strays. */
    private static final double LIFE_STARTS = 0.25;

    private static final double LIFE_ENDS = 0.75;

    /** A busy row also gets the table's ordinary load, which is less than this part of its own at either end. */
    private static final double OUTSIDE_ITS_LIFE = 0.01;

    /** The search for an older key lengthens its stride by one part in this many at each step. */
    private static final int STRIDE_GROWTH = 16;

    /** Where so many neighbouring keys only start scans, the log has no row near them. */
    private static final int MOST_BOUNDS_IN_A_ROW = 1_000;

    /** Whether one row takes most of a spot's load. */
    boolean isOneRow(Spot spot) {
        int centre = spot.centre();
        double own = 0;
        double all = 0;
        for (Spot.Hit hit : spot.hits()) {
            all += hit.load();
            own += hit.rank() == centre && index.operation(hit.record()) != Operation.SCAN ? hit.load() : 0;
        }
        return 2 * own > all;
    }

    /** The neighbouring row that is hot just before or after a row, as when the key has one row for each second. */
    public OptionalInt neighbourInTurn(int rank) {
        return IntStream.of(rank - 1, rank + 1)
                .filter(other -> other >= 0 && other < index.keys())
                .filter(other -> load(other) >= ABOUT_AS_BUSY * load(rank))
                .filter(other -> takeTurns(rank, other))
                .findFirst();
    }

    /** Whether one of two rows has its load before the other. */
    public boolean takeTurns(int one, int other) {
        return endsBefore(one, other) || endsBefore(other, one);
    }

    /** The shortest time that a third of a row's accesses take, of the first, the middle and the last. It may be busy twice. */
    public long briefestThird(int rank) {
        return IntStream.range(0, 3)
                .mapToLong(third ->
                        timeAt(rank, (third + 1 - OUTSIDE_ITS_LIFE) / 3) - timeAt(rank, (third + OUTSIDE_ITS_LIFE) / 3))
                .min()
                .orElseThrow();
    }

    /** When a row is in use, leaving out stray accesses long before and after. */
    public TimeRange mostOfLife(int rank) {
        return new TimeRange(timeAt(rank, OUTSIDE_ITS_LIFE), timeAt(rank, 1 - OUTSIDE_ITS_LIFE) + 1);
    }

    /** Whether nothing touched the keys in the middle of a spot until the load came near. */
    boolean isNew(Spot spot) {
        KeyRange core = spot.core();
        RowKey centre = index.key(spot.centre());
        int varying = Math.min(centre.length() - 1, index.key(core.from()).sharedLength(index.key(core.to() - 1)));
        Span number = Span.digitsAround(centre, Math.max(0, varying));
        int[] records = KeyRanges.someRecords(index, core, RECORDS_LOOKED_AT)
                .filter(record -> index.time(record) < spot.time().end())
                .toArray();
        // Without padding, 1234 lands right behind 123, and is new all the same.
        long earlier = IntStream.of(records)
                .filter(record -> index.time(record) < spot.earlier())
                .filter(record -> !hasAShorterNumber(index.key(index.rankAt(record)), centre, number))
                .count();
        return earlier <= STRAY * records.length;
    }

    /** A run of digits within a hex id is no number, and ends at another letter in each key. */
    private static boolean hasAShorterNumber(RowKey key, RowKey other, Span number) {
        Span digits = Span.digitsAround(key, number.start());
        return digits.length() < number.length()
                && new Span(digits.end(), digits.end() + 1)
                        .of(key)
                        .equals(new Span(number.end(), number.end() + 1).of(other));
    }

    /** The first byte in which a spot's keys differ from the nearest keys that were there before it. */
    int firstNewByte(Spot spot) {
        int centre = spot.centre();
        RowKey key = index.key(centre);
        int shared = IntStream.of(-1, 1)
                .flatMap(direction -> nearestOlder(centre, direction, spot.earlier()).stream())
                .map(older -> key.sharedLength(index.key(older)))
                .max()
                .orElse(0);
        return Math.max(0, Math.min(shared, key.length() - 1));
    }

    /**
     * The key of a rank. If scans only start there, as at a bare time or a prefix, the first whole key that they
     * read stands in for it.
     */
    RowKey rowAt(int rank, RowType type) {
        RowKey own = index.key(rank);
        boolean isBound = index.operation(index.firstRecord(rank)) == Operation.SCAN;
        return IntStream.range(rank, isBound ? Math.min(index.keys(), rank + MOST_BOUNDS_IN_A_ROW) : rank)
                .takeWhile(type.keys()::contains)
                .filter(row -> index.operation(index.firstRecord(row)) != Operation.SCAN)
                .mapToObj(index::key)
                .filter(key -> !type.schema().spans(key).isEmpty())
                .findFirst()
                .orElse(own);
    }

    /** How long a row is in use, going by the middle of its records. */
    public long life(int rank) {
        return Math.round((timeAt(rank, LIFE_ENDS) - timeAt(rank, LIFE_STARTS)) / (LIFE_ENDS - LIFE_STARTS));
    }

    /** Whether a write makes a row during the log: as its first access, or after a read that finds nothing there. */
    boolean isMade(int rank) {
        int first = index.firstRecord(rank);
        boolean writtenNext = first + 1 < index.firstRecord(rank + 1) && index.operation(first + 1) == Operation.WRITE;
        return index.operation(first) == Operation.WRITE || (writtenNext && findsNothing(rank, first));
    }

    private boolean findsNothing(int rank, int record) {
        return (index.bytes(record) == 0 && index.bytes(record + 1) > 0) || isNotFound(rank, record);
    }

    /** Whether a record is a read that may have found its row, or a scan that is known to have found some. */
    boolean findsRows(int record) {
        Scan scan = index.scan(record);
        return scan == null
                ? index.operation(record) == Operation.READ && index.bytes(record) != 0
                : scan.endKey() != null && scan.rowsReturned() > 0;
    }

    /** Whether such a record comes more than some milliseconds before the first write of its row, or of the first that it scans. */
    boolean comesLongBeforeAWrite(int read, long millis) {
        int rank = index.rankAt(read);
        int first = index.firstRecord(rank);
        int end = index.firstRecord(index.crossedKeys(rank, read).to());
        return IntStream.range(first, Math.min(first + RECORDS_LOOKED_AT, end))
                        .filter(record -> index.operation(record) == Operation.WRITE)
                        .limit(1)
                        .anyMatch(write -> index.time(write) - index.time(read) > millis)
                && !isNotFound(rank, read);
    }

    /** Whether a record's status says that its row is not there. */
    public boolean isNotFound(int rank, int record) {
        return index.statusColumn()
                .map(name ->
                        index.reader(List.of(name)).read(rank, record).columns().text(name))
                .filter(StatusCodes::isNotFound)
                .isPresent();
    }

    /** When the log first has a key. */
    public long firstSeen(int rank) {
        return index.time(index.firstRecord(rank));
    }

    int records(KeyRange keys) {
        return index.firstRecord(keys.to()) - index.firstRecord(keys.from());
    }

    private OptionalInt nearestOlder(int rank, int direction, long before) {
        int furthest = direction < 0 ? rank : index.keys() - 1 - rank;
        int young = 0;
        int old = Math.min(1, furthest);
        while (firstSeen(rank + direction * old) >= before) {
            if (old == furthest) {
                return OptionalInt.empty();
            }
            young = old;
            old = (int) Math.min(furthest, old + 1L + old / STRIDE_GROWTH);
        }
        while (old - young > 1) {
            int middle = (old + young) >>> 1;
            if (firstSeen(rank + direction * middle) >= before) {
                young = middle;
            } else {
                old = middle;
            }
        }
        return old == 0 ? OptionalInt.empty() : OptionalInt.of(rank + direction * old);
    }

    /** A row's accesses, near enough for a comparison: its records, at the weight of its first. */
    public double load(int rank) {
        return (double) records(KeyRange.of(rank)) * index.count(index.firstRecord(rank));
    }

    private boolean endsBefore(int one, int other) {
        return timeAt(one, LIFE_ENDS) < timeAt(other, LIFE_STARTS);
    }

    private long timeAt(int rank, double part) {
        return index.time(index.firstRecord(rank) + (int) (part * records(KeyRange.of(rank))));
    }
}
