package dev.keyheat.advice.internal.movement;

import dev.keyheat.index.AccessIndex;
import java.util.ArrayList;
import java.util.List;

/** Spots on keys in use, parted into those that walk through the keys and the rest. */
record Sweeps(List<Spot> sweeping, List<Spot> unexplained) {
    /** Some client is always paging through something. A sweep with less of the load must keep one course for long. */
    private static final double FAINT = 0.15;

    private static final int LEAST_FAINT_SPOTS = 8;

    /** If so many stretches walk, and this part of all, the rest are taken to be the same walk. */
    private static final int LEAST_FOR_ALL = 2;

    private static final double PART_FOR_ALL = 0.75;

    /** If so many walk, and this part of all, those at least are a sweep and not chance. */
    private static final int LEAST_FOR_SOME = 3;

    private static final double PART_FOR_SOME = 0.2;

    /** Load that goes one way through so many slow periods is a sweep, even if its stretches do not adjoin. */
    private static final int PERIODS_OF_A_LONG_WALK = 5;

    static Sweeps among(AccessIndex index, List<Spot> all, boolean showsDiagonals) {
        List<Spot> sweeping = new ArrayList<>();
        List<Spot> unexplained = new ArrayList<>();
        // After a burst, tablets are cut too wide elsewhere, and are crowded by no more than their usual load.
        List<Spot> spots = new ArrayList<>();
        for (Spot spot : all) {
            (spot.isUnusual(index) ? spots : unexplained).add(spot);
        }
        List<Walk.Stretch> stretches = Walk.stretches(spots);
        List<Walk.Stretch> walking = stretches.stream()
                .filter(stretch -> Walk.walks(index, stretch, stretches))
                .toList();
        List<Spot> slowing = spots.stream().filter(Spot::slows).toList();
        // Among scattered piles some adjoin by chance, and then the picture has no diagonal.
        boolean allWalk = (walking.size() >= Math.max(LEAST_FOR_ALL, PART_FOR_ALL * stretches.size())
                        && (showsDiagonals || Walk.plainDirection(index, spots) != 0))
                || (Spot.slowedPeriods(slowing).size() >= PERIODS_OF_A_LONG_WALK
                        && Walk.direction(index, slowing) != 0);

        boolean someWalk =
                showsDiagonals && walking.size() >= Math.max(LEAST_FOR_SOME, PART_FOR_SOME * stretches.size());
        for (Walk.Stretch stretch : stretches) {
            (allWalk || (someWalk && walking.contains(stretch)) ? sweeping : unexplained).addAll(stretch.spots());
        }
        if (!sweeping.isEmpty()
                && Spot.shareOf(sweeping) < FAINT
                && (sweeping.size() < LEAST_FAINT_SPOTS || Walk.course(sweeping) == 0)) {
            unexplained.addAll(sweeping);
            sweeping.clear();
        }
        return new Sweeps(sweeping, unexplained);
    }
}
