package dev.keyheat.advice.internal.detectors;

import dev.keyheat.access.Operation;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.chains.Diagonal;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.movement.KeyHistory;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeyRanges;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What else a tail's keys show in the picture, beside its own diagonal. The same change of key moves it all, so it is
 * part of the tail's finding.
 *
 * @param remark sentences that name them, each with a space behind it
 */
record Companions(String remark, List<Region> regions) {

    private static final int RECORDS_TRIED = 50;

    /** Its diagonals get no more steps than the tail's own, so that the finding's number stays on that. */
    static Companions of(Evidence evidence, KeySet keys, int stepsOfTheTail) {
        AccessIndex index = evidence.index();
        List<Region> lines = evidence.shapes().busy().stream()
                .filter(block -> block.keys().size() == 1
                        && keys.contains(block.keys().from())
                        && index.operation(index.firstRecord(block.keys().from())) == Operation.SCAN)
                .flatMap(block -> block.regions().stream())
                .toList();
        List<Diagonal> diagonals = evidence.shapes().diagonals().stream()
                .filter(diagonal -> keys.contains(diagonal.middle().keys().from())
                        && Sampling.share(diagonal.steps(), step -> isLater(index, step)) > 0.5)
                // Writes that come over the same keys again are another round of the tail itself.
                .filter(diagonal -> commonest(index, diagonal.steps()) != Operation.WRITE)
                .toList();
        List<Region> later = diagonals.stream()
                .flatMap(diagonal -> inFewerSteps(diagonal.steps(), Math.max(1, stepsOfTheTail / diagonals.size())))
                .toList();
        return new Companions(
                (lines.isEmpty() ? "" : "Scans of these rows draw a level line where they start. ")
                        + (later.isEmpty()
                                ? ""
                                : "Later " + commonest(index, later).label()
                                        + "s of the same rows, in the same order, draw another diagonal. "),
                Stream.concat(lines.stream(), later.stream()).toList());
    }

    private static Stream<Region> inFewerSteps(List<Region> steps, int most) {
        int parts = Math.min(most, steps.size());
        return IntStream.range(0, parts)
                .mapToObj(part -> steps.subList(steps.size() * part / parts, steps.size() * (part + 1) / parts).stream()
                        .reduce(Region::span)
                        .orElseThrow());
    }

    /** The rounds of a time that starts over lie among each other, so only the rows that the step itself uses tell. */
    private static boolean isLater(AccessIndex index, Region step) {
        KeyHistory history = new KeyHistory(index);
        return Sampling.share(
                        recordsIn(index, step).boxed().toList(),
                        record -> history.firstSeen(index.rankAt(record))
                                < step.time().start() - step.time().length())
                > 0.5;
    }

    private static IntStream recordsIn(AccessIndex index, Region step) {
        return KeyRanges.someRecords(index, step.keys(), RECORDS_TRIED)
                .filter(record -> step.time().contains(index.time(record)));
    }

    private static Operation commonest(AccessIndex index, List<Region> steps) {
        Stream<Operation> operations =
                steps.stream().flatMap(step -> recordsIn(index, step).mapToObj(index::operation));
        return Sampling.commonest(operations).orElse(Operation.READ);
    }
}
