package dev.keyheat.advice.internal.trouble;

import dev.keyheat.access.Operation;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.Trend;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.ranges.Coverage;
import dev.keyheat.advice.internal.ranges.LargeRows;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.advice.internal.ranges.UnevenBlocks;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Contrast;
import dev.keyheat.contrast.internal.Draw;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A range, or for a while the whole table, answers more slowly than the rest. */
public final class SlowRanges implements Detector {
    /** Far more slow requests than usual are no warning unless they raise the mean by this factor. */
    static final double LEAST_FACTOR = 3;

    /** A rise by this factor is plain in the picture of latency, so it gets a note. */
    static final double VISIBLE_FACTOR = 1.8;

    /** With less of all accesses than this, so slight a rise is a speck. */
    private static final double VISIBLE_SHARE = 0.01;

    /** The entries of a batch share one latency, and a few slow batches are a client's hiccup. */
    private static final int FEWEST_TIMINGS = 10;

    /** The mean latencies of two pieces of one tail differ by less than this factor. */
    private static final double SAME_LATENCY = 1.2;

    /** Two ranges are one if each has this part of the keys that they span. */
    private static final double SAME_KEYS = 0.8;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        List<Block> all = evidence.shapes().slow().stream()
                // A block that fills the picture is slower than nothing else.
                .filter(block -> !RangeWords.isWholeTable(evidence, block.keys())
                        || !Lifetime.of(evidence.index(), block.area()).isSteady())
                .map(block -> apartFromTheWholeTable(evidence, block))
                .flatMap(block -> UnevenBlocks.byPrefix(evidence, block, Tally::meanLatency))
                .toList();
        double usual = all.isEmpty()
                ? 0
                : evidence.whole()
                        .without(evidence.measure(Area.of(RangeWords.regions(all)))
                                .inside())
                        .meanLatency()
                        .orElse(0);
        Set<Block> besideAJob = all.stream()
                .filter(block ->
                        OtherTraffic.jobWithin(evidence, block.area(), earlier).isPresent())
                .collect(Collectors.toSet());
        Map<Boolean, List<Block>> far = all.stream()
                .filter(block -> (meanLatency(evidence, Coverage.besideNamedRows(evidence, block, earlier))
                                        >= VISIBLE_FACTOR * usual
                                || besideAJob.contains(block))
                        && !isOnlyAmongTheSlowerRows(evidence, block)
                        && timings(evidence, block) >= FEWEST_TIMINGS
                        && (!Coverage.isSameAsAnother(evidence, block.area(), earlier) || besideAJob.contains(block))
                        && !areOnlyNamedScansSlow(evidence, block, earlier)
                        && !isASliceOfATail(evidence, block, earlier)
                        && !isOutage(evidence, block, earlier)
                        && !failsAsNamed(evidence, block, earlier)
                        && all.stream().noneMatch(other -> isPieceOf(evidence, block, other)))
                .collect(Collectors.partitioningBy(block -> worstLatency(evidence, block) >= LEAST_FACTOR * usual
                        || isFarSlowerForSome(evidence, block)
                        || besideAJob.contains(block)));
        Map<Optional<Operation>, List<Block>> bySlowOperation = far.getOrDefault(true, List.of()).stream()
                .collect(Collectors.groupingBy(
                        block -> slowOperation(evidence, block, besideAJob.contains(block)),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<Diagnosis> found =
                Suspect.findingsOf(evidence, bySlowOperation.getOrDefault(Optional.empty(), List.of())).stream()
                        .map(blocks -> SlowWords.warning(evidence, blocks, earlier))
                        .collect(Collectors.toCollection(ArrayList::new));
        bySlowOperation.forEach((operation, blocks) ->
                operation.ifPresent(slow -> found.add(SlowWords.noteOn(slow, evidence, blocks))));
        if (found.isEmpty()) {
            creeping(evidence, earlier).ifPresent(found::add);
        }
        List<Diagnosis> known = Stream.concat(earlier.stream(), found.stream()).toList();
        RangeWords.findingsOf(
                        evidence,
                        far.getOrDefault(false, List.of()).stream()
                                .filter(block -> isNews(evidence, block, known))
                                .toList())
                .forEach(blocks -> found.add(SlowWords.note(evidence, blocks)));
        return found;
    }

    /** A range is slow too whenever all keys are, but those times are no part of its own trouble. */
    private static Block apartFromTheWholeTable(Evidence evidence, Block block) {
        List<TimeRange> ofAll = evidence.shapes().slow().stream()
                .filter(other -> !other.equals(block) && RangeWords.isWholeTable(evidence, other.keys()))
                .flatMap(other -> other.times().stream())
                .toList();
        List<TimeRange> own = block.times().stream()
                .filter(time -> ofAll.stream().noneMatch(other -> TimeRanges.haveTheSameEdges(other, time)))
                .toList();
        return own.isEmpty() || own.equals(block.times()) || RangeWords.isWholeTable(evidence, block.keys())
                ? block
                : new Block(block.keys(), own, block.ratio());
    }

    private static double meanLatency(Evidence evidence, Area area) {
        return evidence.measure(area).inside().meanLatency().orElse(0);
    }

    /** A range that keeps getting slower is judged by its end. Quick requests of a job may lower the mean for a part of its time. */
    private static double worstLatency(Evidence evidence, Block block) {
        return Trend.of(evidence, block.area(), Tally::meanLatency)
                .map(Trend::last)
                .orElseGet(() -> Math.max(
                        meanLatency(evidence, block.area()),
                        Trend.middling(evidence, block.area(), Tally::meanLatency)));
    }

    /** For a while, one region or one caller may be far slower, and still too little of the load to raise the mean that far. */
    private static boolean isFarSlowerForSome(Evidence evidence, Block block) {
        return !Lifetime.of(evidence.index(), block.area()).isThroughout()
                && Affected.slow(evidence, block.area())
                        .map(Affected::by)
                        .filter(by -> by.role() == Standout.Role.WHO)
                        .isPresent();
    }

    /** A tail that is slow all along is so in each of its pieces, and its own finding gives the latency. */
    private static boolean isASliceOfATail(Evidence evidence, Block block, List<Diagnosis> earlier) {
        return earlier.stream()
                .filter(other -> other.isTail()
                        && other.blamed().within(KeySet.of(block.keys())).size()
                                >= SAME_KEYS * block.keys().size()
                        && !RangeWords.isWholeTable(evidence, block.keys()))
                .anyMatch(tail ->
                        meanLatency(evidence, block.area()) < SAME_LATENCY * meanLatency(evidence, tail.area()));
    }

    private static boolean areOnlyNamedScansSlow(Evidence evidence, Block block, List<Diagnosis> earlier) {
        return Coverage.liesAmongNamedScans(block.area(), earlier) && Affected.areScans(evidence, block.area());
    }

    /** Row types each have their own latency. One that is always slower than the quickest, but not than the rest together, is in no trouble. */
    private static boolean isOnlyAmongTheSlowerRows(Evidence evidence, Block block) {
        Tally inside = evidence.measure(block.area()).inside();
        return Lifetime.of(evidence.index(), block.area()).isSteady()
                && inside.meanLatency().orElse(0)
                        < VISIBLE_FACTOR
                                * evidence.whole().without(inside).meanLatency().orElse(0);
    }

    /** Whether it lies within a larger block that is about as slow. */
    private static boolean isPieceOf(Evidence evidence, Block piece, Block whole) {
        return 2 * piece.keys().size() < whole.keys().size()
                && whole.keys().span(piece.keys()).equals(whole.keys())
                && whole.times().stream().anyMatch(time -> time.covers(piece.time()))
                && worstLatency(evidence, piece) < VISIBLE_FACTOR * worstLatency(evidence, whole);
    }

    /** Some rows always take a little longer than others. And a finding on a rush, a job or an outage tells of the latency that comes with it. */
    private static boolean isNews(Evidence evidence, Block block, List<Diagnosis> known) {
        AccessIndex index = evidence.index();
        return evidence.measure(block.area()).inside().accesses() >= VISIBLE_SHARE * (double) index.accesses()
                && !Lifetime.of(index, block.area()).isThroughout()
                && known.stream()
                        .filter(other -> other.finding().kind() == Kind.SLOW_RANGE
                                || !Lifetime.of(index, other.area()).isSteady())
                        .noneMatch(other -> Coverage.holdsMost(index, other.area(), block.area()));
    }

    /** The operation that is slow on all keys, and that a block only has more of than the rest. Scans need no proof of that, unless they slow the others, and nor do steady uploads to S3. */
    private static Optional<Operation> slowOperation(Evidence evidence, Block block, boolean besideAJob) {
        if (besideAJob) {
            return Optional.empty();
        } else if (evidence.scansStandOut(block.area()) || Affected.areScans(evidence, block.area())) {
            return Optional.of(Operation.SCAN);
        }
        if (LargeRows.areObjects(evidence)
                && Lifetime.of(evidence.index(), block.area()).isSteady()
                && evidence.standsOut(block.area()).stream().anyMatch(one -> one.is(Operation.WRITE))) {
            return Optional.of(Operation.WRITE);
        }
        return Stream.of(Operation.values())
                .filter(operation -> evidence.standsOut(block.area()).stream().anyMatch(one -> one.is(operation)))
                .filter(operation -> {
                    Contrast contrast = Contrast.of(evidence.index(), block.area());
                    double visible = VISIBLE_FACTOR * meanLatency(contrast.outside(), operation);
                    return meanLatency(contrast.inside(), operation) < visible
                            && meanLatency(evidence, block.area()) < visible;
                })
                .findFirst();
    }

    /** In milliseconds; not a number if there is none. */
    private static double meanLatency(List<Draw> draws, Operation operation) {
        return Draw.meanLatency(draws.stream().filter(draw -> draw.operation() == operation));
    }

    /** Latency that rises on all keys from the log's start to its end makes no block. A sample spares other logs the passes. */
    private static Optional<Diagnosis> creeping(Evidence evidence, List<Diagnosis> earlier) {
        AccessIndex index = evidence.index();
        TimeRange log = index.bulk().time();
        List<Region> whole = List.of(index.bulk());
        Area area = Area.of(whole);
        Prose summary = Prose.of("The whole table gets slower by degrees, so no key is the cause.");
        return Trend.of(quarter -> Sampling.median(evidence.draws().stream()
                        .filter(draw -> Trend.part(log, quarter).contains(draw.time()))
                        .mapToDouble(draw -> (double) index.latencyMicros(draw.record()))
                        .filter(micros -> micros >= 0)))
                .filter(sampled -> earlier.stream()
                        .noneMatch(other -> other.finding().severity() != Severity.NOTE
                                && Coverage.holdsMost(index, other.area(), area)
                                && !RangeWords.isWholeTable(
                                        evidence, other.finding().extent().keys())))
                .flatMap(sampled -> Trend.of(evidence, area, Tally::meanLatency))
                .map(trend -> Diagnosis.of(
                        new Finding(Kind.SLOW_RANGE, Severity.WARNING, summary, whole, null, List.of()),
                        search -> Stream.concat(
                                        Trend.of(evidence, area, tally -> OptionalDouble.of(tally.accesses()))
                                                .map(load -> OtherTraffic.moreNodes())
                                                .stream(),
                                        SlowWords.fixes(evidence, area, true, true).stream())
                                .toList()));
    }

    private static long timings(Evidence evidence, Block block) {
        return Contrast.of(evidence.index(), block.area()).inside().stream()
                .map(draw -> List.of(draw.time(), draw.latency()))
                .distinct()
                .count();
    }

    /** Of the many thin ranges of one outage, the search for failures misses some that the search for latency finds. */
    private static boolean failsAsNamed(Evidence evidence, Block slow, List<Diagnosis> earlier) {
        ToDoubleFunction<Area> failing =
                area -> evidence.measure(area).inside().failedShare().orElse(0);
        return earlier.stream()
                .filter(other -> other.finding().kind() == Kind.FAILING_RANGE)
                .map(Diagnosis::area)
                .anyMatch(named -> slow.times().stream()
                                .allMatch(time ->
                                        named.times().stream().anyMatch(own -> TimeRanges.haveTheSameEdges(own, time)))
                        && !Lifetime.of(evidence.index(), named).isSteady()
                        && 2 * failing.applyAsDouble(slow.area()) > failing.applyAsDouble(named));
    }

    /** Where the same keys fail at the same time, that finding tells of their latency too. */
    private static boolean isOutage(Evidence evidence, Block slow, List<Diagnosis> earlier) {
        return evidence.shapes().failing().stream()
                .filter(failing -> FailingRanges.matters(evidence, failing, earlier))
                .anyMatch(failing -> failing.coincidesInTime(slow.time())
                        && Math.min(failing.keys().size(), slow.keys().size())
                                >= SAME_KEYS * failing.keys().span(slow.keys()).size());
    }
}
