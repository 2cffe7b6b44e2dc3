package dev.keyheat.advice.internal.fixes;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Finds the fewest buckets that reach the goal. More is not always better, so it steps up and does not bisect. */
public final class SaltSearch {
    public static final int FEWEST_BUCKETS = 2;
    /** The answer is most often just over the least count that could do, so the first steps are small. */
    private static final int SMALL_STEPS = 4;

    /** A small step adds one part in this many, and a large one, one in that many. */
    private static final int SMALL_STEP_PARTS = 20;

    private static final int LARGE_STEP_PARTS = 3;

    /** Shares are measured on a sample, so those within this of each other count as equal. */
    private static final double NEARLY = 0.95;

    private static final int MOST_STEPS = 9;
    private static final int MOST_FULL_STEPS = 3;
    private static final int MOST_BUCKETS = 10_000;

    private final List<Integer> steps = new ArrayList<>();

    /** The share is that of the heaviest pile, which no fewer buckets than the first step could bring low enough. */
    SaltSearch(double heaviestShare, int nodes) {
        int buckets = (int) Math.max(FEWEST_BUCKETS, Math.ceil(Score.GOAL * nodes * heaviestShare * NEARLY));
        while (steps.size() < MOST_STEPS && buckets <= MOST_BUCKETS) {
            steps.add(buckets);
            buckets += Math.max(1, buckets / (steps.size() < SMALL_STEPS ? SMALL_STEP_PARTS : LARGE_STEP_PARTS));
        }
    }

    /** If none reaches the goal, the fewest that come close to the best. */
    int fewest(IntFunction<Score> scores) {
        for (int at = 0; at < steps.size(); at++) {
            if (scores.apply(steps.get(at)).reachesGoal()) {
                return at == 0 ? steps.get(at) : refine(at, scores);
            }
        }
        double best = steps.stream()
                .mapToDouble(buckets -> scores.apply(buckets).share())
                .max()
                .orElseThrow();
        return steps.stream()
                .filter(buckets -> scores.apply(buckets).share() >= NEARLY * best)
                .findFirst()
                .orElseThrow();
    }

    /** Tries the counts that the step to a good one leapt over, and makes the first that will do a step too. */
    private int refine(int at, IntFunction<Score> scores) {
        int good = steps.get(at);
        int stride = Math.max(1, (good - steps.get(at - 1)) / MOST_STEPS);
        for (int buckets = steps.get(at - 1) + stride; buckets < good; buckets += stride) {
            if (scores.apply(buckets).reachesGoal()) {
                steps.add(at, buckets);
                return buckets;
            }
        }
        return good;
    }

    /** Corrects a sample's choice by a few steps on the whole log, whose ticks hold more or less of chance. */
    int confirm(int chosen, IntFunction<Score> scores, Score before) {
        int at = steps.indexOf(chosen);
        if (scores.apply(chosen).reachesGoal()) {
            int lowest = Math.max(0, at - MOST_FULL_STEPS);
            while (at > lowest && scores.apply(steps.get(at - 1)).reachesGoal()) {
                at--;
            }
            return steps.get(at);
        } else if (!scores.apply(chosen).improvesOn(before)) {
            return chosen;
        }
        return steps.subList(at + 1, Math.min(steps.size(), at + 1 + MOST_FULL_STEPS)).stream()
                .filter(buckets -> scores.apply(buckets).reachesGoal())
                .findFirst()
                .orElse(chosen);
    }
}
