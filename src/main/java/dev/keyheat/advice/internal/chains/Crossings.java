package dev.keyheat.advice.internal.chains;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Parts bright cells that hang together into paths that each go one way, as those of two jobs do that cross or meet. */
public final class Crossings {

    private static final int MOST_PATHS = 8;

    /** Chance moves the centre of a step by less than so many windows. */
    private static final double WOBBLE = 0.5;

    /** In order of band, and then of time. */
    private final List<Step> steps = new ArrayList<>();

    /** Paths share the steps at which they cross, but only the first to take one counts it. */
    private final BitSet taken = new BitSet();

    private Crossings(List<Step> cells) {
        cells.stream()
                .sorted(Comparator.comparingInt(Step::band).thenComparingInt(Step::first))
                .forEachOrdered(cell -> {
                    int last = steps.size() - 1;
                    boolean follows = last >= 0
                            && steps.get(last).band() == cell.band()
                            && steps.get(last).isNearInTime(cell);
                    steps.add(follows ? steps.remove(last).joined(cell) : cell);
                });
    }

    /** The longest first. Each has so many steps of its own, in key order. */
    public static List<List<Step>> untangle(List<Step> cells, int fewestSteps) {
        Crossings crossings = new Crossings(cells);
        List<List<Step>> paths = new ArrayList<>();
        while (paths.size() < MOST_PATHS && crossings.steps.size() >= fewestSteps) {
            List<Integer> path = Collections.max(
                    List.of(crossings.longest(1), crossings.longest(-1)), Comparator.comparingLong(crossings::untaken));
            if (crossings.untaken(path) < fewestSteps) {
                break;
            }
            path.forEach(crossings.taken::set);
            paths.add(path.stream().map(crossings.steps::get).toList());
        }
        return paths;
    }

    private long untaken(List<Integer> path) {
        return path.stream().filter(at -> !taken.get(at)).count();
    }

    /** The path with the most steps of its own on which each band is later than the one before, or for -1 earlier. */
    private List<Integer> longest(int direction) {
        int[] length = new int[steps.size()];
        int[] before = new int[steps.size()];
        int end = 0;
        for (int at = 0; at < steps.size(); at++) {
            Step step = steps.get(at);
            before[at] = -1;
            for (int other = at - 1; other >= 0 && steps.get(other).band() >= step.band() - Step.REACH; other--) {
                Step earlier = steps.get(other);
                if (length[other] > length[at]
                        && earlier.band() < step.band()
                        && earlier.isNearInTime(step)
                        && direction * (step.centre() - earlier.centre()) > -WOBBLE) {
                    length[at] = length[other];
                    before[at] = other;
                }
            }
            length[at] += taken.get(at) ? 0 : 1;
            end = length[at] > length[end] ? at : end;
        }
        return IntStream.iterate(end, at -> at >= 0, at -> before[at])
                .sorted()
                .boxed()
                .toList();
    }
}
