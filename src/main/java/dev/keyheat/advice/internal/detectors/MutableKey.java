package dev.keyheat.advice.internal.detectors;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.keys.KeyPlan;
import dev.keyheat.advice.internal.keys.Piece;
import dev.keyheat.advice.internal.sample.AnatomyBuilder;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.sample.SampledRecord;
import dev.keyheat.advice.internal.trial.ScanLoad;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * An entity keeps moving to a new key: its row is deleted and written again at once, with one field changed. Deleting
 * an entity's oldest row as a new one comes is retention, and no move.
 */
public final class MutableKey implements Detector {
    private static final int RECORDS_LOOKED_AT = 30_000;

    /** A burst in the stretch that is looked at may hold far more records than the sample led one to expect. */
    private static final int MOST_CHANGES = 10 * RECORDS_LOOKED_AT;

    /** Fewer moves, entities or scans could be chance. */
    private static final int LEAST_MOVES = 10;

    /** A delete and a write this close together are one change; in lines, where line order is the clock. */
    private static final long AT_ONCE_MILLIS = 1_000;

    private static final long AT_ONCE_LINES = 4;

    private record Change(int rank, long time, boolean delete, List<RowKey> fields) {}

    /** A delete and the write that goes with it. */
    private record Move(Change from, Change to) {}

    /** The moves that change one field. */
    private record Moves(KeyField field, List<Move> moves) {}

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        AccessIndex index = evidence.index();
        if (index.accesses(Operation.DELETE) < LEAST_MOVES || index.accesses(Operation.WRITE) < LEAST_MOVES) {
            return List.of();
        }
        return evidence.notableRowTypes().stream()
                .flatMap(type -> detect(evidence, evidence.sample(type)).stream())
                .toList();
    }

    private static Optional<Diagnosis> detect(Evidence evidence, Sample sample) {
        AccessIndex index = evidence.index();
        List<Change> changes = changes(sample, evidence.progress());
        long deletes = changes.stream().filter(Change::delete).count();
        long atOnce = index.info().clock().hasRates() ? Math.max(AT_ONCE_MILLIS, index.clockStep()) : AT_ONCE_LINES;
        return sample.schema().fields().stream()
                .filter(KeyField::varies)
                .map(field -> new Moves(field, moves(changes, field, atOnce)))
                .filter(found -> found.moves.size() >= LEAST_MOVES && 2L * found.moves.size() >= deletes)
                .max(Comparator.comparingInt(found -> found.moves.size()))
                .map(found -> diagnose(evidence, sample, found, (double) found.moves.size() / deletes));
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

    private static List<Move> moves(List<Change> changes, KeyField field, long atOnce) {
        Map<List<RowKey>, List<Change>> byEntity = new HashMap<>();
        for (Change change : changes) {
            if (!change.fields.isEmpty()) {
                List<RowKey> entity = new ArrayList<>(change.fields);
                entity.remove(field.index());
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
                    addMove(history, at, atOnce, field.kind() == FieldKind.TIME, moves);
                }
            }
        }
        moves.sort(Comparator.comparingLong((Move move) -> move.to.time).thenComparingInt(move -> move.to.rank));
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
            if (!write.delete
                    && write.rank != delete.rank
                    && Math.abs(write.time - delete.time) <= atOnce
                    && wasLatest) {
                moves.add(new Move(delete, write));
                return;
            }
        }
    }

    private static Diagnosis diagnose(Evidence evidence, Sample sample, Moves found, double shareOfDeletes) {
        AccessIndex index = evidence.index();
        Move example = found.moves.get(found.moves.size() / 2);
        RowKey key = index.key(example.to.rank);
        KeyRange keys = found.moves.stream()
                .map(move -> KeyRange.of(move.to.rank))
                .reduce(KeyRange::span)
                .orElseThrow();
        String title = found.field.title();
        boolean indexed = isScannedBy(found.field, evidence, sample.type());
        Finding finding = new Finding(
                Kind.MUTABLE_KEY,
                Severity.WARNING,
                Prose.of(
                        "{} is a value that changes: {} becomes {}. Each change is a delete and an insert, which"
                                + " are not atomic together{}. That explains {}"
                                + " of {}.",
                        found.field.hasOwnName() ? title : Character.toUpperCase(title.charAt(0)) + title.substring(1),
                        index.key(example.from.rank),
                        key,
                        indexed ? "" : ", and a reader must scan to find the row",
                        Figures.percent(shareOfDeletes),
                        evidence.table().hasSeveral()
                                ? "this row type's deletes"
                                : "the log's " + Figures.counted(index.accesses(Operation.DELETE), "delete")),
                List.of(new Region(keys, index.time())),
                new AnatomyBuilder(sample.schema(), key)
                        .blame(found.field, "changing value")
                        .anatomy(),
                List.of());
        return Diagnosis.of(
                finding,
                search -> indexed ? List.of(keepAsAnIndex()) : fixes(search, evidence, sample, found.field.index()));
    }

    /** Whether the value stands ahead of the entity, and scans fetch several entities in its order, as from a leaderboard. */
    private static boolean isScannedBy(KeyField field, Evidence evidence, RowType type) {
        List<ScanLoad.Crossing> scans = evidence.scans(type).sample();
        List<KeyField> fields = type.schema().fields();
        return scans.size() >= LEAST_MOVES
                && fields.stream()
                        .limit(field.index())
                        .noneMatch(other -> other.kind() == FieldKind.ID || other.kind() == FieldKind.UNIQUE)
                && fields.stream().skip(field.index() + 1L).anyMatch(KeyField::varies)
                && Sampling.share(scans, crossing -> {
                            Scan scan = Objects.requireNonNull(evidence.index().scan(crossing.record()));
                            return scan.filter().isEmpty() && scan.rowsReturned() != 1;
                        })
                        > 0.5;
    }

    private static Fix keepAsAnIndex() {
        return Candidate.inWords(
                "Keep it as an index, beside a row for each entity",
                "The log's scans read rows in the order of this value, so it must stay in the key. Hold the true value in a row under the"
                        + " entity's id. Write the new index row before deleting the old, and have readers pass over an entry that is out of date.");
    }

    private static List<Fix> fixes(FixSearch search, Evidence evidence, Sample own, int field) {
        KeyPlan plan = new KeyPlan(own.index(), evidence.table(), own.type());
        int start = plan.startOf(own.schema().fields().get(field), plan.leadingConstants());
        Candidate column = new Candidate(
                "Put the value in a column",
                Prose.of(
                        "Each entity keeps one row, and a change is one write to it. Its old rows are meant to merge."),
                plan.spell(plan.fields(0, start), plan.from(field + 1)),
                Candidate.Approach.KEEPS_READS);
        Function<Candidate, List<Fix>> replay =
                candidate -> search.improve(own, List.of(candidate), trial -> trial.mergedKeys() > 0);
        List<Fix> plain = replay.apply(column);
        boolean spread = plain.stream()
                .anyMatch(fix ->
                        Objects.requireNonNull(fix.trial()).effectiveNodes().orElse(evidence.nodes())
                                >= Replay.slowBelow(evidence.nodes()));
        List<Fix> fixes = spreading(column, plan, own.schema(), start, field)
                .filter(both -> !spread)
                .map(replay)
                .filter(found -> !found.isEmpty())
                .orElse(plain);
        return !fixes.isEmpty()
                ? fixes
                : List.of(
                        Candidate.inWords(
                                column.title(),
                                "A change is then one write. Replayed as it stands, the rest of the key crowds the load: spread that too, or batch the writes of its busiest rows."));
    }

    /** Where the rest of the key would start with a counter or a time, the same change with that cured too. */
    private static Optional<Candidate> spreading(
            Candidate column, KeyPlan plan, KeySchema schema, int start, int value) {
        List<KeyField> rest = new ArrayList<>(schema.fields());
        rest.subList(start, value + 1).clear();
        KeyField lead = rest.stream().filter(KeyField::varies).findFirst().orElse(rest.get(0));
        boolean counter = lead.kind() == FieldKind.COUNTER;
        Optional<KeyField> id = counter
                ? Optional.of(lead)
                : rest.stream()
                        .filter(field -> field.kind() == FieldKind.ID || field.kind() == FieldKind.UNIQUE)
                        .findFirst();
        if (!lead.kind().moves() || id.isEmpty()) {
            return Optional.empty();
        }
        int place = rest.indexOf(lead);
        rest.remove(id.get());
        rest.add(place, id.get());
        Piece[] pieces = rest.stream()
                .map(field -> counter && field.equals(lead)
                        ? plan.reversed(field)
                        : plan.fields(field.index(), field.index() + 1))
                .toArray(Piece[]::new);
        return Optional.of(new Candidate(
                column.title()
                        + (counter
                                ? ", and reverse the id"
                                : ", and lead with " + id.get().title()),
                column.reason()
                        .then(
                                "Left as it is, the {} would draw all new rows to one end.",
                                counter ? "counter" : "time"),
                plan.spell(pieces),
                column.approach()));
    }
}
