package dev.keyheat.advice.internal.fixes;

import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;

/**
 * How well a key spreads a log's load.
 *
 * @param share its effective nodes as a part of all nodes; 0 if the log is too small to tell
 */
record Score(double share, long slowPeriods, long hotRows, long mergedKeys) {
    /** Chance alone keeps a perfect key a little under all the nodes, so this part of them counts as a cure. */
    static final double GOAL = 0.8;

    /** A key change is a migration, and must win at least this much. */
    static final double WORTH_A_MIGRATION = 1.25;

    /** Two replays of the same traffic under like keys differ by less than this. */
    static final double ABOUT_AS_GOOD = 0.9;

    static Score of(Replay replay, long mergedKeys) {
        return new Score(
                replay.effectiveNodes().orElse(0) / replay.nodes(),
                replay.periods().stream().filter(Period::isSlow).count(),
                replay.hotRows().size(),
                mergedKeys);
    }

    static Score of(Trial trial) {
        return of(trial.replay(), trial.mergedKeys());
    }

    /** A good mean is not enough: a hotspot may last for only a small part of the log. */
    boolean reachesGoal() {
        return share >= GOAL && !isHotspot();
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
