package dev.keyheat.cluster;

import dev.keyheat.access.Placement;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.internal.PerIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a cluster would have done with a log. Tablets are cut from past load and placed with knowledge of the coming
 * load, so splitting heals a hot range that stays put, and cannot heal a moving tail or a single row.
 *
 * <p>The log's first period only warms the cluster up: it is in none of the lists and sums here but the hot rows.
 */
public final class Replay {
    public static final int DEFAULT_NODES = 10;
    public static final int MOST_NODES = 10_000;

    static final int TABLETS_A_NODE = 16;
    static final int CHECK_MASK = 0xFFFF;

    private static final int PERIODS_FOR_SECOND_TRY = 5;
    private static final PerIndex<Replay> LATEST = new PerIndex<>();

    private final int nodes;
    private final List<Period> periods;
    private final List<Tick> ticks;
    private final List<HotRow> hotRows;

    private Replay(int nodes, List<Period> periods, List<HotRow> hotRows) {
        this.nodes = nodes;
        this.periods = List.copyOf(periods);
        this.ticks = periods.stream().flatMap(period -> period.ticks().stream()).toList();
        this.hotRows = hotRows;
    }

    /**
     * Replays a log in three passes over its index, or four if a period is slow. The latest replay of each index is
     * kept, so all who ask about the same log and cluster share one.
     */
    public static Replay of(AccessIndex index, int nodes, Progress progress) {
        if (nodes < 1 || nodes > MOST_NODES) {
            throw new IllegalArgumentException("A cluster has 1 to " + MOST_NODES + " nodes, not " + nodes);
        }
        return LATEST.get(index, known -> known.nodes == nodes, progress, () -> play(index, nodes, progress));
    }

    private static Replay play(AccessIndex index, int nodes, Progress progress) {
        Timeline timeline = Timeline.of(index, nodes, progress);
        Survey survey = new Survey(index, timeline, nodes, progress);
        Player player = new Player(index, timeline, nodes, progress);
        int[] hashSlots = new int[TABLETS_A_NODE * nodes];
        List<Period> periods = player.play(p -> true, player.ranged() ? survey::cutFromPrevious : p -> hashSlots);
        if (player.ranged() && timeline.periods() >= PERIODS_FOR_SECOND_TRY) {
            int[] slow = IntStream.range(0, periods.size())
                    .filter(p -> periods.get(p).isSlow())
                    .toArray();
            List<Period> retried = player.play(p -> periods.get(p - 1).isSlow(), survey::cutFromOtherHalf);
            for (int i = 0; i < slow.length; i++) {
                if (!retried.get(i).isSlow()) {
                    periods.set(slow[i], retried.get(i));
                }
            }
        }
        return new Replay(nodes, periods, survey.hotRows());
    }

    /** The effective nodes under which a period is slow. */
    public static double slowBelow(int nodes) {
        return 3.0 * nodes / 5;
    }

    /** The fewest records that can make two periods, and so a figure. They must also span two seconds. */
    public static long leastRecords(int nodes) {
        return 2L * Timeline.RECORDS_A_NODE * nodes;
    }

    public int nodes() {
        return nodes;
    }

    /** All load over the sum of each tick's busiest node's load; none if the log is too small for two periods. */
    public OptionalDouble effectiveNodes() {
        double busiest = periods.stream().mapToDouble(Period::busiestLoad).sum();
        return periods.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(periods.stream().mapToLong(Period::load).sum() / busiest);
    }

    public List<Period> periods() {
        return periods;
    }

    /** The ticks of all {@link #periods}. */
    public List<Tick> ticks() {
        return ticks;
    }

    /** The period that holds a time; none during the warm-up or outside the log. */
    public Optional<Period> periodAt(long time) {
        return periods.stream().filter(period -> period.time().contains(time)).findFirst();
    }

    /** All that one node took. Each period's heaviest tablet goes to node 0, so a hotspot shows there. */
    public double load(int node) {
        return ticks.stream().mapToDouble(tick -> tick.load(node)).sum();
    }

    /** One entry for each row and each period that it is hot in, by key and then by time. */
    public List<HotRow> hotRows() {
        return hotRows;
    }

    /** When a node came closest to a capacity. This means nothing where line order is the clock. */
    public Optional<Peak> peak(Capacity capacity) {
        return ticks.stream()
                .flatMap(tick -> IntStream.range(0, nodes)
                        .mapToObj(node -> new Peak(
                                tick.time(), node, tick.rate(node), tick.utilisation(node, capacity), capacity)))
                .max(Comparator.comparingDouble(Peak::utilisation));
    }

    private record Player(AccessIndex index, Timeline timeline, int nodes, Progress progress) {
        boolean ranged() {
            return index.info().placement() == Placement.RANGE;
        }

        /** Plays the wanted periods, of those after the first, each on its given tablets. */
        List<Period> play(IntPredicate wanted, IntFunction<int[]> tabletStarts) {
            int[] played = IntStream.range(1, timeline.periods()).filter(wanted).toArray();
            @Nullable TabletLoads[] byPeriod = new TabletLoads[timeline.periods()];
            List<TabletLoads> loads = new ArrayList<>();
            for (int period : played) {
                TabletLoads tablets = new TabletLoads(timeline, period, tabletStarts.apply(period));
                byPeriod[period] = tablets;
                loads.add(tablets);
            }
            if (played.length > 0) {
                TabletLoads.fill(index, timeline, period -> byPeriod[period], progress);
            }
            List<Period> periods = new ArrayList<>();
            for (int i = 0; i < played.length; i++) {
                progress.check();
                periods.add(new Period(timeline, played[i], loads.get(i), nodes, index.keys(), ranged()));
            }
            return periods;
        }
    }
}
