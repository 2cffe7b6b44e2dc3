package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Tells load that walks through the keys in order from load that stays put or jumps about. */
public final class Walk {
    /** Of pairs of records within a spot, the part in order less the part out of it. Parallel workers blur a walk. */
    private static final double IN_ORDER = 0.8;

    /** The same for steps from tick to tick, of which one goes back each time that a walk starts over. */
    private static final double ON_COURSE = 0.7;

    /** Fewer steps, or fewer pairs of records, go one way by chance too often. */
    private static final int LEAST_STEPS = 4;

    private static final int LEAST_PAIRS = 20;
    private static final int SPOTS_LOOKED_AT = 16;
    private static final int HITS_LOOKED_AT = 24;

    /** One tablet between two crowded ones may have been just under the mark. */
    private static final int FURTHEST_NEIGHBOUR = 2;

    /** Two stretches that overlap by more than this part of the narrower are in one place, and no step of a walk. */
    private static final double MOST_OVERLAP = 1.0 / 3;

    /** Crowded tablets that lie side by side in one tick. */
    public record Stretch(List<Spot> spots) {
        public int tick() {
            return spots.get(0).tick();
        }

        KeyRange keys() {
            return spots.get(0).keys().span(spots.get(spots.size() - 1).keys());
        }

        public Region region() {
            return new Region(keys(), spots.get(0).time());
        }
    }

    private Walk() {}

    /** 1 if some spots move up the keys as time goes on, -1 if down, and 0 if in no order. */
    static int direction(AccessIndex index, List<Spot> spots) {
        int plain = plainDirection(index, spots);
        if (plain != 0) {
            return plain;
        }
        int[] steps = steps(spots);
        int net = IntStream.of(steps).sum();
        return steps.length < LEAST_STEPS && Math.abs(net) == steps.length && joinsUp(index, spots)
                ? Integer.signum(net)
                : 0;
    }

    /** As {@link #direction}, where a few spots that adjoin are not proof enough. */
    static int plainDirection(AccessIndex index, List<Spot> spots) {
        if (course(spots) != 0) {
            return course(spots);
        }
        double within = Sampling.spread(spots, SPOTS_LOOKED_AT).stream()
                .mapToDouble(spot -> order(index, spot))
                .average()
                .orElse(0);
        return Math.abs(within) > IN_ORDER ? (int) Math.signum(within) : 0;
    }

    /** As {@link #direction}, judged only from tick to tick, and so only over several. */
    static int course(List<Spot> spots) {
        int[] steps = steps(spots);
        int net = IntStream.of(steps).sum();
        return steps.length >= LEAST_STEPS && Math.abs(net) >= ON_COURSE * steps.length ? Integer.signum(net) : 0;
    }

    /** The spots are in time order, and in key order within a tick. */
    public static List<Stretch> stretches(List<Spot> spots) {
        List<Stretch> stretches = new ArrayList<>();
        int from = 0;
        for (int i = 1; i <= spots.size(); i++) {
            if (i == spots.size()
                    || spots.get(i).tick() != spots.get(i - 1).tick()
                    || spots.get(i).tablet() > spots.get(i - 1).tablet() + FURTHEST_NEIGHBOUR) {
                stretches.add(new Stretch(spots.subList(from, i)));
                from = i;
            }
        }
        return stretches;
    }

    /** Whether a stretch is in order within its tick, or carries on where one of a neighbouring tick left off. */
    static boolean walks(AccessIndex index, Stretch stretch, List<Stretch> all) {
        return Sampling.share(stretch.spots, spot -> Math.abs(order(index, spot)) > IN_ORDER) > 0.5
                || all.stream()
                        .anyMatch(other -> Math.abs(other.tick() - stretch.tick()) == 1
                                && adjoin(index, stretch.keys(), other.keys()));
    }

    /** Each move from one tick to the next: 1 up the keys, -1 down. */
    private static int[] steps(List<Spot> spots) {
        int[] centres =
                heaviestOfEachTick(spots).stream().mapToInt(Spot::centre).toArray();
        return IntStream.range(1, centres.length)
                .map(i -> Integer.signum(centres[i] - centres[i - 1]))
                .filter(step -> step != 0)
                .toArray();
    }

    private static boolean joinsUp(AccessIndex index, List<Spot> spots) {
        List<Stretch> stretches = stretches(spots);
        return Sampling.share(stretches, stretch -> walks(index, stretch, stretches)) > 0.5;
    }

    private static boolean adjoin(AccessIndex index, KeyRange one, KeyRange other) {
        KeyHistory history = new KeyHistory(index);
        long narrower = Math.min(history.records(one), history.records(other));
        long wider = Math.max(history.records(one), history.records(other));
        long gap = history.records(one.span(other)) - narrower - wider;
        return gap > -MOST_OVERLAP * narrower && gap <= wider;
    }

    /** From -1 to 1: how far later records of a spot have later keys. Records of one time or one key say nothing. */
    private static double order(AccessIndex index, Spot spot) {
        KeyRange keys = spot.keys();
        List<Spot.Hit> hits = Sampling.spread(
                spot.hits().stream().filter(hit -> keys.contains(hit.rank())).toList(), HITS_LOOKED_AT);
        int pairs = 0;
        int net = 0;
        for (int i = 0; i < hits.size(); i++) {
            for (int j = i + 1; j < hits.size(); j++) {
                int later = Long.compare(
                        index.time(hits.get(j).record()), index.time(hits.get(i).record()));
                if (later != 0 && hits.get(i).rank() != hits.get(j).rank()) {
                    pairs++;
                    net += later;
                }
            }
        }
        return pairs < LEAST_PAIRS ? 0 : (double) net / pairs;
    }

    private static List<Spot> heaviestOfEachTick(List<Spot> spots) {
        Map<Integer, Spot> heaviest = new LinkedHashMap<>();
        spots.stream()
                .sorted(Comparator.comparingInt(Spot::tick))
                .forEachOrdered(spot -> heaviest.merge(spot.tick(), spot, (a, b) -> a.share() >= b.share() ? a : b));
        return List.copyOf(heaviest.values());
    }
}
