package dev.keyheat.cluster;

import dev.keyheat.access.TimeRange;
import dev.keyheat.index.KeyRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Some ticks during which tablets keep their bounds and their nodes. */
public final class Period {
    private final TimeRange time;
    private final int nodes;
    private final int keys;
    private final boolean ranged;
    private final int[] starts;
    private final double[] tabletLoads;
    private final double[] tabletWork;
    private final int[] tabletNodes;
    private final List<Tick> ticks;
    private final long load;
    private final double requests;
    private final double work;
    private final double busiestWork;

    /** Places the tablets and plays the ticks. With {@code ranged} false, the tablets are slots of a hash. */
    Period(Timeline timeline, int period, TabletLoads loads, int nodes, int keys, boolean ranged, Balancer balancer) {
        time = timeline.timeOf(period);
        this.nodes = nodes;
        this.keys = keys;
        this.ranged = ranged;
        starts = loads.starts();
        tabletLoads =
                IntStream.range(0, starts.length).mapToDouble(loads::accesses).toArray();
        tabletWork = IntStream.range(0, starts.length).mapToDouble(loads::work).toArray();
        tabletNodes = balancer.place(tabletWork, nodes);
        load = timeline.load(period);
        List<Tick> played = new ArrayList<>();
        for (int tick = 0; tick < timeline.ticksIn(period); tick++) {
            int at = timeline.firstTick(period) + tick;
            double tickShare = (double) timeline.tickLoad(at) / (double) load;
            double[] nodeLoads = loads.ofNodes(tabletNodes, nodes, tick, tickShare);
            played.add(new Tick(timeline.time(at, at + 1), timeline.seconds(at), nodeLoads));
        }
        ticks = List.copyOf(played);
        requests =
                IntStream.range(0, starts.length).mapToDouble(loads::requests).sum();
        work = Arrays.stream(tabletWork).sum();
        busiestWork = ticks.stream().mapToDouble(t -> t.work(t.busiestNode())).sum();
    }

    /** It runs up to the next period's start. */
    public TimeRange time() {
        return time;
    }

    public List<Tick> ticks() {
        return ticks;
    }

    /** Every key's tablet, in key order. None where keys are placed by hash, since no range is then a unit. */
    public List<Tablet> tablets() {
        return ranged ? units() : List.of();
    }

    /** What the nodes serve: the {@link #tablets}, or under a hash the runs of slots, whose ranges are of slots. */
    public List<Tablet> units() {
        return IntStream.range(0, starts.length)
                .mapToObj(t -> new Tablet(
                        new KeyRange(starts[t], t + 1 < starts.length ? starts[t + 1] : keys),
                        tabletNodes[t],
                        tabletLoads[t],
                        tabletWork[t]))
                .toList();
    }

    /** All its accesses. */
    public long load() {
        return load;
    }

    /** The accesses that one node took. */
    public double load(int node) {
        return ticks.stream().mapToDouble(tick -> tick.load(node)).sum();
    }

    /** The node time that its accesses took, in requests for one small row. */
    public double work() {
        return work;
    }

    public double effectiveNodes() {
        return work / busiestWork;
    }

    public boolean isSlow() {
        return effectiveNodes() < Replay.slowBelow(nodes);
    }

    /** One for each access at each tablet that it touched. */
    double requests() {
        return requests;
    }

    /** The sum, over its ticks, of the busiest node's work. */
    double busiestWork() {
        return busiestWork;
    }
}
