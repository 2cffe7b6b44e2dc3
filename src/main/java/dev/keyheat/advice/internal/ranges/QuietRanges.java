package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.fixes.Callers;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.movement.Spot;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A dark block: keys that are in use, but get little or nothing for a part of the log. It is always a note. */
public final class QuietRanges implements Detector {
    /** Two edges that lie within this part of the log are one moment in the picture. */
    private static final double SAME_MOMENT = 0.02;

    /** A reader takes in a few findings of one kind. With more, the ranges are said to take turns. */
    private static final int MOST_FINDINGS = 4;

    /** Two ranges are always in some order. */
    private static final int FEWEST_IN_ORDER = 3;

    /** Of neighbouring blocks, the part in order less the part out of it. */
    private static final double IN_ORDER = 0.7;

    /** What comes so many times, with the longest cycle no more than that many times the shortest, has a rhythm. */
    private static final int TIMES_OF_A_RHYTHM = 3;

    private static final double EVEN = 1.25;

    /** A load that moves over some time arrives at between this part of its rate and the inverse. */
    private static final double SAME_RATE = 0.8;

    private static final Comparator<Block> BY_KEY =
            Comparator.comparingInt(block -> block.keys().from());

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        List<Block> blocks = evidence.shapes().quiet().stream()
                .filter(block -> isLowOnAverage(evidence, block) && !isNamed(evidence, block, earlier))
                .toList();
        List<List<Block>> groups = byTime(evidence, blocks);
        if (groups.size() > MOST_FINDINGS || (groups.size() >= FEWEST_IN_ORDER && comeInKeyOrder(blocks))) {
            return List.of(note(inTurn(evidence, blocks), blocks));
        }
        List<Diagnosis> found = new ArrayList<>();
        while (!groups.isEmpty()) {
            List<Block> group = groups.remove(0);
            Optional<List<Block>> opposite = groups.stream()
                    .filter(other -> handsOver(evidence, group, other) || handsOver(evidence, other, group))
                    .findFirst();
            opposite.ifPresent(groups::remove);
            found.add(opposite.map(other -> handsOver(evidence, group, other)
                            ? moved(evidence, group, other)
                            : moved(evidence, other, group))
                    .orElseGet(() -> note(describe(evidence, group, earlier), group)));
        }
        return found;
    }

    private static Diagnosis note(Prose summary, List<Block> blocks) {
        return Diagnosis.of(
                new Finding(Kind.QUIET_RANGE, Severity.NOTE, summary, RangeWords.regions(blocks), null, List.of()));
    }

    /** The search passes over the windows beside gaps, so in a log with many, a block may span much load that it did not see. */
    private static boolean isLowOnAverage(Evidence evidence, Block block) {
        return 2 * rate(evidence, block.area()) < rate(evidence, inUse(evidence, List.of(block)));
    }

    /** Keys are dark around a tail, a storm or a sweep that is most of what they get, and its finding says when that is. */
    private static boolean isNamed(Evidence evidence, Block block, List<Diagnosis> earlier) {
        Area inUse = inUse(evidence, List.of(block));
        // A finding on many tails that run side by side does not say that one of them stops.
        Predicate<Diagnosis> lumpsItIn = other -> Set.of(Kind.CEILING, Kind.LOW_CARDINALITY_PREFIX)
                        .contains(other.finding().kind())
                && !Coverage.holdsMost(evidence.index(), inUse, other.area());
        Area named = Area.of(earlier.stream()
                .filter(other ->
                        !lumpsItIn.test(other) && (other.isTail() || !Coverage.coversMost(other.area(), block.area())))
                .flatMap(other -> other.area().regions().stream())
                .toList());
        return Coverage.holdsMost(evidence.index(), named, inUse) || isAllSweep(evidence);
    }

    /** Where a sweep is most of the load most of the time, it leaves all other keys dark, on the rounds that were not traced too. */
    private static boolean isAllSweep(Evidence evidence) {
        List<Spot> spots = evidence.movement().sweeping();
        return !spots.isEmpty()
                && Spot.shareOf(spots) > 0.5
                && 2 * Spot.slowedPeriods(spots).size() > evidence.movement().periodsLookedAt();
    }

    /** The same keys at all other times. */
    private static Area inUse(Evidence evidence, List<Block> blocks) {
        TimeRange log = evidence.index().bulk().time();
        List<Region> regions = new ArrayList<>();
        for (Block block : blocks) {
            long from = log.start();
            for (TimeRange quiet : block.times()) {
                regions.add(new Region(block.keys(), new TimeRange(from, quiet.start())));
                from = quiet.end();
            }
            regions.add(new Region(block.keys(), new TimeRange(from, log.end())));
        }
        return Area.of(
                regions.stream().filter(region -> region.time().length() > 0).toList());
    }

    /** Ranges that are quiet at the same times have one cause. They are listed in key order. */
    private static List<List<Block>> byTime(Evidence evidence, List<Block> blocks) {
        List<List<Block>> groups = new ArrayList<>();
        for (Block block : blocks.stream().sorted(BY_KEY).toList()) {
            groups.stream()
                    .filter(group -> areTogether(evidence, group.get(0).times(), block.times()))
                    .findFirst()
                    .ifPresentOrElse(group -> group.add(block), () -> groups.add(new ArrayList<>(List.of(block))));
        }
        return groups;
    }

    private static boolean areTogether(Evidence evidence, List<TimeRange> some, List<TimeRange> others) {
        double slack = SAME_MOMENT * (double) evidence.index().bulk().time().length();
        return some.size() == others.size()
                && IntStream.range(0, some.size())
                        .allMatch(at -> Math.abs(some.get(at).start()
                                                - others.get(at).start())
                                        <= slack
                                && Math.abs(some.get(at).end() - others.get(at).end()) <= slack);
    }

    /** Whether the second keys are in use just while the first are quiet, or else take over the same load by degrees. */
    private static boolean handsOver(Evidence evidence, List<Block> first, List<Block> second) {
        TimeRange log = evidence.index().bulk().time();
        List<TimeRange> quiet = first.get(0).times();
        List<TimeRange> taken = inUse(evidence, second.subList(0, 1)).times();
        if (quiet.size() > 1 || taken.size() > 1 || quiet.get(0).start() == log.start()) {
            return false;
        }
        double rates = rate(evidence, inUse(evidence, first)) / rate(evidence, inUse(evidence, second));
        return areTogether(evidence, quiet, taken)
                || (quiet.get(0).end() == log.end()
                        && taken.get(0).covers(quiet.get(0))
                        && Math.min(rates, 1 / rates) >= SAME_RATE);
    }

    private static Diagnosis moved(Evidence evidence, List<Block> from, List<Block> to) {
        Block left = from.get(0);
        List<TimeRange> taken = inUse(evidence, to.subList(0, 1)).times();
        Prose summary = Prose.of(
                "Load leaves {} and comes to {} {}, as in a migration or a failover. That is no fault of the key.",
                RangeWords.rows(evidence, from),
                RangeWords.rows(evidence, to),
                areTogether(evidence, left.times(), taken)
                        ? when(evidence, left)
                        : Prose.of(
                                "by degrees, {}",
                                span(
                                        evidence,
                                        new TimeRange(
                                                taken.get(0).start(),
                                                left.time().start()))));
        return note(summary, Stream.concat(from.stream(), to.stream()).toList());
    }

    private static Prose inTurn(Evidence evidence, List<Block> blocks) {
        Block first = blocks.get(0);
        long start = evidence.index().bulk().time().start();
        String pattern = !comeInKeyOrder(blocks)
                ? "Many ranges are each quiet for a part of the log."
                : blocks.stream().allMatch(block -> block.time().start() == start)
                        ? "Keys come into use in key order, as when new tenants get the next id, and are dark until then."
                        : "One range after another goes quiet, in key order, as in a rolling restart.";
        return Prose.of(
                "{} There is little or no load on {} {}, for example. That comes from the clients, and not from the key.",
                pattern,
                RangeWords.rows(evidence, first.keys()),
                when(evidence, first));
    }

    /** Whether each is quiet once, and nearly all later than the one above, or nearly all earlier. */
    private static boolean comeInKeyOrder(List<Block> blocks) {
        long[] middles = blocks.stream()
                .sorted(BY_KEY)
                .mapToLong(block -> block.time().start() + block.time().length() / 2)
                .toArray();
        int net = IntStream.range(1, middles.length)
                .map(at -> Long.signum(middles[at] - middles[at - 1]))
                .sum();
        return blocks.stream().allMatch(block -> block.times().size() == 1)
                && Math.abs(net) >= IN_ORDER * (middles.length - 1);
    }

    private static Prose describe(Evidence evidence, List<Block> blocks, List<Diagnosis> earlier) {
        Block first = blocks.get(0);
        Area quiet = Area.of(RangeWords.regions(blocks));
        Area inUse = inUse(evidence, blocks);
        Prose summary = evidence.measure(quiet).inside().records() == 0
                ? Prose.of(
                        "There is no load on {} {}, against {} at other times.",
                        RangeWords.rows(evidence, blocks),
                        when(evidence, first),
                        load(evidence, inUse))
                : Prose.of(
                        "{} is low {}: {} of the {} at other times.",
                        RangeWords.isWholeTable(evidence, first.keys())
                                ? "The whole load"
                                : Prose.of("The load on {}", RangeWords.rows(evidence, blocks)),
                        when(evidence, first),
                        Figures.percent(rate(evidence, quiet) / rate(evidence, inUse)),
                        load(evidence, inUse));
        return summary.then("{}{}", caller(evidence, quiet, inUse), meaning(evidence, first, earlier));
    }

    /** A rate, or a part of the whole load where line order is the clock. */
    private static String load(Evidence evidence, Area area) {
        return evidence.index().info().clock().hasRates()
                ? Figures.rate(rate(evidence, area))
                : Figures.percent(evidence.measure(area).share()) + " of all accesses";
    }

    private static double rate(Evidence evidence, Area area) {
        return evidence.measure(area).inside().accesses()
                / area.times().stream()
                        .mapToDouble(time -> time.length() / 1_000.0)
                        .sum();
    }

    /** A sentence, with a space after it, on the caller that is missing; nothing if no column says. */
    private static Prose caller(Evidence evidence, Area quiet, Area inUse) {
        return Callers.behind(evidence, inUse)
                .filter(one -> evidence.standsOut(quiet).stream()
                        .noneMatch(still -> still.condition().equals(one.condition())))
                .map(one -> Prose.of("Most of those have {} {}. ", Printable.line(one.column()), one.value()))
                .orElse(Prose.of(""));
    }

    private static String meaning(Evidence evidence, Block block, List<Diagnosis> earlier) {
        if (block.times().size() >= TIMES_OF_A_RHYTHM
                || block.time().start() == evidence.index().bulk().time().start()) {
            return "That comes from the clients, and not from the key.";
        }
        return earlier.stream()
                .map(Diagnosis::finding)
                .filter(other -> other.severity() != Severity.NOTE
                        && block.coincidesInTime(other.extent().time())
                        && !Lifetime.of(evidence.index(), Area.of(other.regions()))
                                .isThroughout())
                .findFirst()
                .map(other -> "The finding \"" + other.title()
                        + "\" covers the same time, and may be what holds these requests back.")
                .orElse(
                        "That is no fault of the key. Unless it was planned, look at the clients and their way to the table.");
    }

    private static Prose when(Evidence evidence, Block block) {
        TimeRange log = evidence.index().bulk().time();
        List<TimeRange> times = block.times();
        List<TimeRange> inUse = inUse(evidence, List.of(block)).times();
        TimeRange first = times.get(0);
        if (times.size() == 1) {
            return first.start() == log.start()
                    ? Prose.of("until {}", evidence.moment(first.end()))
                    : first.end() == log.end()
                            ? Prose.of("from {} on", evidence.moment(first.start()))
                            : span(evidence, first);
        } else if (inUse.size() == 1) {
            return Prose.of("except {}", span(evidence, inUse.get(0)));
        }
        TimeRange longest = Collections.max(times, Comparator.comparingLong(TimeRange::length));
        return Prose.of(
                "{}{}, longest {}",
                times.size() == 2 ? "twice" : times.size() + " times",
                rhythm(evidence, inUse),
                span(evidence, longest));
    }

    /** How far apart some times come, with a comma in front, if they do so evenly. The log's own ends may cut the outer ones short. */
    private static String rhythm(Evidence evidence, List<TimeRange> times) {
        LongSummaryStatistics cycles = IntStream.range(1, times.size() - 1)
                .mapToLong(at -> times.get(at + 1).start() - times.get(at).start())
                .summaryStatistics();
        return cycles.getCount() + 1 >= TIMES_OF_A_RHYTHM && cycles.getMax() <= EVEN * cycles.getMin()
                ? ", about " + evidence.length(Math.round(cycles.getAverage())) + " apart"
                : "";
    }

    private static Prose span(Evidence evidence, TimeRange time) {
        return Prose.of("from {} to {}", evidence.moment(time.start()), evidence.moment(time.end()));
    }
}
