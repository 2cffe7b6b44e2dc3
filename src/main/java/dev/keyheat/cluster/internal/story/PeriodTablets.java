package dev.keyheat.cluster.internal.story;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Bisection;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.cluster.Tablet;
import dev.keyheat.cluster.internal.Work;
import dev.keyheat.cluster.internal.story.TabletGroup.Load;
import dev.keyheat.cluster.internal.story.TabletGroup.Request;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** One period's tablets, each with its part of the work and a request that it served. */
final class PeriodTablets {
    /** With half of a node's fair share a tablet stands out: the model cuts 16 for each node. */
    private static final double BUSY_PART_OF_A_NODE = 0.5;

    /** Under a twentieth of a node's fair share, work would not show in a node's bar. */
    private static final double IDLE_PART_OF_A_NODE = 0.05;

    /** A larger log is sampled for its example requests. Shares are exact either way. */
    private static final int MOST_RECORDS_READ = 1 << 18;

    /** @param place the rank of its key, or under a hash its slot */
    private record Sampled(int place, Request request, double work) {}

    private final Period period;
    private final int nodes;
    private final List<Tablet> tablets;
    private final List<Sampled> sample;

    PeriodTablets(AccessIndex index, Replay replay, Period period) {
        this.period = period;
        nodes = replay.nodes();
        tablets = period.units();
        sample = sample(index, replay, period.time());
    }

    /** Whether a tablet has so much of a period's work that no placement could keep the period from being slow. */
    static boolean isOverloaded(Tablet tablet, Period period, int nodes) {
        return nodes > 1 && tablet.work() * Replay.slowBelow(nodes) > period.work();
    }

    Period period() {
        return period;
    }

    int nodes() {
        return nodes;
    }

    List<Tablet> all() {
        return tablets;
    }

    double share(Tablet tablet) {
        return tablet.work() / period.work();
    }

    boolean isBusy(Tablet tablet) {
        return share(tablet) * nodes >= BUSY_PART_OF_A_NODE;
    }

    /** Busiest first. */
    List<Tablet> overloaded() {
        return tablets.stream()
                .filter(tablet -> isOverloaded(tablet, period, nodes))
                .sorted(Comparator.comparingDouble(Tablet::work).reversed())
                .toList();
    }

    /** Each node's part of the work, by the model's numbers. */
    double[] nodeShares() {
        double[] shares = new double[nodes];
        tablets.forEach(tablet -> shares[tablet.node()] += share(tablet));
        return shares;
    }

    /** Where a tablet's work lies. A tablet may reach far past its traffic, into keys that are old or not yet written. */
    int centreOfWork(Tablet tablet) {
        return median(tablet.keys()).map(Sampled::place).orElse(tablet.keys().from());
    }

    /** The tablets as groups that start at the given places. As far as the model allows, no two share a node. */
    List<TabletGroup> grouped(SortedSet<Integer> starts) {
        List<KeyRange> ranges =
                Grouping.ranges(starts, tablets.get(tablets.size() - 1).keys().to());
        Map<KeyRange, List<Tablet>> members = tablets.stream().collect(Collectors.groupingBy(tablet -> {
            int centre = centreOfWork(tablet);
            return ranges.stream()
                    .filter(range -> range.contains(centre))
                    .findFirst()
                    .orElseThrow();
        }));
        Set<Integer> taken =
                tablets.stream().filter(this::isBusy).map(Tablet::node).collect(Collectors.toCollection(HashSet::new));
        List<TabletGroup> groups = new ArrayList<>();
        for (KeyRange range : ranges) {
            List<Tablet> own = members.getOrDefault(range, List.of());
            Optional<Tablet> busy = own.stream().filter(this::isBusy).max(Comparator.comparingDouble(Tablet::work));
            int node = busy.map(Tablet::node).orElseGet(() -> leastUsedNode(range, taken));
            taken.add(node);
            double share = own.stream().mapToDouble(this::share).sum();
            Load load =
                    busy.filter(tablet -> isOverloaded(tablet, period, nodes)).isPresent()
                            ? Load.OVERLOADED
                            : share * nodes < IDLE_PART_OF_A_NODE ? Load.IDLE : Load.WORKING;
            Optional<Request> example = median(busy.map(Tablet::keys).orElse(range))
                    .filter(found -> load != Load.IDLE)
                    .map(Sampled::request);
            groups.add(new TabletGroup(range, node, load, share, example, false));
        }
        return groups;
    }

    private int leastUsedNode(KeyRange range, Set<Integer> taken) {
        return tablets.stream()
                .filter(tablet -> tablet.keys().overlaps(range))
                .min(Comparator.comparing((Tablet tablet) -> taken.contains(tablet.node()))
                        .thenComparing(this::isBusy))
                .orElseThrow()
                .node();
    }

    /** The request that has half of a range's work before it. In a range with a hot row, that is one for the row. */
    private Optional<Sampled> median(KeyRange range) {
        List<Sampled> inside = sample.subList(firstFrom(range.from()), firstFrom(range.to()));
        double left = inside.stream().mapToDouble(Sampled::work).sum() / 2;
        for (Sampled each : inside) {
            left -= each.work();
            if (left <= 0) {
                return Optional.of(each);
            }
        }
        return Optional.empty();
    }

    private int firstFrom(int place) {
        return Bisection.first(0, sample.size(), at -> sample.get(at).place() >= place);
    }

    /** One record at random from each stretch of the index, since an even stride could fall in step with the traffic. */
    private static List<Sampled> sample(AccessIndex index, Replay replay, TimeRange time) {
        Work work = Work.of(index);
        SplittableRandom random = new SplittableRandom(1);
        int stride = 1 + (index.records() - 1) / MOST_RECORDS_READ;
        List<Sampled> sample = new ArrayList<>();
        for (long first = 0; first < index.records(); first += stride) {
            int record = (int) Math.min(index.records() - 1, first + random.nextInt(stride));
            if (time.contains(index.time(record))) {
                int rank = index.rankAt(record);
                int place = replay.slotRuns()
                        .map(runs -> runs.slotOf(index.key(rank)))
                        .orElse(rank);
                sample.add(new Sampled(place, new Request(rank, index.operation(record)), work.of(rank, record)));
            }
        }
        sample.sort(Comparator.comparingInt(Sampled::place));
        return sample;
    }
}
