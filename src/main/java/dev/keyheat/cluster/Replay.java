package dev.keyheat.cluster;

import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Store;
import dev.keyheat.access.internal.StoreChoice;
import dev.keyheat.cluster.internal.IgnoredSizes;
import dev.keyheat.cluster.internal.PrefixPeak;
import dev.keyheat.cluster.internal.SlotRuns;
import dev.keyheat.cluster.internal.Work;
import dev.keyheat.cluster.internal.WorkLimits;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Scratch;
import dev.keyheat.index.internal.PerIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a cluster would have done with a log. On Bigtable, tablets are cut from past work and placed with knowledge of
 * the coming work, so splitting heals a hot range that stays put, and cannot heal a moving tail or a single row. Other
 * stores split in their own ways.
 *
 * <p>The log's first period only warms the cluster up: it is in none of the lists and sums here but the hot rows.
 */
public final class Replay {
    public static final int DEFAULT_NODES = 10;
    public static final int MOST_NODES = 10_000;

    static final int TABLETS_A_NODE = 16;

    private static final int PERIODS_FOR_SECOND_TRY = 5;
    private static final PerIndex<Replay> LATEST = new PerIndex<>();

    private final int nodes;
    private final List<Period> periods;
    private final List<Tick> ticks;
    private final List<HotRow> hotRows;

    private final StoreChoice storeChoice;
    private final WorkLimits limits;
    private final IgnoredSizes ignored;
    private final double totalWork;

    /** Only for S3. */
    private final @Nullable BusiestPrefix busiestPrefix;

    /** Only where keys are placed by hash. */
    private final @Nullable SlotRuns slotRuns;

    private Replay(Workload workload, Splitting splitting, int nodes, List<Period> periods, List<HotRow> hotRows) {
        slotRuns = splitting instanceof Splitting.Slots slots ? slots.runs() : null;
        this.nodes = nodes;
        this.periods = List.copyOf(periods);
        this.ticks = periods.stream().flatMap(period -> period.ticks().stream()).toList();
        this.hotRows = hotRows;
        storeChoice = workload.index().info().storeChoice();
        limits = workload.limits();
        ignored = workload.ignoredSizes();
        double requestsEach = periods.isEmpty()
                ? 1
                : periods.stream().mapToDouble(Period::requests).sum()
                        / (double) periods.stream().mapToLong(Period::load).sum();
        totalWork = workload.fullWork()
                + (requestsEach - 1) * (double) workload.index().accesses();
        busiestPrefix = storeChoice.store() == Store.S3 && !periods.isEmpty() ? BusiestPrefix.of(workload) : null;
    }

    /**
     * Replays a log in three passes over its index, two more if sizes differ, and one if a period is slow. The latest replay of each index is
     * kept, so all who ask about the same log and cluster share one.
     */
    public static Replay of(AccessIndex index, int nodes, Progress progress) {
        if (nodes < 1 || nodes > MOST_NODES) {
            throw new IllegalArgumentException("A cluster has 1 to " + MOST_NODES + " nodes, not " + nodes);
        }
        return LATEST.get(index, known -> known.nodes == nodes, progress, () -> {
            try (Scratch scratch = index.scratch()) {
                return play(index, nodes, IgnoredSizes.NONE, scratch, progress);
            }
        });
    }

    /** As if some rows were small. For Keyheat's own use: it takes an internal type. */
    public static Replay of(AccessIndex index, int nodes, IgnoredSizes ignored, Progress progress) {
        try (Scratch scratch = index.scratch()) {
            return play(index, nodes, ignored, scratch, progress);
        }
    }

    private static Replay play(AccessIndex index, int nodes, IgnoredSizes ignored, Scratch scratch, Progress progress) {
        Timeline timeline = Timeline.of(index, nodes, progress);
        Balancer balancer = Balancer.of(index.info().placedAs());
        Workload workload = new Workload(
                index,
                timeline,
                nodes,
                balancer == Balancer.BY_WORK,
                Work.remembering(index, ignored, scratch),
                progress);
        Survey survey = new Survey(workload, nodes);
        Splitting splitting = Splitting.of(workload, survey, nodes);
        Player player = new Player(workload, splitting, balancer, nodes, progress);
        if (splitting instanceof Splitting.Slots slots) {
            int[] starts = slots.runs().starts();
            return new Replay(workload, splitting, nodes, player.play(p -> true, p -> starts), survey.hotRows());
        }
        Splitting.Ranges ranges = (Splitting.Ranges) splitting;
        List<Period> periods = player.play(p -> true, ranges.starts());
        IntFunction<int[]> secondTry = ranges.secondTry();
        if (secondTry != null && timeline.periods() >= PERIODS_FOR_SECOND_TRY) {
            int[] slow = IntStream.range(0, periods.size())
                    .filter(p -> periods.get(p).isSlow())
                    .toArray();
            List<Period> retried = player.play(p -> periods.get(p - 1).isSlow(), secondTry);
            for (int i = 0; i < slow.length; i++) {
                if (!retried.get(i).isSlow()) {
                    periods.set(slow[i], retried.get(i));
                }
            }
        }
        return new Replay(workload, splitting, nodes, periods, survey.hotRows());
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

    /** The store that the log was replayed on. */
    public StoreChoice storeChoice() {
        return storeChoice;
    }

    /** How keys go to slots; nothing where they are placed by range. */
    public Optional<SlotRuns> slotRuns() {
        return Optional.ofNullable(slotRuns);
    }

    /** For Keyheat's own use: the result's type is internal. */
    public IgnoredSizes ignoredSizes() {
        return ignored;
    }

    /** How much of each large access was counted. */
    public WorkLimits limits() {
        return limits;
    }

    /**
     * The work of the whole log, in requests for one small row: the warm-up too, and large accesses in full. It is the
     * figure to compare between two keys for the same traffic.
     */
    public double totalWork() {
        return totalWork;
    }

    /** All work over the sum of each tick's busiest node's work; none if the log is too small for two periods. */
    public OptionalDouble effectiveNodes() {
        double busiest = periods.stream().mapToDouble(Period::busiestWork).sum();
        return periods.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(periods.stream().mapToDouble(Period::work).sum() / busiest);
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

    /** All the accesses that one node took. */
    public double load(int node) {
        return ticks.stream().mapToDouble(tick -> tick.load(node)).sum();
    }

    /** All the work that one node did. Each period's heaviest tablet goes to node 0, so a hotspot shows there. */
    public double work(int node) {
        return ticks.stream().mapToDouble(tick -> tick.work(node)).sum();
    }

    /** One entry for each row and each period that it is hot in, by key and then by time. */
    public List<HotRow> hotRows() {
        return hotRows;
    }

    /**
     * When a node, or on S3 a prefix, came closest to a capacity; with an unknown one, when it had the most work. This
     * means nothing where line order is the clock.
     */
    public Optional<Peak> peak(Capacity capacity) {
        Capacity measure = capacity.isKnown() ? capacity : Capacity.custom(1);
        Optional<Peak> ofNodes = ticks.stream()
                .flatMap(tick -> IntStream.range(0, nodes)
                        .mapToObj(node -> new Peak(
                                tick.time(), node, tick.rate(node), tick.utilisation(node, measure), capacity)))
                .max(Comparator.comparingDouble(Peak::utilisation));
        return Stream.concat(ofNodes.stream(), peakOfPrefix(measure, capacity).stream())
                .max(Comparator.comparingDouble(Peak::utilisation))
                .map(peak -> new Peak(
                        peak.time(),
                        peak.node(),
                        peak.rate(),
                        capacity.isKnown() ? peak.utilisation() : 0,
                        capacity,
                        busiestPrefix == null ? 0 : busiestPrefix.failedShare()));
    }

    /** Only on S3. For Keyheat's own use: the result's type is internal. */
    public Optional<PrefixPeak> prefixPeak() {
        return Optional.ofNullable(busiestPrefix)
                .flatMap(prefix -> peakOfPrefix(Capacity.S3_PREFIX, Capacity.S3_PREFIX)
                        .map(peak -> new PrefixPeak(prefix.key(), peak.rate(), peak.utilisation())));
    }

    private Optional<Peak> peakOfPrefix(Capacity measure, Capacity capacity) {
        return Optional.ofNullable(busiestPrefix).map(prefix -> {
            Tick tick = ticks.get(prefix.tick());
            return new Peak(
                    tick.time(),
                    tick.busiestNode(),
                    (prefix.reads() + prefix.writes()) / tick.seconds(),
                    measure.secondsFor(prefix.reads(), prefix.writes(), 0) / tick.seconds(),
                    capacity);
        });
    }

    private record Player(Workload workload, Splitting splitting, Balancer balancer, int nodes, Progress progress) {

        /** Plays the wanted periods, of those after the first, each on its given tablets. */
        List<Period> play(IntPredicate wanted, IntFunction<int[]> tabletStarts) {
            Timeline timeline = workload.timeline();
            int[] played = IntStream.range(1, timeline.periods()).filter(wanted).toArray();
            @Nullable TabletLoads[] byPeriod = new TabletLoads[timeline.periods()];
            List<TabletLoads> loads = new ArrayList<>();
            for (int period : played) {
                TabletLoads tablets = new TabletLoads(timeline, period, tabletStarts.apply(period));
                byPeriod[period] = tablets;
                loads.add(tablets);
            }
            if (played.length > 0) {
                TabletLoads.fill(workload, splitting, period -> byPeriod[period]);
            }
            List<Period> periods = new ArrayList<>();
            for (int i = 0; i < played.length; i++) {
                progress.check();
                periods.add(new Period(
                        timeline,
                        played[i],
                        loads.get(i),
                        nodes,
                        splitting instanceof Splitting.Slots slots
                                ? slots.runs().slots()
                                : workload.index().keys(),
                        splitting instanceof Splitting.Ranges,
                        balancer));
            }
            return periods;
        }
    }
}
