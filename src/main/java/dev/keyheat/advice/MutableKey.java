package dev.keyheat.advice;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * An entity keeps moving to a new key: its row is deleted and written again at once, with one segment changed.
 * Deleting an entity's oldest row as a new one comes is retention, and no move.
 */
final class MutableKey implements Detector {
    private static final int RECORDS_LOOKED_AT = 30_000;
    private static final int LEAST_MOVES = 10;
    private static final long AT_ONCE_MILLIS = 1_000;

    private record Change(int rank, long time, boolean delete, List<RowKey> segments) {}

    /** A delete and the write that goes with it. */
    private record Move(Change from, Change to) {}

    /** The moves that change one segment, counted from 1. */
    private record Moves(int position, List<Move> moves) {}

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        AccessIndex index = evidence.index();
        if (index.accesses(Operation.DELETE) < LEAST_MOVES || index.accesses(Operation.WRITE) < LEAST_MOVES) {
            return List.of();
        }
        List<Change> changes = changes(evidence);
        long deletes = changes.stream().filter(Change::delete).count();
        long atOnce = index.info().clock().hasRates() ? Math.max(AT_ONCE_MILLIS, index.clockStep()) : 4;
        return evidence.sample().segments().stream()
                .filter(field -> !field.isConstant())
                .map(field -> new Moves(field.position(), moves(changes, field, atOnce)))
                .filter(found -> found.moves.size() >= Math.max(LEAST_MOVES, 0.5 * deletes))
                .max(Comparator.comparingInt(found -> found.moves.size()))
                .map(found -> diagnose(evidence, found, (double) found.moves.size() / deletes))
                .stream()
                .toList();
    }

    /** Every write and delete of a stretch of time around the middle delete, earliest first. */
    private static List<Change> changes(Evidence evidence) {
        AccessIndex index = evidence.index();
        List<Draw> byTime = evidence.sample().draws().stream()
                .filter(draw -> draw.operation().mutates())
                .sorted(Comparator.comparingLong(Draw::time))
                .toList();
        int[] deletes = IntStream.range(0, byTime.size())
                .filter(at -> byTime.get(at).operation() == Operation.DELETE)
                .toArray();
        if (deletes.length == 0) {
            return List.of();
        }
        int middle = deletes[deletes.length / 2];
        long reach = 1 + RECORDS_LOOKED_AT / 2L * evidence.sample().draws().size() / index.records();
        long start = byTime.get((int) Math.max(0, middle - reach)).time();
        long end = byTime.get((int) Math.min(byTime.size() - 1, middle + reach)).time();
        List<Change> changes = new ArrayList<>();
        for (int record = 0; record < index.records() && changes.size() < 10 * RECORDS_LOOKED_AT; record++) {
            long time = index.time(record);
            if (time >= start && time <= end && index.operation(record).mutates()) {
                evidence.progress().check();
                int rank = index.rankAt(record);
                boolean delete = index.operation(record) == Operation.DELETE;
                changes.add(new Change(rank, time, delete, index.delimiter().split(index.key(rank))));
            }
        }
        changes.sort(Comparator.comparingLong(Change::time).thenComparing(change -> !change.delete));
        return changes;
    }

    private static List<Move> moves(List<Change> changes, Field field, long atOnce) {
        Map<List<RowKey>, List<Change>> byEntity = new HashMap<>();
        for (Change change : changes) {
            if (change.segments.size() >= Math.max(2, field.position())) {
                List<RowKey> entity = new ArrayList<>(change.segments);
                entity.remove(field.position() - 1);
                byEntity.computeIfAbsent(entity, unused -> new ArrayList<>()).add(change);
            }
        }
        if (byEntity.size() < LEAST_MOVES) {
            return List.of();
        }
        List<Move> moves = new ArrayList<>();
        for (List<Change> history : byEntity.values()) {
            for (int at = 0; at < history.size(); at++) {
                if (history.get(at).delete) {
                    addMove(history, at, atOnce, field.look() == Field.Look.TIME, moves);
                }
            }
        }
        moves.sort(Comparator.comparingLong((Move move) -> move.to.time).thenComparingInt(move -> move.to.rank));
        return moves;
    }

    /** Adds a delete's move, if a write goes with it and the deleted row was the entity's latest until then. */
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
            if (!write.delete
                    && write.rank != delete.rank
                    && Math.abs(write.time - delete.time) <= atOnce
                    && wasLatest) {
                moves.add(new Move(delete, write));
                return;
            }
        }
    }

    private static Diagnosis diagnose(Evidence evidence, Moves found, double shareOfDeletes) {
        AccessIndex index = evidence.index();
        Move example = found.moves.get(found.moves.size() / 2);
        RowKey key = index.key(example.to.rank);
        KeyRange keys = found.moves.stream()
                .map(move -> KeyRange.of(move.to.rank))
                .reduce(KeyRange::span)
                .orElseThrow();
        Sample own = Sample.of(index, keys);
        Finding finding = new Finding(
                Kind.MUTABLE_KEY,
                Severity.WARNING,
                Prose.of(
                        "Segment {} is a value that changes: {} becomes {}. Each change is a delete and an insert, which"
                                + " are not atomic together, and a reader must scan to find the row. That explains {}"
                                + " of the log's {}.",
                        found.position,
                        index.key(example.from.rank),
                        key,
                        Figures.percent(shareOfDeletes),
                        Figures.counted(index.accesses(Operation.DELETE), "delete")),
                List.of(new Region(keys, index.time())),
                new Dissection(own, key).blame(found.position, "changing value").anatomy(),
                List.of());
        return Diagnosis.of(finding, search -> fixes(search, own, key, found.position));
    }

    /** A constant word just before the value is its name, as in {@code balance_1500}, and goes with it. */
    private static List<Fix> fixes(FixSearch search, Sample own, RowKey key, int position) {
        KeyPlan plan = new KeyPlan(own, key);
        boolean named = position > 2 && own.segments().get(position - 2).isConstant();
        Candidate column = new Candidate(
                "Put the value in a column",
                Prose.of(
                        "Each entity keeps one row, and a change is one write to it. Its old rows are meant to merge."),
                plan.join(plan.before(named ? position - 1 : position), plan.from(position + 1)));
        List<Fix> fixes = search.improve(own, List.of(column), trial -> trial.mergedKeys() > 0);
        return !fixes.isEmpty()
                ? fixes
                : List.of(
                        Fix.withoutTrial(
                                column.title(),
                                "A change is then one write. Replayed as it stands, that makes rows hot: batch their writes too."));
    }
}
