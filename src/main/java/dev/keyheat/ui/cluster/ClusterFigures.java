package dev.keyheat.ui.cluster;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.cluster.Capacity;
import dev.keyheat.cluster.Peak;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.cluster.Tick;
import dev.keyheat.heatmap.ColourScale;
import dev.keyheat.index.AccessIndex;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * A replay boiled down to what the window shows, so that showing it takes no work that grows with the log.
 *
 * @param nodes each node's load, or none if the log is too small to replay
 * @param overTime rows of nodes and columns of time, as places on the colour scale from 0 to 1
 */
public record ClusterFigures(
        AccessIndex index, Replay replay, Optional<Peak> peak, List<NodeLoad> nodes, List<List<Double>> overTime) {
    /** Chance alone leaves at least this part of the nodes at work. */
    private static final double EVEN = 0.75;

    /** One node's part of all work, and its work a second in requests for one small row. */
    public record NodeLoad(double share, double meanRate, double peakRate) {}

    /** Work that exceeds the accesses by less than this factor does not show in a bar. */
    private static final double NOTABLY_MORE = 1.02;

    private static final int MOST_ROWS = 50;
    private static final int MOST_COLUMNS = 120;

    static ClusterFigures of(AccessIndex index, Replay replay, Capacity capacity) {
        if (replay.ticks().isEmpty()) {
            return new ClusterFigures(index, replay, Optional.empty(), List.of(), List.of());
        }
        double total = replay.periods().stream().mapToDouble(Period::work).sum();
        double seconds = Math.ceil(timeOf(replay).length() / 1_000.0);
        List<NodeLoad> nodes = IntStream.range(0, replay.nodes())
                .mapToObj(node -> new NodeLoad(
                        replay.work(node) / total,
                        replay.work(node) / seconds,
                        replay.ticks().stream()
                                .mapToDouble(tick -> tick.workRate(node))
                                .max()
                                .orElseThrow()))
                .toList();
        return new ClusterFigures(index, replay, replay.peak(capacity), nodes, overTime(replay));
    }

    /** {@code 8.7 of 10 nodes}. */
    public static String effectiveNodes(Replay replay) {
        OptionalDouble effective = replay.effectiveNodes();
        return effective.isEmpty()
                ? "Too little data"
                : Figures.oneDecimal(effective.getAsDouble()) + " of " + Figures.counted(replay.nodes(), "node");
    }

    /** The time that was scored: all but the warm-up. There must be {@link #nodes}. */
    TimeRange time() {
        return timeOf(replay);
    }

    List<Double> shares() {
        return nodes.stream().map(NodeLoad::share).toList();
    }

    boolean hasRates() {
        return index.info().clock().hasRates();
    }

    /** Whether the work is more than one request for each access. */
    boolean weighsSizes() {
        return replay.totalWork() > NOTABLY_MORE * (double) index.accesses();
    }

    /** The work a second that fills the busiest node, at its mix; none if no capacity or no rate is known. */
    OptionalDouble fullWorkRate() {
        return peak.filter(busiest -> hasRates() && busiest.capacity().isKnown()).stream()
                .flatMapToDouble(busiest -> replay.ticks().stream()
                        .filter(tick -> tick.time().equals(busiest.time()))
                        .mapToDouble(tick ->
                                tick.workRate(busiest.node()) / tick.utilisation(busiest.node(), busiest.capacity())))
                .findFirst();
    }

    /** What the effective nodes mean. */
    String meaning() {
        int count = replay.nodes();
        if (nodes.isEmpty()) {
            return "A replay on " + Figures.counted(count, "node") + " needs at least "
                    + Figures.counted(Replay.leastRecords(count), "record") + " over two seconds or more. "
                    + (index.info().portion().isWhole() ? "This log has " : "The filter keeps ")
                    + Figures.whole(index.records()) + "." + (count > 1 ? " Fewer nodes need fewer records." : "");
        }
        double effective = replay.effectiveNodes().orElseThrow();
        if (count == 1) {
            return "One node takes all the load, whatever the key. Add nodes to see how it spreads.";
        } else if (effective < Replay.slowBelow(count)) {
            return "The busiest node sets the pace while others idle, so " + Figures.counted(count, "node")
                    + " do the work of " + Figures.oneDecimal(effective) + ".";
        }
        if (effective < EVEN * count) {
            return "The load is uneven: " + Figures.counted(count, "node") + " do the work of "
                    + Figures.oneDecimal(effective) + ".";
        }
        return "The load spreads: " + Figures.counted(count, "node") + " do the work of "
                + Figures.oneDecimal(effective) + "."
                + (effective < 0.95 * count ? " Even random keys stay a little under the full count." : "");
    }

    /** How far traffic can grow. */
    String headroom() {
        if (!hasRates()) {
            return "This log has no times, so it has no rates to set against a node's capacity.";
        }
        return peak.map(busiest -> busiest.describeLoad() + " " + busiest.describeHeadroom())
                .orElse("");
    }

    private static TimeRange timeOf(Replay replay) {
        List<Tick> ticks = replay.ticks();
        return ticks.get(0).time().span(ticks.get(ticks.size() - 1).time());
    }

    /** Where nodes or ticks share a cell the busiest shows, as on the heatmap. */
    private static List<List<Double>> overTime(Replay replay) {
        TimeRange time = timeOf(replay);
        int rows = Math.min(MOST_ROWS, replay.nodes());
        double[][] rates = new double[rows][MOST_COLUMNS];
        double total = 0;
        double highest = 0;
        for (Tick tick : replay.ticks()) {
            int first = (int) Math.min(MOST_COLUMNS - 1, columnAt(tick.time().start(), time));
            long end = Math.max(first + 1L, columnAt(tick.time().end(), time));
            for (int node = 0; node < replay.nodes(); node++) {
                double[] row = rates[node * rows / replay.nodes()];
                for (int column = first; column < end; column++) {
                    row[column] = Math.max(row[column], tick.workRate(node));
                }
                total += tick.workRate(node);
                highest = Math.max(highest, tick.workRate(node));
            }
        }
        double fairShare = total / replay.ticks().size() / replay.nodes();
        ColourScale scale = new ColourScale(fairShare, Math.max(highest, Replay.DEFAULT_NODES * fairShare));
        return Arrays.stream(rates)
                .map(row -> Arrays.stream(row).map(scale::position).boxed().toList())
                .toList();
    }

    private static long columnAt(long moment, TimeRange time) {
        return Math.round((double) (moment - time.start()) / time.length() * MOST_COLUMNS);
    }
}
