package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.Clock;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Week;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.internal.KeyRanges;
import dev.keyheat.schema.internal.model.KeySet;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * The nights of ranges that serve different time zones. They go by their length and their soft edges, so a log of one day shows
 * them, though it shows no cycle.
 *
 * @param blocks none, or several
 */
public record Nights(List<Block> blocks) {
    /** No night is shorter than this, and no day shorter than what it leaves of 24 hours. */
    private static final long SHORTEST = Duration.ofHours(6).toMillis();

    private static final long LONGEST = Week.DAY - SHORTEST;

    /** A rush in one region is over sooner than the bright middle of its day. */
    private static final long SHORTEST_PEAK = Duration.ofHours(2).toMillis();

    /** A region is a good part of the table. */
    private static final double LEAST_OF_THE_KEYS = 0.1;

    /** In the hour beside a night, the load is under this part of the day's. After an outage or a move, it is whole at once. */
    private static final double AT_DAWN = 0.85;

    /** In the hour beside the middle of a day, the load still has this part of it. Beside a rush, it has far less. */
    private static final double BESIDE_A_PEAK = 0.6;

    private static final long DAWN = Duration.ofHours(1).toMillis();

    /** Ranges that share this part of their nights are in one zone. */
    private static final double SAME_NIGHT = 0.8;

    public static Nights of(Evidence evidence) {
        AccessIndex index = evidence.index();
        List<Block> nights = evidence.shapes().quiet().stream()
                .filter(block -> isOfARegion(index, block)
                        && longest(block) >= SHORTEST
                        && longest(block) <= LONGEST
                        && hasSoftEdges(evidence, block))
                .toList();
        // Load that moves by degrees has soft edges too, but never comes back.
        boolean returns =
                nights.stream().anyMatch(night -> edges(evidence, night).size() > 1);
        boolean apart = nights.stream()
                .anyMatch(night -> TimeRanges.length(
                                TimeRanges.shared(night.times(), nights.get(0).times()))
                        < SAME_NIGHT * TimeRanges.length(night.times()));
        return new Nights(returns && apart ? nights : List.of());
    }

    /** Whether a bright block is just the day of one of these ranges. */
    boolean haveAsADay(Block bright) {
        return longest(bright) >= SHORTEST_PEAK
                && blocks.stream()
                        .anyMatch(night -> night.keys().overlaps(bright.keys())
                                && 2
                                                * KeyRanges.shared(night.keys(), bright.keys())
                                                        .size()
                                        > night.keys().span(bright.keys()).size());
    }

    /** Whether a bright block looks like the middle of a region's day, though its night was not found: wide, long, and with no jump. */
    static boolean fitADay(Evidence evidence, Block bright) {
        List<TimeRange> edges = edges(evidence, bright);
        return isOfARegion(evidence.index(), bright)
                && evidence.index().bulk().time().length() >= LONGEST
                && longest(bright) >= SHORTEST_PEAK
                && longest(bright) <= LONGEST
                && !edges.isEmpty()
                && edges.stream()
                        .allMatch(edge -> evidence.rate(Diagnosis.areaOf(KeySet.of(bright.keys()), List.of(edge)))
                                >= BESIDE_A_PEAK * evidence.rate(bright.area()));
    }

    private static boolean isOfARegion(AccessIndex index, Block block) {
        return index.info().clock() == Clock.WALL && block.keys().size() >= LEAST_OF_THE_KEYS * index.keys();
    }

    private static long longest(Block block) {
        return block.times().stream().mapToLong(TimeRange::length).max().orElseThrow();
    }

    private static boolean hasSoftEdges(Evidence evidence, Block night) {
        KeySet keys = KeySet.of(night.keys());
        List<TimeRange> edges = edges(evidence, night);
        List<TimeRange> days =
                TimeRanges.between(night.times(), evidence.index().bulk().time());
        return !edges.isEmpty()
                && evidence.rate(Diagnosis.areaOf(keys, edges)) < AT_DAWN * evidence.rate(Diagnosis.areaOf(keys, days));
    }

    /** The hours before and after each of a block's times, as far as the log has them. */
    private static List<TimeRange> edges(Evidence evidence, Block block) {
        return block.times().stream()
                .flatMap(time -> Stream.of(
                        new TimeRange(time.start() - DAWN, time.start()), new TimeRange(time.end(), time.end() + DAWN)))
                .filter(evidence.index().bulk().time()::covers)
                .toList();
    }
}
