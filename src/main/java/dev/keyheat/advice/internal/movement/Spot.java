package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.Operation;
import dev.keyheat.access.TimeRange;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The keys of one row type in a tablet that took several times its share of one tick.
 *
 * @param tick its place among the replay's ticks
 * @param tablet its place among the period's tablets
 * @param share its part of the tick's load
 * @param slows whether it is a reason why a slow period is slow
 * @param earlier the time before which an access is no part of the load that led up to it
 * @param hits a sample of its records, in key order
 * @param spread where their load lies, which every search asks again and again
 */
public record Spot(
        Period period,
        int tick,
        TimeRange time,
        int tablet,
        double share,
        boolean slows,
        long earlier,
        List<Hit> hits,
        Spread spread) {

    /** How many times its usual part of the load a key range must take for something to be passing through. */
    private static final double UNUSUAL = 2.5;

    /** A spot slows its period if it has nearly the load that would do so alone, or is among the tick's heaviest and they together have. A period may be slow for what happens in another of its ticks. */
    private static final double NEARLY_ENOUGH_ALONE = 0.9;

    private static final double AMONG_THE_HEAVIEST = 0.6;

    /** With a smaller part of a spot's hits, the accesses to rows are the stray traffic of the scans' tablet. */
    private static final double ROWS_BESIDE_SCANS = 0.25;

    /** One record of a spot, with the work that it brings to its tick. */
    public record Hit(int rank, int record, double load) {}

    /** Where in the keys the load of some hits lies. */
    record Spread(int centre, KeyRange core, KeyRange keys) {
        static Spread of(List<Hit> hits) {
            double load = hits.stream().mapToDouble(Hit::load).sum();
            return new Spread(
                    rankAfter(0.5 * load, hits),
                    new KeyRange(rankAfter(0.25 * load, hits), rankAfter(0.75 * load, hits) + 1),
                    new KeyRange(rankAfter(0.1 * load, hits), rankAfter(0.9 * load, hits) + 1));
        }

        private static int rankAfter(double load, List<Hit> hits) {
            double left = load;
            for (Hit hit : hits) {
                left -= hit.load;
                if (left < 0) {
                    return hit.rank;
                }
            }
            return hits.get(hits.size() - 1).rank;
        }
    }

    /** The same, with whether it {@link #slows} worked out beside some spots of its tick, itself among them. */
    Spot judgedAmong(List<Spot> together, int nodes) {
        double least = AMONG_THE_HEAVIEST
                * together.stream().mapToDouble(Spot::share).max().orElse(0);
        double blamed = share < least
                ? share
                : together.stream()
                        .mapToDouble(Spot::share)
                        .filter(other -> other >= least)
                        .sum();
        return new Spot(
                period,
                tick,
                time,
                tablet,
                share,
                period.isSlow() && blamed * Replay.slowBelow(nodes) > NEARLY_ENOUGH_ALONE,
                earlier,
                hits,
                spread);
    }

    /** The same with only the hits on rows, if it has scans and enough others. A scan of the latest rows always starts at one key. */
    Optional<Spot> withoutScans(AccessIndex index) {
        List<Hit> rows = hits.stream()
                .filter(hit -> index.operation(hit.record) != Operation.SCAN)
                .toList();
        return rows.size() < hits.size() && rows.size() >= ROWS_BESIDE_SCANS * hits.size()
                ? Optional.of(new Spot(period, tick, time, tablet, share, slows, earlier, rows, Spread.of(rows)))
                : Optional.empty();
    }

    /** The key in the middle of its load. */
    public int centre() {
        return spread.centre;
    }

    /** The keys of the middle half of its load, which leaves out the tablet's stray traffic. */
    KeyRange core() {
        return spread.core;
    }

    /** When the middle half of its hits come. Two spots of one tick may follow one another. */
    TimeRange coreTime(AccessIndex index) {
        long[] times =
                hits.stream().mapToLong(hit -> index.time(hit.record)).sorted().toArray();
        return new TimeRange(times[times.length / 4], times[times.length * 3 / 4] + 1);
    }

    /** The keys of nearly all its load. */
    public KeyRange keys() {
        return spread.keys;
    }

    public Region region() {
        return new Region(keys(), time);
    }

    /** Whether its keys have far more of the load than they have of the whole log. */
    public boolean isUnusual(AccessIndex index) {
        return share * index.records() >= UNUSUAL * new KeyHistory(index).records(keys());
    }

    /** The slow periods that some spots are a reason for. */
    public static List<Period> slowedPeriods(List<Spot> spots) {
        return spots.stream().filter(Spot::slows).map(Spot::period).distinct().toList();
    }

    /** The part of the load that some spots take together while they last, or while they do harm if they ever do. */
    public static double shareOf(List<Spot> spots) {
        Set<Integer> ticks = spots.stream().filter(Spot::slows).map(Spot::tick).collect(Collectors.toSet());
        List<Spot> counted = spots.stream()
                .filter(spot -> ticks.isEmpty() || ticks.contains(spot.tick))
                .toList();
        return counted.stream().mapToDouble(Spot::share).sum()
                / counted.stream().mapToInt(Spot::tick).distinct().count();
    }
}
