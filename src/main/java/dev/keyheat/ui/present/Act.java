package dev.keyheat.ui.present;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Tablet;
import dev.keyheat.cluster.Tick;
import dev.keyheat.export.Comparison.Design;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.index.AccessIndex;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** One design made ready to play: its heatmap, its example keys, and its nodes' load at any moment. */
final class Act {
    /** A logged key that falls onto its tablet. The tablet and the node are absent during the warm-up. */
    record Example(int rank, Optional<Period> period) {}

    static final int EXAMPLES = 32;
    private static final int RECORDS_DRAWN = 8_192;

    private final Design design;
    private final Heatmap map;
    private final List<Example> examples;
    private final List<Tick> ticks;

    /** For each node, the load that it has taken before each tick, and last in all. */
    private final double[][] taken;

    Act(Design design, Heatmap map) {
        this.design = design;
        this.map = map;
        examples = drawExamples();
        ticks = design.replay().ticks();
        taken = new double[design.replay().nodes()][ticks.size() + 1];
        for (int node = 0; node < taken.length; node++) {
            for (int tick = 0; tick < ticks.size(); tick++) {
                taken[node][tick + 1] = taken[node][tick] + ticks.get(tick).work(node);
            }
        }
    }

    Design design() {
        return design;
    }

    Heatmap map() {
        return map;
    }

    /** The time at a position of the play, from 0 to 1. */
    long timeAt(double position) {
        TimeRange time = map.grid().windows().time();
        return time.start() + (long) (position * time.length());
    }

    /** That time to the second, with its date if the play is longer than a day. */
    String clockAt(double position, TimeText times) {
        long time = 1_000 * Math.floorDiv(timeAt(position), 1_000);
        boolean oneDay = map.grid().windows().time().length() <= TimeUnit.DAYS.toMillis(1);
        return oneDay ? times.timeOfDay(time) : times.moment(time);
    }

    /** The example that lands when the play reaches {@code (number + 1) / EXAMPLES}. */
    Example example(int number) {
        return examples.get(number);
    }

    /** The period that is under way at a position; after the last, the last. */
    Optional<Period> periodAt(double position) {
        long time = timeAt(position);
        return design.replay().periods().stream()
                .filter(period -> period.time().start() <= time)
                .reduce((earlier, later) -> later);
    }

    /** What each node has taken by a position, as a part of all that the nodes will take. */
    List<Double> sharesAt(double position) {
        double total =
                Arrays.stream(taken).mapToDouble(node -> node[ticks.size()]).sum();
        long time = timeAt(position);
        int done = (int) ticks.stream()
                .takeWhile(tick -> tick.time().end() <= time || position == 1)
                .count();
        TimeRange next = done < ticks.size() ? ticks.get(done).time() : new TimeRange(time, time + 1);
        double part = Math.max(0, (double) (time - next.start()) / next.length());
        return Arrays.stream(taken)
                .map(node -> node[done] + part * (node[Math.min(done + 1, ticks.size())] - node[done]))
                .map(load -> total == 0 ? 0 : load / total)
                .toList();
    }

    /** The place of a key's tablet among a period's tablets. */
    static int tabletOf(int rank, List<Tablet> tablets) {
        return IntStream.range(0, tablets.size())
                .filter(tablet -> tablets.get(tablet).keys().contains(rank))
                .findFirst()
                .orElseThrow();
    }

    /** Random records, so that examples fall where the load does; of these, the next one after each landing time. */
    private List<Example> drawExamples() {
        AccessIndex index = map.grid().index();
        List<Integer> drawn = new SplittableRandom(1)
                .ints(RECORDS_DRAWN, 0, index.records())
                .boxed()
                .sorted(Comparator.comparingLong(index::time))
                .toList();
        return IntStream.rangeClosed(1, EXAMPLES)
                .mapToObj(number -> {
                    double position = (double) number / EXAMPLES;
                    int record = drawn.stream()
                            .filter(each -> index.time(each) >= timeAt(position))
                            .findFirst()
                            .orElse(drawn.get(drawn.size() - 1));
                    int rank = index.rankAt(record);
                    return new Example(rank, periodAt(position));
                })
                .toList();
    }
}
