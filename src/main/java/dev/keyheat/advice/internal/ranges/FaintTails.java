package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.Anatomy;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Verdict;
import dev.keyheat.advice.internal.chains.Diagonal;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.detectors.TailLimit;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.sample.AnatomyBuilder;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A diagonal of new keys that is plain in the picture, and has too little of the load to slow the cluster. */
public final class FaintTails implements Detector {
    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        if (evidence.verdict() == Verdict.TOO_LITTLE_DATA) {
            return List.of();
        }
        Map<RowType, List<Diagonal>> byType = evidence.shapes().diagonals().stream()
                .filter(diagonal -> diagonal.isOfNewKeys(evidence.table()))
                .filter(diagonal -> !Coverage.isNamed(evidence, Area.of(diagonal.steps()), earlier))
                .collect(Collectors.groupingBy(
                        diagonal -> diagonal.rowType(evidence.table()), LinkedHashMap::new, Collectors.toList()));
        return byType.entrySet().stream()
                .filter(type -> !speaksOfAll(evidence, type.getKey(), earlier)
                        && Staircase.of(evidence, type.getKey()).isEmpty())
                .map(type -> diagnose(evidence, type.getKey(), type.getValue()))
                .toList();
    }

    /** Whether a note already says that each prefix of a row type has a tail, though it marks only some of their paths. */
    private static boolean speaksOfAll(Evidence evidence, RowType type, List<Diagnosis> earlier) {
        return evidence.tailGroups().stream()
                        .anyMatch(group ->
                                group.type().equals(type) && group.stems().size() > 1)
                && earlier.stream()
                        .map(Diagnosis::finding)
                        .anyMatch(other -> other.kind() == Kind.CEILING
                                && type.keys().contains(other.landmark().keys().from()));
    }

    private static Diagnosis diagnose(Evidence evidence, RowType type, List<Diagonal> diagonals) {
        double share = diagonals.stream()
                .mapToDouble(
                        diagonal -> evidence.measure(Area.of(diagonal.steps())).share())
                .max()
                .orElseThrow();
        KeySchema schema = type.schema();
        KeyField moving = schema.firstMoving().orElseThrow();
        RowKey example = evidence.index().key(diagonals.get(0).middle().keys().from());
        RowKey fitting = schema.spans(example).isEmpty() ? schema.example() : example;
        RowKey stem = fitting.slice(0, schema.span(moving, fitting).start());
        String drive = moving.kind() == FieldKind.COUNTER ? "follow a counter" : "follow the clock";
        Prose summary = diagonals.size() > 1
                ? Prose.of(
                        "Keys {}, and draw a diagonal in {} places, such as behind {}. The busiest takes {} of the load.",
                        drive,
                        diagonals.size(),
                        stem,
                        Figures.percent(share))
                : Prose.of(
                        "{} {}, which draws a diagonal and takes {} of the load.",
                        stem.length() == 0 ? "Keys" : Prose.of("Behind {}, keys", stem),
                        drive,
                        Figures.percent(share));
        if (!evidence.orderMatters()) {
            summary = summary.then("That is harmless, since the store places keys by hash.");
        } else {
            List<TimeRange> times =
                    diagonals.stream().map(diagonal -> diagonal.extent().time()).toList();
            summary = summary.then("{}", TailLimit.describe(evidence, share, times));
        }
        Anatomy anatomy = new AnatomyBuilder(schema, fitting)
                .blame(moving, moving.kind().label())
                .anatomy();
        List<Region> steps = diagonals.stream()
                .flatMap(diagonal -> diagonal.steps().stream())
                .toList();
        return Diagnosis.of(new Finding(
                evidence.orderMatters() ? Kind.CEILING : Kind.SWEEP,
                Severity.NOTE,
                summary,
                steps,
                anatomy,
                List.of()));
    }
}
