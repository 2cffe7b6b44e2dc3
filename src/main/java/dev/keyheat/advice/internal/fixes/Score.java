package dev.keyheat.advice.internal.fixes;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.cluster.Replay;

/**
 * How well a key spreads a log's load.
 *
 * @param share its effective nodes as a part of all nodes; 0 if the log is too small to tell
 * @param allowance the part of that which batches leave to any key, by chance; 1 where there are none
 * @param slowPeriods those that are slow beyond that
 */
public record Score(double share, double allowance, long slowPeriods, long hotRows, long mergedKeys) {
    /** Chance alone keeps a perfect key a little under all the nodes, so this part of them counts as a cure. */
    public static final double GOAL = 0.8;

    /** A key change is a migration, and must win at least this much. */
    static final double WORTH_A_MIGRATION = 1.25;

    /** Two replays of the same traffic under like keys differ by less than this. */
    static final double ABOUT_AS_GOOD = 0.9;

    /** Of ten nodes, the busiest is this part of the textbook bound over the mean: 115 requests of 1,000, and 6 of 33. */
    private static final double PART_OF_THE_BOUND = 0.7;

    /** @param batch how many accesses come to one place at once, as a rule */
    static Score of(Replay replay, long mergedKeys, double batch) {
        double perTick = Sampling.median(replay.periods().stream()
                .mapToDouble(period -> (double) period.load() / period.ticks().size()));
        double allowance =
                perTick == 0 ? 1 : byChance(perTick / batch, replay.nodes()) / byChance(perTick, replay.nodes());
        return new Score(
                replay.effectiveNodes().orElse(0) / replay.nodes(),
                allowance,
                replay.periods().stream()
                        .filter(period -> period.effectiveNodes() < allowance * Replay.slowBelow(replay.nodes()))
                        .count(),
                replay.hotRows().size(),
                mergedKeys);
    }

    static Score of(Trial trial, double batch) {
        return of(trial.replay(), trial.mergedKeys(), batch);
    }

    /** The part of the nodes that work where so many events fall on them at random in each tick. */
    private static double byChance(double events, int nodes) {
        return 1 / (1 + PART_OF_THE_BOUND * Math.sqrt(2 * nodes * Math.log(nodes) / events));
    }

    /** The share that it would have under so much traffic that batches even out. */
    double fairShare() {
        return share / allowance;
    }

    /** Whether it is about as good as the goal, or better. */
    boolean cures() {
        return fairShare() >= ABOUT_AS_GOOD * GOAL;
    }

    /** A good mean is not enough: a hotspot may last for only a small part of the log. */
    boolean reachesGoal() {
        return fairShare() >= GOAL && !isHotspot();
    }

    boolean isHotspot() {
        return slowPeriods >= Evidence.SLOW_PERIODS_OF_A_HOTSPOT || hotRows > 0;
    }

    /** A short hotspot hardly moves the mean, so ending most of the slow periods is a gain too. */
    boolean improvesOn(Score before) {
        boolean endsSlowPeriods = 2 * (slowPeriods + hotRows) < before.slowPeriods + before.hotRows
                && 2 * slowPeriods <= before.slowPeriods;
        return share > 0 && share >= (endsSlowPeriods ? 1 : WORTH_A_MIGRATION) * before.share;
    }

    boolean isNoWorseThan(Score before) {
        return share >= ABOUT_AS_GOOD * before.share;
    }
}
