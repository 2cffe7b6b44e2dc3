package dev.keyheat.advice.internal.sample;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Entities that keep moving to new keys: a row is deleted and written again at once, with a field or two changed. Deleting
 * an entity's oldest row as a new one comes is retention, and no move.
 *
 * @param fields those that change, in the key's order
 * @param moves those of one stretch of the log, earliest first
 * @param shareOfDeletes how many of that stretch's deletes they explain
 */
public record KeyMoves(List<KeyField> fields, List<Move> moves, double shareOfDeletes) {
    /** Fewer moves or entities could be chance. */
    public static final int FEWEST = 10;

    private static final int RECORDS_LOOKED_AT = 30_000;

    /** A burst in the stretch that is looked at may hold far more records than the sample led one to expect. */
    private static final int MOST_CHANGES = 10 * RECORDS_LOOKED_AT;

    /** Each pair of fields takes a pass over the changes, so a long key's later fields are tried only alone. */
    private static final int MOST_FIELDS_PAIRED = 5;

    /** A delete and a write this close together are one change; in lines, where line order is the clock. */
    private static final long AT_ONCE_MILLIS = 1_000;

    private static final long AT_ONCE_LINES = 4;

    /** From the rank of the deleted key to that of the written one, at the time of the write. */
    public record Move(int from, int to, long time) {}

    private record Change(int rank, long time, boolean delete, List<RowKey> fields) {}

    /** None unless moves explain half of the deletes. One field that does so is preferred to two. */
    public static Optional<KeyMoves> of(Sample sample, Progress progress) {
        AccessIndex index = sample.index();
        List<Change> changes = changes(sample, progress);
        long atOnce = index.info().clock().hasRates() ? Math.max(AT_ONCE_MILLIS, index.clockStep()) : AT_ONCE_LINES;
        List<KeyField> varying =
                sample.schema().fields().stream().filter(KeyField::varies).toList();
        return best(varying.stream().map(List::of), changes, atOnce).or(() -> best(pairs(varying), changes, atOnce));
    }

    /** Such as a latitude and a longitude, or a state and its time. An id must be left, or any two rows would pass for one entity's. */
    private static Stream<List<KeyField>> pairs(List<KeyField> varying) {
        int paired = Math.min(MOST_FIELDS_PAIRED, varying.size());
        return IntStream.range(0, paired)
                .boxed()
                .flatMap(first ->
                        varying.subList(first + 1, paired).stream().map(second -> List.of(varying.get(first), second)))
                .filter(pair -> varying.stream()
                        .anyMatch(other -> !pair.contains(other)
                                && (other.kind() == FieldKind.ID
                                        || other.kind() == FieldKind.UNIQUE
                                        || other.kind() == FieldKind.COUNTER)));
    }

    private static Optional<KeyMoves> best(Stream<List<KeyField>> candidates, List<Change> changes, long atOnce) {
        long deletes = changes.stream().filter(Change::delete).count();
        return candidates
                .map(fields -> {
                    List<Move> moves = moves(changes, fields, atOnce);
                    return new KeyMoves(fields, moves, (double) moves.size() / deletes);
                })
                .filter(found -> found.moves.size() >= FEWEST && found.shareOfDeletes >= 0.5)
                .max(Comparator.comparingInt(found -> found.moves.size()));
    }

    /** Every write and delete of a stretch of time around the middle delete, earliest first. */
    private static List<Change> changes(Sample sample, Progress progress) {
        AccessIndex index = sample.index();
        List<SampledRecord> byTime = sample.draws().stream()
                .filter(draw -> draw.operation().mutates())
                .sorted(Comparator.comparingLong(SampledRecord::time))
                .toList();
        int[] deletes = IntStream.range(0, byTime.size())
                .filter(at -> byTime.get(at).operation() == Operation.DELETE)
                .toArray();
        if (deletes.length == 0) {
            return List.of();
        }
        int middle = deletes[deletes.length / 2];
        long reach = 1
                + RECORDS_LOOKED_AT / 2L * sample.draws().size() / sample.keys().records(index);
        long start = byTime.get((int) Math.max(0, middle - reach)).time();
        long end = byTime.get((int) Math.min(byTime.size() - 1, middle + reach)).time();
        List<Change> changes = new ArrayList<>();
        for (KeyRange keys : sample.keys().ranges()) {
            int last = index.firstRecord(keys.to());
            for (int record = index.firstRecord(keys.from());
                    record < last && changes.size() < MOST_CHANGES;
                    record++) {
                long time = index.time(record);
                if (time >= start && time <= end && index.operation(record).mutates()) {
                    progress.check();
                    int rank = index.rankAt(record);
                    boolean delete = index.operation(record) == Operation.DELETE;
                    changes.add(new Change(rank, time, delete, sample.schema().values(index.key(rank))));
                }
            }
        }
        changes.sort(Comparator.comparingLong(Change::time).thenComparing(change -> !change.delete));
        return changes;
    }

    private static List<Move> moves(List<Change> changes, List<KeyField> fields, long atOnce) {
        Map<List<RowKey>, List<Change>> byEntity = new HashMap<>();
        for (Change change : changes) {
            if (!change.fields.isEmpty()) {
                List<RowKey> entity = new ArrayList<>(change.fields);
                fields.forEach(field -> entity.set(field.index(), RowKey.EMPTY));
                byEntity.computeIfAbsent(entity, unused -> new ArrayList<>()).add(change);
            }
        }
        if (byEntity.size() < FEWEST) {
            return List.of();
        }
        boolean timed = fields.stream().anyMatch(field -> field.kind() == FieldKind.TIME);
        List<Move> all = movesOf(byEntity.values(), atOnce, false);
        if (!timed) {
            return all;
        }
        // The log has not seen the last write of every entity. Those that it has seen speak for the rest.
        List<Move> proven = movesOf(byEntity.values(), atOnce, true);
        long decided = changes.stream().filter(Change::delete).count() - (all.size() - proven.size());
        return proven.size() >= FEWEST && 2L * proven.size() >= decided ? all : proven;
    }

    private static List<Move> movesOf(Collection<List<Change>> histories, long atOnce, boolean needsProof) {
        List<Move> moves = new ArrayList<>();
        for (List<Change> history : histories) {
            for (int at = 0; at < history.size(); at++) {
                if (history.get(at).delete) {
                    addMove(history, at, atOnce, needsProof, moves);
                }
            }
        }
        moves.sort(Comparator.comparingLong(Move::time).thenComparingInt(Move::to));
        return moves;
    }

    /**
     * Adds a delete's move, if a write goes with it and the deleted row was the entity's latest until then.
     *
     * @param needsProof whether the log must show that it was the latest, as it must for a time, where retention is common
     */
    private static void addMove(List<Change> history, int at, long atOnce, boolean needsProof, List<Move> moves) {
        Change delete = history.get(at);
        for (int partner : new int[] {at + 1, at - 1}) {
            if (partner < 0 || partner >= history.size()) {
                continue;
            }
            Change write = history.get(partner);
            int previous = Math.min(at, partner) - 1;
            while (previous >= 0 && history.get(previous).delete) {
                previous--;
            }
            boolean wasLatest = previous < 0 ? !needsProof : history.get(previous).rank == delete.rank;
            // A row that is gone sooner than the next one comes was only short-lived, as a job or a session is.
            long life = previous < 0 ? atOnce : delete.time - history.get(previous).time;
            if (!write.delete
                    && write.rank != delete.rank
                    && Math.abs(write.time - delete.time) <= Math.min(atOnce, life)
                    && wasLatest) {
                moves.add(new Move(delete.rank, write.rank, write.time));
                return;
            }
        }
    }
}
