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
    private final int[] tabletNodes;
    private final List<Tick> ticks;
    private final long load;
    private final double busiestLoad;

    /** Places the tablets and plays the ticks. With {@code ranged} false, the tablets are slots of a hash. */
    Period(Timeline timeline, int period, TabletLoads loads, int nodes, int keys, boolean ranged) {
        int firstTick = timeline.firstTick(period);
        time = timeline.time(firstTick, timeline.firstTick(period + 1));
        this.nodes = nodes;
        this.keys = keys;
        this.ranged = ranged;
        starts = loads.starts();
        tabletLoads = new double[starts.length];
        Arrays.setAll(tabletLoads, loads::total);
        tabletNodes = Balancer.place(tabletLoads, nodes);
        List<Tick> played = new ArrayList<>();
        for (int tick = 0; tick < timeline.ticksIn(period); tick++) {
            double[] reads = new double[nodes];
            double[] writes = new double[nodes];
            for (int tablet = 0; tablet < starts.length; tablet++) {
                reads[tabletNodes[tablet]] += loads.reads(tablet, tick);
                writes[tabletNodes[tablet]] += loads.writes(tablet, tick);
            }
            int at = firstTick + tick;
            played.add(new Tick(timeline.time(at, at + 1), timeline.seconds(at), reads, writes));
        }
        ticks = List.copyOf(played);
        load = timeline.load(period);
        busiestLoad = ticks.stream().mapToDouble(t -> t.load(t.busiestNode())).sum();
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
        return IntStream.range(0, ranged ? starts.length : 0)
                .mapToObj(t -> new Tablet(
                        new KeyRange(starts[t], t + 1 < starts.length ? starts[t + 1] : keys),
                        tabletNodes[t],
                        tabletLoads[t]))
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

    public double effectiveNodes() {
        return load / busiestLoad;
    }

    public boolean isSlow() {
        return effectiveNodes() < Replay.slowBelow(nodes);
    }

    /** The sum, over its ticks, of the busiest node's load. */
    double busiestLoad() {
        return busiestLoad;
    }
}
