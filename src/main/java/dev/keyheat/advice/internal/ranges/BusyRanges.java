package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.Measurement;
import dev.keyheat.advice.internal.evidence.Week;
import dev.keyheat.advice.internal.fixes.Callers;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.queries.LongScans;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A line or a block of operations that holds no node back, since tablets can share it out. It is a warning if it is
 * heavy, and otherwise a note that says why it is harmless.
 */
public final class BusyRanges implements Detector {
    /** With less of the load while it lasts, a shape is a speck in the picture. */
    private static final double LEAST_SHARE = 0.005;

    /** Rows that are each used about once are new. A few together are one writer at work, or part of a tail or a hash tag. */
    private static final double ACCESSES_OF_A_NEW_ROW = 1.5;

    private static final double LEAST_SHARE_OF_NEW_ROWS = 0.05;

    /** A range is hammered if it has this part of the load while it lasts, and that part of the whole log's. */
    private static final double HEAVY_SHARE = 0.1;

    private static final double HEAVY_PART_OF_THE_LOG = 0.01;

    /** Most tables have a few rows that are always used more than the rest. They share one note, with any such range that has less than this. */
    private static final double POPULAR_SHARE = 0.02;

    /** So many like ranges that are always bright would get the same note again and again, and share that one. */
    private static final int RANGES_OF_ONE_NOTE = 3;

    /** A hot row that leaves this part of a range's load to the others does not change what is said of the range. */
    private static final double NEARLY_ALL = 0.9;

    /** So few rows are one line in the picture. */
    private static final int FEW_ROWS = 8;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        Nights nights = Nights.of(evidence);
        List<Block> blocks = evidence.shapes().busy().stream()
                .filter(block -> !nights.haveAsADay(block))
                .flatMap(block -> rowByRow(block, earlier))
                .filter(block -> isNotable(evidence, block, earlier)
                        && !Coverage.isNamed(evidence, block.area(), ableToExplain(evidence, block, earlier)))
                .sorted(Comparator.comparingDouble(
                        block -> -evidence.measure(block.area()).inside().accesses()))
                .toList();
        List<Diagnosis> found = new ArrayList<>();
        Map<Boolean, List<Block>> heavy = blocks.stream()
                .collect(Collectors.partitioningBy(
                        block -> isHammered(evidence, block, earlier) || RangeRemedies.lacksItsId(evidence, block)));
        RangeWords.findingsOf(evidence, heavy.getOrDefault(true, List.of()))
                .forEach(some -> found.add(warning(evidence, some, earlier)));
        notesOf(evidence, heavy.getOrDefault(false, List.of()))
                .forEach(some -> found.add(note(evidence, some, earlier)));
        return found;
    }

    /** A busy row next to a hot one shares its line, and would pass for named. */
    private static Stream<Block> rowByRow(Block block, List<Diagnosis> earlier) {
        boolean holdsAHotRow = block.keys().size() <= FEW_ROWS
                && earlier.stream()
                        .anyMatch(other -> other.finding().kind() == Kind.HOT_ROW
                                && !other.blamed()
                                        .within(KeySet.of(block.keys()))
                                        .isEmpty());
        return holdsAHotRow
                ? IntStream.range(block.keys().from(), block.keys().to())
                        .mapToObj(rank -> new Block(KeyRange.of(rank), block.times(), block.ratio()))
                : Stream.of(block);
    }

    /** The popular rows share a note. Where the blocks are too many for one each, all that are always bright join it, and the rest share another. */
    private static List<List<Block>> notesOf(Evidence evidence, List<Block> blocks) {
        boolean many = Recurrence.groups(evidence, blocks).size() > RangeWords.MOST_FINDINGS;
        List<Block> always =
                blocks.stream().filter(block -> isAlwaysBright(evidence, block)).toList();
        List<Block> popular = blocks.stream()
                .filter(block -> many
                        ? always.contains(block) || isMostlyBright(evidence, block)
                        : always.contains(block)
                                && (isSlight(evidence, block) || isOneOfSeveral(evidence, block, always)))
                .toList();
        return Stream.concat(
                        RangeWords.findingsOf(evidence, blocks).stream()
                                .map(some -> some.stream()
                                        .filter(block -> !popular.contains(block))
                                        .toList()),
                        Stream.of(popular))
                .filter(some -> !some.isEmpty())
                .toList();
    }

    /** A tail is blamed for all its keys, but does not explain a range of them that is used far more often than the rest. */
    private static List<Diagnosis> ableToExplain(Evidence evidence, Block block, List<Diagnosis> earlier) {
        double records = (double) evidence.measure(block.area()).inside().records();
        return earlier.stream()
                .filter(other -> !other.isTail() || !block.isHammeredAmong(other.blamed(), records, evidence.index()))
                .toList();
    }

    private static boolean isNotable(Evidence evidence, Block block, List<Diagnosis> earlier) {
        Measurement measured = evidence.measure(block.area());
        boolean newRows = measured.inside().records()
                < ACCESSES_OF_A_NEW_ROW * block.keys().size();
        boolean offshoot = newRows
                && earlier.stream()
                        .anyMatch(other -> other.blamed().contains(block.keys().from())
                                || 2
                                                * other.blamed()
                                                        .within(KeySet.of(block.keys()))
                                                        .size()
                                        > block.keys().size()
                                || other.finding().kind() == Kind.HOT_SLOT);
        return !offshoot
                && !isTheLineOfAHotRow(block, earlier)
                && !SweptBlocks.hold(evidence, block, earlier)
                && measured.share() >= (newRows ? LEAST_SHARE_OF_NEW_ROWS : LEAST_SHARE)
                && !RangeWords.isWholeTable(evidence, block.keys())
                && !OrdinaryKeys.holdAllOf(evidence, block)
                && !Staircase.hasAsAStep(evidence, block);
    }

    /** A row's line goes on for longer than the row outweighs a node's share. */
    private static boolean isTheLineOfAHotRow(Block block, List<Diagnosis> earlier) {
        return block.keys().size() == 1
                && block.times().size() == 1
                && earlier.stream()
                        .map(Diagnosis::finding)
                        .anyMatch(other ->
                                other.kind() == Kind.HOT_ROW && other.overlaps(new Region(block.keys(), block.time())));
    }

    private static boolean isAlwaysBright(Evidence evidence, Block block) {
        return isSteady(evidence, block) || Staircase.hasAllThroughAStep(evidence, block);
    }

    /** The dimmest of many popular ranges stand out only for most of the log, by chance. */
    private static boolean isMostlyBright(Evidence evidence, Block block) {
        return 2 * TimeRanges.length(block.times())
                > (double) evidence.index().bulk().time().length();
    }

    private static boolean isSlight(Evidence evidence, Block block) {
        return block.keys().size() == 1 || evidence.measure(block.area()).share() < POPULAR_SHARE;
    }

    /** Whether it is one of several ranges of a row type, or one of several whole row types. */
    private static boolean isOneOfSeveral(Evidence evidence, Block block, List<Block> all) {
        Function<Block, Optional<RowType>> partOf = one -> Optional.of(one.keys())
                .filter(keys -> !RangeWords.isARowType(evidence, keys))
                .map(keys -> evidence.table().at((keys.from() + keys.to()) >>> 1));
        return all.stream().map(partOf).filter(partOf.apply(block)::equals).count() >= RANGES_OF_ONE_NOTE;
    }

    private static boolean isSteady(Evidence evidence, Block block) {
        return block.times().size() == 1
                && block.steps().isEmpty()
                && Lifetime.of(evidence.index(), block.area()).isThroughout();
    }

    /** The part of a block's accesses that no finding on a hot row has. */
    private static double besideHotRows(Evidence evidence, Block block, List<Diagnosis> earlier) {
        KeySet rows = KeySet.union(earlier.stream()
                        .filter(other -> other.finding().kind() == Kind.HOT_ROW)
                        .map(Diagnosis::blamed)
                        .toList())
                .within(KeySet.of(block.keys()));
        return rows.isEmpty()
                ? 1
                : 1
                        - evidence.measure(Diagnosis.areaOf(rows, block.times()))
                                        .inside()
                                        .accesses()
                                / evidence.measure(block.area()).inside().accesses();
    }

    private static boolean isHammered(Evidence evidence, Block block, List<Diagnosis> earlier) {
        Measurement measured = evidence.measure(block.area());
        double own = besideHotRows(evidence, block, earlier);
        // A range that is always busy is just how the table is used, unless it is small and far busier than its row
        // type, on a store that keeps neighbours together.
        KeySet type = evidence.table().peersOf(block.keys());
        boolean bright = own < 1
                ? block.isHammeredAmong(
                        type.without(KeySet.of(block.keys())),
                        own * (double) measured.inside().records(),
                        evidence.index())
                : block.ratio() >= Block.HAMMERED;
        boolean narrow = bright
                && (block.keys().size() == 1
                        || (evidence.orderMatters() && 2L * block.keys().size() < type.size()));
        return own * measured.share() >= HEAVY_SHARE
                && measured.inside().accesses()
                        >= HEAVY_PART_OF_THE_LOG * (double) evidence.index().accesses()
                && !comesDaily(evidence, block)
                && !Nights.fitADay(evidence, block)
                && ((narrow && !OrdinaryKeys.areOfALargeEntity(evidence, block))
                        || !Lifetime.of(evidence.index(), block.area()).isThroughout());
    }

    /** Office hours and nightly jobs are how a table is used, and no incident. */
    private static boolean comesDaily(Evidence evidence, Block block) {
        List<TimeRange> times = block.times();
        return evidence.index().info().clock() == Clock.WALL
                && block.keys().size() > FEW_ROWS
                && times.size() >= Lifetime.TIMES_OF_A_HABIT
                && Week.isAboutADay(Sampling.median(IntStream.range(1, times.size())
                        .mapToDouble(at -> (double)
                                (times.get(at).start() - times.get(at - 1).start()))));
    }

    private static Diagnosis warning(Evidence evidence, List<Block> blocks, List<Diagnosis> earlier) {
        List<Region> regions = RangeWords.regions(blocks);
        boolean slowsOnce = evidence.movement().slowForTheKey().stream()
                .map(period ->
                        HotRange.region(evidence, period, evidence.movement().all()))
                .filter(pile -> earlier.stream()
                        .noneMatch(other -> other.finding().severity() == Severity.HOTSPOT
                                && other.finding().overlaps(pile)))
                .anyMatch(pile -> blocks.stream().anyMatch(block -> block.overlaps(pile)));
        Optional<LongScans> scans = LongScans.startingIn(evidence, RangeWords.regions(blocks));
        String effect = slowsOnce && RangeWords.kind(evidence, blocks) != Kind.HOT_ROW
                ? "It holds the cluster back at first, until splits share it out."
                : BusyWords.harm(evidence, blocks);
        Prose summary = BusyWords.describe(evidence, blocks)
                .then("{}", scans.map(LongScans::describe).orElse(Prose.of("{}", effect)));
        return new Diagnosis(
                new Finding(RangeWords.kind(evidence, blocks), Severity.WARNING, summary, regions, null, List.of()),
                RangeWords.keys(blocks),
                search -> {
                    List<Fix> fixes = Stream.of(
                                    Backlog.behind(evidence, blocks).map(Backlog::fix),
                                    Callers.backOff(evidence, Area.of(regions)),
                                    RangeRemedies.warmUp(evidence, blocks),
                                    RangeRemedies.cache(evidence, blocks),
                                    RangeRemedies.caller(evidence, blocks),
                                    RangeRemedies.batch(evidence, blocks))
                            .flatMap(Optional::stream)
                            .collect(Collectors.toCollection(ArrayList::new));
                    scans.ifPresent(own -> fixes.addAll(own.fixes()));
                    if (fixes.isEmpty() && !RangeRemedies.lacksItsId(evidence, blocks.get(0))) {
                        fixes.add(
                                Candidate.inWords(
                                        "Size the cluster for it",
                                        "No cache would absorb most of it, and the log shows no unusual caller. The key is not at fault. If it can be"
                                                + " foreseen, add nodes first and raise its rate step by step, so that the splits keep up."));
                    }
                    return RangeRemedies.withARealId(evidence, blocks, fixes);
                });
    }

    private static Diagnosis note(Evidence evidence, List<Block> blocks, List<Diagnosis> earlier) {
        Block first = blocks.get(0);
        boolean ordinary = blocks.size() == 1 && first.keys().size() > 1 && isSteady(evidence, first);
        double own = blocks.size() == 1 ? besideHotRows(evidence, first, earlier) : 1;
        Prose harmless = Prose.of(
                "{}{} {}",
                own < NEARLY_ALL && first.keys().size() > FEW_ROWS
                        ? "Without their hot row they take "
                                + Figures.percent(
                                        own * evidence.measure(first.area()).share()) + ". "
                        : "",
                BusyWords.harm(evidence, blocks),
                ordinary
                        ? "These rows are simply used more often than most, and colour is relative."
                        : "Colour is relative, so it only outshines its neighbours.");
        Prose summary = BusyWords.describe(evidence, blocks)
                .then(
                        "{}",
                        LongScans.startingIn(evidence, RangeWords.regions(blocks))
                                .map(LongScans::describe)
                                .orElse(harmless));
        return Diagnosis.of(new Finding(
                RangeWords.kind(evidence, blocks),
                Severity.NOTE,
                summary,
                RangeWords.regions(blocks),
                null,
                List.of()));
    }
}
