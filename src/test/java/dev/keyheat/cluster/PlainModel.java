package dev.keyheat.cluster;

import dev.keyheat.access.Operation;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The cluster model written the slow and obvious way, step by step as the docs give it. */
final class PlainModel {
    private record Request(long second, KeyRange keys, long load) {}

    private final int nodes;
    private final int keys;
    private final List<List<List<Request>>> periods = new ArrayList<>();

    PlainModel(AccessIndex index, int nodes) {
        this.nodes = nodes;
        keys = index.keys();
        TreeMap<Long, List<Request>> seconds = new TreeMap<>();
        for (int record = 0; record < index.records(); record++) {
            int rank = index.rankAt(record);
            KeyRange crossed =
                    index.operation(record) == Operation.SCAN ? index.crossedKeys(rank, record) : KeyRange.of(rank);
            long second = Math.floorDiv(index.time(record), 1_000);
            seconds.computeIfAbsent(second, s -> new ArrayList<>())
                    .add(new Request(second, crossed, index.count(record)));
        }
        List<List<Request>> ticks = new ArrayList<>();
        List<Request> open = new ArrayList<>();
        for (List<Request> second : seconds.values()) {
            open.addAll(second);
            if (open.size() >= 100 * nodes) {
                ticks.add(open);
                open = new ArrayList<>();
            }
        }
        if (!ticks.isEmpty()) {
            last(ticks).addAll(open);
        }
        long ticksEach = Math.max(1, Math.round(ticks.size() / 24.0));
        for (List<Request> tick : ticks) {
            if (periods.isEmpty()
                    || last(periods).size() == ticksEach
                    || last(tick).second + 1 - last(periods).get(0).get(0).second > 300) {
                periods.add(new ArrayList<>());
            }
            last(periods).add(tick);
        }
    }

    /** The effective nodes of each period after the first. */
    List<Double> effectiveNodes() {
        List<Double> results = new ArrayList<>();
        int half = periods.size() / 2;
        for (int p = 1; p < periods.size(); p++) {
            double result = play(periods.get(p), cut(periods.subList(p - 1, p)));
            if (result < 3.0 * nodes / 5 && periods.size() >= 5) {
                double again = play(
                        periods.get(p),
                        cut(p < half ? periods.subList(half, periods.size()) : periods.subList(0, half)));
                result = again < 3.0 * nodes / 5 ? result : again;
            }
            results.add(result);
        }
        return results;
    }

    private double[] byKey(List<List<Request>> ticks) {
        double[] loads = new double[keys];
        for (List<Request> tick : ticks) {
            for (Request request : tick) {
                for (int rank = request.keys.from(); rank < request.keys.to(); rank++) {
                    loads[rank] += (double) request.load / request.keys.size();
                }
            }
        }
        return loads;
    }

    private List<Integer> cut(List<List<List<Request>>> from) {
        double[] loads = byKey(from.stream().flatMap(List::stream).toList());
        double total = Arrays.stream(loads).sum();
        TreeSet<Integer> bounds = new TreeSet<>(List.of(0, keys));
        for (int share = 1; share < 16 * nodes; share++) {
            int rank = 0;
            double sum = loads[0];
            while (sum <= share * total / (16 * nodes) + 1e-6) {
                sum += loads[++rank];
            }
            bounds.add(rank);
        }
        return List.copyOf(bounds);
    }

    private double[] byTablet(List<List<Request>> ticks, List<Integer> bounds) {
        double[] loads = byKey(ticks);
        return IntStream.range(1, bounds.size())
                .mapToDouble(t ->
                        Arrays.stream(loads, bounds.get(t - 1), bounds.get(t)).sum())
                .toArray();
    }

    private double play(List<List<Request>> period, List<Integer> bounds) {
        double[] tablets = byTablet(period, bounds);
        double[] placed = new double[nodes];
        int[] held = new int[nodes];
        int[] nodeOf = new int[tablets.length];
        for (int tablet : IntStream.range(0, tablets.length)
                .boxed()
                .sorted(Comparator.comparingDouble(t -> -tablets[t]))
                .toList()) {
            nodeOf[tablet] = IntStream.range(0, nodes)
                    .boxed()
                    .min(Comparator.<Integer>comparingDouble(n -> placed[n]).thenComparingInt(n -> held[n]))
                    .orElseThrow();
            placed[nodeOf[tablet]] += tablets[tablet];
            held[nodeOf[tablet]]++;
        }
        double busiest = 0;
        for (List<Request> tick : period) {
            double[] loads = byTablet(List.of(tick), bounds);
            double[] byNode = new double[nodes];
            for (int tablet = 0; tablet < loads.length; tablet++) {
                byNode[nodeOf[tablet]] += loads[tablet];
            }
            busiest += Arrays.stream(byNode).max().orElseThrow();
        }
        return Arrays.stream(tablets).sum() / busiest;
    }

    private static <T> T last(List<T> list) {
        return list.get(list.size() - 1);
    }
}
