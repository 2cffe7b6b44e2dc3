package dev.keyheat.advice.internal.detectors;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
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
import dev.keyheat.advice.internal.sample.KeyMoves;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.trial.ScanLoad;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A key holds a value that changes, so that each change moves its row. */
public final class MutableKey implements Detector {
    /** Fewer scans could be chance. */
    private static final int FEWEST_SCANS = 10;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        AccessIndex index = evidence.index();
        if (index.accesses(Operation.DELETE) < KeyMoves.FEWEST || index.accesses(Operation.WRITE) < KeyMoves.FEWEST) {
            return List.of();
        }
        return evidence.notableRowTypes().stream()
                .map(evidence::sample)
                .flatMap(sample ->
                        KeyMoves.of(sample, evidence.progress())
                                .map(found -> diagnose(evidence, sample, found))
                                .stream())
                .toList();
    }

    private static Diagnosis diagnose(Evidence evidence, Sample sample, KeyMoves found) {
        AccessIndex index = evidence.index();
        KeyMoves.Move example = example(found, sample);
        RowKey key = index.key(example.to());
        KeyRange keys = found.moves().stream()
                .map(move -> KeyRange.of(move.to()))
                .reduce(KeyRange::span)
                .orElseThrow();
        KeyField first = found.fields().get(0);
        String title = found.fields().stream().map(KeyField::title).collect(Collectors.joining(" and "));
        boolean indexed = isScannedBy(first, evidence, sample.type());
        AnatomyBuilder anatomy = new AnatomyBuilder(sample.schema(), key);
        found.fields().forEach(field -> anatomy.blame(field, "changing value"));
        Finding finding = new Finding(
                Kind.MUTABLE_KEY,
                Severity.WARNING,
                Prose.of(
                        "{} {}: {} becomes {}. Each change is a delete and an insert, which"
                                + " are not atomic together{}. That explains {}"
                                + " of {}.",
                        first.hasOwnName() ? title : Character.toUpperCase(title.charAt(0)) + title.substring(1),
                        found.fields().size() == 1 ? "is a value that changes" : "are values that change",
                        index.key(example.from()),
                        key,
                        indexed ? "" : ", and a reader must scan to find the row",
                        Figures.percent(found.shareOfDeletes()),
                        evidence.table().hasSeveral()
                                ? "this row type's deletes"
                                : "the log's " + Figures.counted(index.accesses(Operation.DELETE), "delete")),
                List.of(new Region(keys, index.time())),
                anatomy.anatomy(),
                List.of());
        return Diagnosis.of(
                finding,
                search -> indexed ? List.of(keepAsAnIndex()) : fixes(search, evidence, sample, found.fields()));
    }

    /** One from the middle of the stretch, and if possible one in which all the values change. */
    private static KeyMoves.Move example(KeyMoves found, Sample sample) {
        List<KeyMoves.Move> later =
                found.moves().subList(found.moves().size() / 2, found.moves().size());
        BiFunction<KeyField, Integer, @Nullable RowKey> value =
                (field, rank) -> sample.schema().value(field, sample.index().key(rank));
        return later.stream()
                .filter(move -> found.fields().stream()
                        .noneMatch(field ->
                                Objects.equals(value.apply(field, move.from()), value.apply(field, move.to()))))
                .findFirst()
                .orElse(later.get(0));
    }

    /** Whether the value stands ahead of the entity, and scans fetch several entities in its order, as from a leaderboard. */
    private static boolean isScannedBy(KeyField field, Evidence evidence, RowType type) {
        List<ScanLoad.Crossing> scans = evidence.scans(type).sample();
        List<KeyField> fields = type.schema().fields();
        return scans.size() >= FEWEST_SCANS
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

    private static List<Fix> fixes(FixSearch search, Evidence evidence, Sample own, List<KeyField> values) {
        KeyPlan plan = new KeyPlan(own.index(), evidence.table(), own.type());
        List<KeyField> all = own.schema().fields();
        List<KeyField> rest = new ArrayList<>(all);
        List<Piece> kept = new ArrayList<>();
        int from = 0;
        for (KeyField value : values) {
            int start = plan.places().startOf(value, plan.places().leadingConstants());
            rest.removeAll(all.subList(start, value.index() + 1));
            kept.add(plan.fields(from, start));
            from = value.index() + 1;
        }
        kept.add(plan.from(from));
        Candidate column = new Candidate(
                values.size() == 1 ? "Put the value in a column" : "Put the values in columns",
                Prose.of(
                        "Each entity keeps one row, and a change is one write to it. Its old rows are meant to merge."),
                plan.spell(kept.toArray(Piece[]::new)),
                Candidate.Approach.KEEPS_READS);
        Function<Candidate, List<Fix>> replay =
                candidate -> search.improve(own, List.of(candidate), trial -> trial.mergedKeys() > 0);
        List<Fix> plain = replay.apply(column);
        boolean spread = plain.stream()
                .anyMatch(fix ->
                        Objects.requireNonNull(fix.trial()).effectiveNodes().orElse(evidence.nodes())
                                >= Replay.slowBelow(evidence.nodes()));
        List<Fix> fixes = spreading(column, plan, rest)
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
    private static Optional<Candidate> spreading(Candidate column, KeyPlan plan, List<KeyField> kept) {
        List<KeyField> rest = new ArrayList<>(kept);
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
