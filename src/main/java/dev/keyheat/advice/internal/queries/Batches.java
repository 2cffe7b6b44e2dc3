package dev.keyheat.advice.internal.queries;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.SpellWords;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.movement.Tail;
import dev.keyheat.advice.internal.sample.Batching;
import dev.keyheat.advice.internal.sample.EntityBatch;
import dev.keyheat.cluster.Period;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.RowType;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Entities whose rows are used many at a time. That speckles the picture and slows the replay of a light log, with any key that keeps them together. */
public final class Batches implements Detector {
    /** Smaller batches hardly show, unless they have crowded a tablet. */
    private static final int VISIBLE = 20;

    /** The share is from a small sample, and is given in tenths. */
    private static final double NEARLY_ALL = 0.9;

    /** A row under a date is in use on that day alone. If that takes this part of the day, it is in no batch. */
    private static final double PART_OF_A_STEP = 0.1;

    private static final long A_SECOND = 1_000;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        return evidence.notableRowTypes().stream()
                .flatMap(type -> diagnose(evidence, type, earlier).stream())
                .toList();
    }

    private static Optional<Diagnosis> diagnose(Evidence evidence, RowType type, List<Diagnosis> earlier) {
        AccessIndex index = evidence.index();
        Batching batching = Batching.at(index, type.keys().extent().from());
        List<Period> slow = evidence.movement().slowedByBatches(type);
        // The batches of a sweep or a series lie on its path, and are no specks.
        boolean onAPath = evidence.movement().sweeping().stream()
                        .anyMatch(spot -> type.keys().contains(spot.centre()))
                || evidence.tailGroups().stream()
                        .anyMatch(group ->
                                group.type().equals(type) && group.leader().drive() == Tail.Drive.SERIES);
        if (slow.isEmpty() && (onAPath || batching.weight() < VISIBLE)) {
            return Optional.empty();
        }
        List<EntityBatch> bySize = batching.batches().stream()
                .sorted(Comparator.comparingInt(EntityBatch::records))
                .toList();
        EntityBatch typical = bySize.get(bySize.size() / 2);
        // A sweep takes one entity after another, and may slow periods in which it was not traced.
        if (Sampling.share(
                        bySize,
                        batch -> earlier.stream()
                                .map(Diagnosis::finding)
                                .anyMatch(other -> other.kind() == Kind.SWEEP && other.overlaps(batch.region())))
                > 0.5) {
            return Optional.empty();
        }
        if (slow.isEmpty()
                && evidence.timeSteps(type)
                        .filter(steps -> (double) typical.time().length() > PART_OF_A_STEP * (double) steps.millis())
                        .isPresent()) {
            return Optional.empty();
        }
        // Entities that are in use for as long as their block lasts make no specks in it.
        if (slow.isEmpty()
                && evidence.shapes().busy().stream()
                        .anyMatch(block -> block.overlaps(typical.region())
                                && block.keys().size() > 2 * typical.keys().size()
                                && block.coincidesInTime(typical.time()))) {
            return Optional.empty();
        }
        Prose summary = Prose.of(
                "{} the accesses{} come in batches, such as the {} {} {} at {}{}. Each is one bright speck.{}",
                batching.share() >= NEARLY_ALL
                        ? "Nearly all"
                        : "About " + 10 * Math.round(10 * batching.share()) + "% of",
                !evidence.table().hasSeveral()
                        ? ""
                        : type.name().length() == 0
                                ? " to this row type"
                                : Prose.of(" to the keys behind {}", type.name()),
                Figures.whole(typical.records()),
                typical.keys().size() == 1 ? "to the row" : "under",
                typical.entity(),
                evidence.moment(typical.time().start()),
                typical.time().length() < A_SECOND
                        ? ""
                        : ", which take " + evidence.length(typical.time().length()),
                saving(index, typical));
        if (!slow.isEmpty()) {
            summary = summary.then(
                    "So few come at a time that chance leaves nodes idle. {} That is no fault of the key, and more traffic would even it out.",
                    SpellWords.slowdown(evidence, slow));
        }
        // The example comes first and takes the mark. The rest lie all over the row type.
        List<Region> regions = Stream.concat(
                        Stream.of(typical.region()),
                        evidence.table().sections().holding(type).stream()
                                .map(keys -> new Region(keys, index.bulk().time())))
                .toList();
        return Optional.of(Diagnosis.of(new Finding(Kind.BATCHES, Severity.NOTE, summary, regions, null, List.of()))
                .withShare(batching.share() * (double) type.accesses() / (double) index.accesses()));
    }

    /** A sentence, with a space before it, on how fewer requests would do; nothing if they would not. */
    private static String saving(AccessIndex index, EntityBatch batch) {
        Set<Operation> operations = IntStream.range(
                        index.firstRecord(batch.keys().from()),
                        index.firstRecord(batch.keys().to()))
                .filter(record -> batch.time().contains(index.time(record)))
                .mapToObj(index::operation)
                .collect(Collectors.toSet());
        if (batch.keys().size() == 1) {
            return operations.equals(Set.of(Operation.WRITE))
                    ? " If only the last value or a sum matters, the writer could gather its changes into one write."
                    : "";
        }
        // The rows of one request for many are logged at one moment.
        return operations.equals(Set.of(Operation.READ)) && batch.time().length() >= batch.records()
                ? " Its rows are read one after another, where one scan of the prefix would do."
                : "";
    }
}
