package dev.keyheat.advice;

import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;

/**
 * How well a key spreads a log's load.
 *
 * @param share its effective nodes as a part of all nodes; 0 if the log is too small to tell
 */
record Score(double share, long slowPeriods, long hotRows, long mergedKeys) {
    static final double GOAL = 0.8;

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
        return share >= GOAL && slowPeriods < 2 && hotRows == 0;
    }

    boolean improvesOn(Score before) {
        boolean curesSpells = 2 * (slowPeriods + hotRows) < before.slowPeriods + before.hotRows;
        return share > 0 && share >= (curesSpells ? 1 : 1.25) * before.share;
    }

    boolean isNoWorseThan(Score before) {
        return share >= 0.9 * before.share;
    }
}
