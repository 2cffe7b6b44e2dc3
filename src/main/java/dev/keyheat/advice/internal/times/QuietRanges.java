package dev.keyheat.advice.internal.times;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.chance.Chance;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.Rhythm;
import dev.keyheat.advice.internal.evidence.Week;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.movement.Spot;
import dev.keyheat.advice.internal.movement.Tail;
import dev.keyheat.advice.internal.ranges.Coverage;
import dev.keyheat.advice.internal.ranges.Nights;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.cluster.Period;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A dark block: keys that are in use, but get little or nothing for a part of the log. It is always a note. */
public final class QuietRanges implements Detector {
    /** Two ranges are always in some order. */
    private static final int FEWEST_IN_ORDER = 3;

    /** The edges of a few soft lulls give their cycle to about this part of it. */
    private static final double SAME_CYCLE = 0.1;

    /** One night has more than this part of another's load. */
    private static final double FAR_DARKER = 0.15;

    /** So many keys on either side of an edge are in order of time by no chance. */
    private static final int KEYS_FOLLOWED = 5;

    /** Findings on many tails that run side by side, which do not say that one of them stops. */
    private static final Set<Kind> ON_MANY_TAILS = Set.of(Kind.CEILING, Kind.LOW_CARDINALITY_PREFIX);

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        // A dip departs from the rhythm, which therefore does not explain it.
        List<Block> blocks = Dips.with(
                unexplained(evidence, evidence.shapes().quiet(), earlier),
                unexplained(
                        evidence,
                        Dips.of(evidence),
                        earlier.stream()
                                .filter(other -> other.finding().kind() != Kind.PERIODIC)
                                .toList()));
        if (blocks.isEmpty() || isAllSweep(evidence)) {
            return List.of();
        }
        List<Block> byKey = blocks.stream()
                .sorted(Comparator.comparingInt(block -> block.keys().from()))
                .toList();
        List<Lull> lulls = Lull.byTime(evidence, byKey);
        List<Diagnosis> found = new ArrayList<>(takeShifts(lulls, Nights.of(evidence)));
        List<Block> left = byKey.stream()
                .filter(block -> lulls.stream().anyMatch(lull -> lull.blocks().contains(block)))
                .toList();
        boolean inOrder = Lull.comeInKeyOrder(left);
        if (lulls.size() > RangeWords.MOST_FINDINGS || (inOrder && lulls.size() >= FEWEST_IN_ORDER)) {
            List<Block> likeliestFirst = blocks.stream().filter(left::contains).toList();
            found.add(note(LullWords.ofMany(evidence, likeliestFirst, inOrder), likeliestFirst));
            return found;
        }
        while (!lulls.isEmpty()) {
            Lull lull = lulls.remove(0);
            Optional<Lull> opposite = lulls.stream()
                    .filter(other -> lull.handsOverTo(other) || other.handsOverTo(lull))
                    .findFirst();
            opposite.ifPresent(lulls::remove);
            found.add(opposite.map(
                            other -> lull.handsOverTo(other) ? move(lull, other, earlier) : move(other, lull, earlier))
                    .orElseGet(() -> alone(lull, earlier)));
        }
        return found;
    }

    /** One note for each set of lulls that share a cycle. Takes those out of the list. */
    private static List<Diagnosis> takeShifts(List<Lull> lulls, Nights nights) {
        Map<Long, List<Lull>> byCycle = new TreeMap<>();
        lulls.forEach(lull -> cycleOf(lull, nights)
                .ifPresent(cycle -> byCycle.computeIfAbsent(
                                byCycle.keySet().stream()
                                        .filter(other -> Math.abs(other - cycle) <= SAME_CYCLE * cycle)
                                        .findFirst()
                                        .orElse(cycle),
                                unused -> new ArrayList<>())
                        .add(lull)));
        byCycle.values().removeIf(alike -> alike.size() < 2);
        byCycle.values().forEach(lulls::removeAll);
        return byCycle.entrySet().stream()
                .map(alike -> note(
                        LullWords.ofShifts(
                                alike.getValue(),
                                Week.isAboutADay((double) alike.getKey()) ? Week.DAY : alike.getKey()),
                        alike.getValue().stream()
                                .flatMap(lull -> lull.blocks().stream())
                                .toList()))
                .toList();
    }

    private static OptionalLong cycleOf(Lull lull, Nights nights) {
        return nights.blocks().contains(lull.blocks().get(0)) ? OptionalLong.of(Week.DAY) : lull.cycle();
    }

    private static List<Block> unexplained(Evidence evidence, List<Block> blocks, List<Diagnosis> earlier) {
        return blocks.stream()
                .flatMap(block -> LoadTrend.withoutLowEnds(evidence, block, earlier).stream())
                .filter(block -> !isLeftBehind(evidence.index(), block))
                .flatMap(block -> withOutagesApart(evidence, block))
                .filter(block -> !areNightsBesideAJob(evidence, block, earlier))
                .filter(block -> isUnexplained(new Lull(evidence, List.of(block)), earlier))
                .toList();
    }

    /** Where a job makes the peaks, the note on the rhythm tells of the days and nights between them too. */
    private static boolean areNightsBesideAJob(Evidence evidence, Block block, List<Diagnosis> earlier) {
        return block.times().size() >= Lifetime.TIMES_OF_A_HABIT
                && RangeWords.isWholeTable(evidence, block.keys())
                && Periodic.isAmong(earlier)
                && evidence.rhythm().flatMap(Rhythm::betweenThePeaks).isPresent();
    }

    /** Whether its rows are each used once, and keys come in order of time right across an edge: a faint tail has only moved past. */
    private static boolean isLeftBehind(AccessIndex index, Block block) {
        KeyRange keys = block.keys();
        return KeySet.of(keys).records(index) < 2L * keys.size()
                && IntStream.of(keys.from(), keys.to())
                        .filter(edge -> edge >= KEYS_FOLLOWED && edge + KEYS_FOLLOWED <= index.keys())
                        .mapToObj(edge -> IntStream.range(edge - KEYS_FOLLOWED, edge + KEYS_FOLLOWED)
                                .mapToLong(rank -> index.time(index.firstRecord(rank)))
                                .toArray())
                        .anyMatch(times -> Math.abs(Sampling.netSteps(times)) == times.length - 1);
    }

    /** Keys that are dim each night may also have an outage, which is far darker and a block of its own. */
    private static Stream<Block> withOutagesApart(Evidence evidence, Block block) {
        if (block.times().size() < Lifetime.TIMES_OF_A_HABIT) {
            return Stream.of(block);
        }
        ToDoubleFunction<TimeRange> rate = time -> evidence.rate(Area.of(List.of(new Region(block.keys(), time))));
        double usual = Sampling.median(block.times().stream().mapToDouble(rate));
        return block.times().stream()
                .collect(Collectors.partitioningBy(time -> rate.applyAsDouble(time) < FAR_DARKER * usual
                        && usual * (double) time.length() / 1_000 >= Chance.SURPRISE_OF_A_SHAPE * evidence.batch()))
                .values()
                .stream()
                .filter(times -> !times.isEmpty())
                .map(times -> new Block(block.keys(), times, block.ratio()));
    }

    /** Where the news is the load that comes, the finding lights that, and not the dark before it. */
    private static Diagnosis alone(Lull lull, List<Diagnosis> earlier) {
        Prose summary = LullWords.of(lull, earlier);
        return LullWords.tellOfMoreLoad(lull)
                ? Diagnosis.of(new Finding(
                        Kind.TREND, Severity.NOTE, summary, lull.inUse().regions(), null, List.of()))
                : note(summary, lull.blocks());
    }

    private static Diagnosis move(Lull from, Lull to, List<Diagnosis> earlier) {
        return note(
                LullWords.ofMove(from, to, earlier),
                Stream.concat(from.blocks().stream(), to.blocks().stream()).toList());
    }

    private static Diagnosis note(Prose summary, List<Block> blocks) {
        return Diagnosis.of(
                new Finding(Kind.QUIET_RANGE, Severity.NOTE, summary, RangeWords.regions(blocks), null, List.of()));
    }

    /** Keys are dark around a tail, a storm or a sweep that is most of what they get, and its finding says when that is. */
    private static boolean isUnexplained(Lull lull, List<Diagnosis> earlier) {
        AccessIndex index = lull.evidence().index();
        Area inUse = lull.inUse();
        Area named = Area.of(earlier.stream()
                .filter(other -> isAboutTheLoadOf(lull, other.finding()))
                .filter(other -> !ON_MANY_TAILS.contains(other.finding().kind())
                        || isCutThrough(other, lull.evidence())
                        || Coverage.holdsMost(index, inUse, other.area()))
                .filter(other ->
                        other.isTail() || lull.isFromTheStart() || !Coverage.coversMost(other.area(), lull.quiet()))
                .flatMap(other -> other.area().regions().stream())
                .toList());
        // The search passes over the windows beside gaps, so where there are many, a block may hold load that it did
        // not see.
        return 2 * lull.partLeft() < 1 && !Coverage.holdsMost(index, named, inUse);
    }

    /**
     * The search keeps the keys behind one stem together. It cuts through a tail whose field the schema does not know to move, or
     * that goes from stem to stem, and takes the keys that the tail is not on for quiet.
     */
    private static boolean isCutThrough(Diagnosis tails, Evidence evidence) {
        RowType type = evidence.table().at(tails.finding().landmark().keys().from());
        return tails.isTail()
                && (type.schema().firstMoving().isEmpty()
                        || evidence.tailGroups().stream()
                                .anyMatch(group -> group.type().equals(type)
                                        && group.leader().drive() == Tail.Drive.SERIES));
    }

    /** What all keys do alike does not make some of them dark, and neither does latency, failure or size. A trend has had its low ends taken out. */
    private static boolean isAboutTheLoadOf(Lull lull, Finding finding) {
        Evidence evidence = lull.evidence();
        return switch (finding.kind()) {
            case SLOW_RANGE, FAILING_RANGE, LARGE_ROW, TREND -> false;
            // That keys were brighter than others is small news beside their stop.
            case HOT_RANGE -> finding.severity() != Severity.NOTE || !lull.isStopOfLastingLoad();
            case PERIODIC, BURST ->
                !RangeWords.isWholeTable(evidence, finding.extent().keys())
                        || RangeWords.isWholeTable(
                                evidence, lull.blocks().get(0).keys());
            default -> true;
        };
    }

    /** Where a sweep is most of the load most of the time, it leaves all other keys dark, on the rounds that were not traced too. */
    private static boolean isAllSweep(Evidence evidence) {
        List<Spot> spots = evidence.movement().sweeping();
        return 2 * Spot.slowedPeriods(spots).size() > evidence.movement().periodsLookedAt()
                && Spot.shareOf(spots) > 0.5
                && 2
                                * TimeRanges.length(evidence.replay().periods().stream()
                                        .filter(Period::isSlow)
                                        .map(Period::time)
                                        .toList())
                        > (double) evidence.index().bulk().time().length();
    }
}
