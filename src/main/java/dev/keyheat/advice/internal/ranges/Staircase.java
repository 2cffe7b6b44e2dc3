package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Anatomy;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Verdict;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.movement.TimeSteps;
import dev.keyheat.advice.internal.sample.AnatomyBuilder;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A leading date or hour that draws a block for each of its values, and that no finding on a tail is about. */
public final class Staircase implements Detector {
    /** Steps follow one another if together they last no more than this many times the log. Old dates in use do not. */
    private static final double MOST_OVERLAP = 1.5;

    /** A step with this many times the rate of the others, or a part with so many times that of its step, is a block in its own right. */
    private static final double BRIGHTER = 2;

    /** Steps from before the log get only late reads, so a step is held against the busier of the others. */
    private static final double OF_THE_CURRENT_STEPS = 0.75;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        return evidence.notableRowTypes().stream()
                .flatMap(type -> of(evidence, type)
                        .map(steps -> besideHotPrefixes(steps, earlier))
                        .filter(steps -> !steps.blocks().isEmpty() && !isNamed(evidence, type, steps, earlier))
                        .map(steps -> diagnose(evidence, type, steps))
                        .stream())
                .toList();
    }

    /** The steps that a row type draws, if it does and they matter to its store. */
    static Optional<TimeSteps> of(Evidence evidence, RowType type) {
        double log = (double) evidence.index().time().length();
        return evidence.timeSteps(type)
                .filter(steps -> steps.blocks().stream()
                                .mapToDouble(block -> (double) block.time().length())
                                .sum()
                        <= MOST_OVERLAP * log * byPrefix(evidence, type, steps).size());
    }

    /** Whether a block is one of a few steps, too few to pass for a diagonal, or a part of one, and no brighter than the rest of its staircase. */
    static boolean hasAsAStep(Evidence evidence, Block block) {
        int middle = block.keys().from() + block.keys().size() / 2;
        RowType type = evidence.table().at(middle);
        List<Region> steps = evidence.timeSteps(type)
                .map(all -> byPrefix(evidence, type, all).get(prefix(evidence, type, middle)))
                .orElse(List.of());
        ToDoubleFunction<Region> rate = step -> (double) KeySet.of(step.keys()).records(evidence.index())
                / (double) step.time().length();
        DoubleSupplier rateOfAKey =
                () -> evidence.measure(block.area()).inside().records()
                        / TimeRanges.length(block.times())
                        / block.keys().size();
        return steps.stream()
                .filter(step -> step.keys().contains(middle)
                        && rateOfAKey.getAsDouble()
                                < BRIGHTER
                                        * rate.applyAsDouble(step)
                                        / step.keys().size())
                .anyMatch(step -> rate.applyAsDouble(step)
                        < BRIGHTER
                                * Sampling.quantile(
                                        steps.stream()
                                                .filter(other -> !other.equals(step))
                                                .mapToDouble(rate),
                                        OF_THE_CURRENT_STEPS));
    }

    /** Whether a block lasts about as long as the step that it lies on. */
    static boolean hasAllThroughAStep(Evidence evidence, Block block) {
        return stepsAt(evidence, block.keys()).anyMatch(step -> block.coincidesInTime(step.time()));
    }

    /** Whether a region takes in most of the keys of a step, while that is the current one. */
    static boolean hasACurrentStepIn(Evidence evidence, Region region) {
        return stepsAt(evidence, region.keys())
                .anyMatch(step -> step.time().overlaps(region.time())
                        && region.keys()
                                .contains(step.keys().from() + step.keys().size() / 2)
                        && 2 * region.keys().size() > step.keys().size());
    }

    private static Stream<Region> stepsAt(Evidence evidence, KeyRange keys) {
        return of(evidence, evidence.table().at(keys.from())).stream()
                .flatMap(steps -> steps.blocks().stream())
                .filter(step -> step.keys().overlaps(keys));
    }

    /** There is a staircase for each value of what stands ahead of the time. */
    private static Map<RowKey, List<Region>> byPrefix(Evidence evidence, RowType type, TimeSteps steps) {
        return steps.blocks().stream()
                .collect(Collectors.groupingBy(
                        // The first key of a step may be the bound of a scan, which has no fields.
                        step -> prefix(evidence, type, step.keys().to() - 1),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }

    private static RowKey prefix(Evidence evidence, RowType type, int rank) {
        KeySchema schema = type.schema();
        RowKey key = evidence.index().key(rank);
        RowKey fitting = schema.spans(key).isEmpty() ? schema.example() : key;
        return fitting.slice(
                0,
                schema.span(TimeSteps.leadingTime(schema).orElseThrow(), fitting)
                        .start());
    }

    private static TimeSteps besideHotPrefixes(TimeSteps steps, List<Diagnosis> earlier) {
        KeySet hot = KeySet.union(earlier.stream()
                .filter(other -> other.finding().kind() == Kind.HOT_PREFIX)
                .map(Diagnosis::blamed)
                .toList());
        return new TimeSteps(
                steps.millis(),
                steps.blocks().stream()
                        .filter(step -> !hot.contains(step.keys().from()))
                        .toList());
    }

    /** A tail that is blamed for one change of the time has already said that it comes back. */
    private static boolean isNamed(Evidence evidence, RowType type, TimeSteps steps, List<Diagnosis> earlier) {
        return Coverage.isNamed(evidence, Area.of(steps.blocks()), earlier)
                || earlier.stream()
                        .anyMatch(other -> (other.finding().kind() == Kind.TIMESTAMP_FIRST
                                        || other.finding().kind() == Kind.LOW_CARDINALITY_PREFIX)
                                && !other.blamed().within(type.keys()).isEmpty());
    }

    private static Prose keysOf(Evidence evidence, RowType type, KeyField time, RowKey busiest) {
        if (!time.equals(type.schema().firstVarying())) {
            return Prose.of("Behind each prefix such as {}, keys", busiest);
        }
        return type.name().length() == 0 || !evidence.table().hasSeveral()
                ? Prose.of("Keys")
                : Prose.of("Behind {}, keys", type.name());
    }

    private static Diagnosis diagnose(Evidence evidence, RowType type, TimeSteps steps) {
        KeySchema schema = type.schema();
        KeyField time = TimeSteps.leadingTime(schema).orElseThrow();
        Map<RowKey, List<Region>> staircases = byPrefix(evidence, type, steps);
        ToDoubleFunction<List<Region>> accesses =
                some -> evidence.measure(Area.of(some)).inside().accesses();
        Map.Entry<RowKey, List<Region>> busiest = Collections.max(
                staircases.entrySet(), Comparator.comparingDouble(own -> accesses.applyAsDouble(own.getValue())));
        double heaviest = accesses.applyAsDouble(busiest.getValue());
        Prose summary = Prose.of(
                "{} start with a time that changes every {}, which draws a staircase.{} At each change their load moves to one"
                        + " new {}. {}"
                        + " Put the time behind an identifier with many values to avoid that.",
                keysOf(evidence, type, time, busiest.getKey()),
                steps.describe(evidence.index().info().clock()),
                heaviest
                                < BRIGHTER
                                        * Sampling.median(
                                                staircases.values().stream().mapToDouble(accesses))
                        ? ""
                        : " That one is the brightest, with "
                                + Figures.percent(
                                        heaviest / (double) evidence.index().accesses()) + " of the load.",
                evidence.replay().storeChoice().store().unit(),
                evidence.verdict() == Verdict.HEALTHY
                        ? "That slows no period of this log, but may on more nodes."
                        : "The more nodes there are, the more that matters.");
        Anatomy anatomy =
                new AnatomyBuilder(schema, schema.example()).blame(time, "time").anatomy();
        return Diagnosis.of(new Finding(Kind.CEILING, Severity.NOTE, summary, steps.blocks(), anatomy, List.of()));
    }
}
