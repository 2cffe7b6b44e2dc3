package dev.keyheat.cluster;

import dev.keyheat.access.Scan;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The cluster model written the slow and obvious way, step by step as the docs give it. */
final class PlainModel {
    /** The work is that of one of the accesses, of which there are {@code count}. */
    private record Request(long second, KeyRange keys, long count, double work) {}

    private final int nodes;
    private final int keys;
    private final double tickLimit;
    private final double periodLimit;
    private final Set<Integer> largeRows = new HashSet<>();
    private final List<List<List<Request>>> periods = new ArrayList<>();

    PlainModel(AccessIndex index, int nodes) {
        this.nodes = nodes;
        keys = index.keys();
        TreeMap<Long, List<Request>> seconds = new TreeMap<>();
        for (int record = 0; record < index.records(); record++) {
            int rank = index.rankAt(record);
            Scan scan = index.scan(record);
            KeyRange crossed = index.crossedKeys(rank, record);
            KeyRange visited = scan != null && crossed.size() > 100 && scan.rowsReturned() <= 100
                    ? new KeyRange(rank, rank + (int) Math.max(1, scan.rowsReturned()))
                    : crossed;
            long bytes = Math.max(index.bytes(record), scan == null ? 0 : 1_000 * scan.rowsReturned());
            double work = 1 + Math.rint(1_024 * Math.max(0, bytes - 1_000) * 17_000 / 220e6) / 1_024;
            long second = Math.floorDiv(index.time(record), 1_000);
            seconds.computeIfAbsent(second, s -> new ArrayList<>())
                    .add(new Request(second, visited, index.count(record), work));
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
        List<Request> all = ticks.stream().flatMap(List::stream).toList();
        tickLimit = limit(all, 25 * nodes * ticks.size());
        periodLimit = limit(all, 4 * nodes * periods.size());
        Map<Integer, List<Integer>> periodsOfLarge = new HashMap<>();
        for (int p = 0; p < periods.size(); p++) {
            for (Request request : periods.get(p).stream().flatMap(List::stream).toList()) {
                if (request.work > periodLimit) {
                    periodsOfLarge
                            .computeIfAbsent(request.keys.from(), row -> new ArrayList<>())
                            .addAll(Collections.nCopies((int) request.count, p));
                }
            }
        }
        periodsOfLarge.forEach((row, when) -> {
            if (when.size() >= Math.max(100, 2 * (last(when) - when.get(0) + 1))) {
                largeRows.add(row);
            }
        });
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

    private static double limit(List<Request> all, int times) {
        return IntStream.range(0, 40)
                .mapToDouble(power -> Math.pow(2, power))
                .filter(limit -> limit * times
                        <= all.stream()
                                .mapToDouble(r -> Math.min(limit, r.work))
                                .sum())
                .max()
                .orElse(1);
    }

    private double counted(Request request) {
        return largeRows.contains(request.keys.from()) ? request.work : Math.min(request.work, periodLimit);
    }

    private double[] byKey(List<List<Request>> ticks) {
        double[] loads = new double[keys];
        for (List<Request> tick : ticks) {
            for (Request request : tick) {
                KeyRange over = request.keys.size() > 100 ? request.keys : KeyRange.of(request.keys.from());
                for (int rank = over.from(); rank < over.to(); rank++) {
                    loads[rank] += request.count * counted(request) / over.size();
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

    /** Each access puts the given requests on every tablet that it touches, and parts its other work among them. */
    private static double[] byTablet(
            List<List<Request>> ticks, List<Integer> bounds, int requests, ToDoubleFunction<Request> other) {
        double[] loads = new double[bounds.size() - 1];
        for (Request request : ticks.stream().flatMap(List::stream).toList()) {
            for (int t = 0; t < loads.length; t++) {
                int crossed =
                        Math.min(request.keys.to(), bounds.get(t + 1)) - Math.max(request.keys.from(), bounds.get(t));
                if (crossed > 0) {
                    loads[t] +=
                            request.count * (requests + other.applyAsDouble(request) * crossed / request.keys.size());
                }
            }
        }
        return loads;
    }

    private static double accesses(List<List<Request>> ticks) {
        return ticks.stream().flatMap(List::stream).mapToDouble(Request::count).sum();
    }

    private double play(List<List<Request>> period, List<Integer> bounds) {
        double[] tablets = byTablet(period, bounds, 1, r -> counted(r) - 1);
        double[] spread = byTablet(period, bounds, 0, r -> counted(r) - Math.min(r.work, tickLimit));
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
            double[] loads = byTablet(List.of(tick), bounds, 1, r -> Math.min(r.work, tickLimit) - 1);
            double tickShare = accesses(List.of(tick)) / accesses(period);
            double[] byNode = new double[nodes];
            for (int tablet = 0; tablet < loads.length; tablet++) {
                byNode[nodeOf[tablet]] += loads[tablet] + spread[tablet] * tickShare;
            }
            busiest += Arrays.stream(byNode).max().orElseThrow();
        }
        return Arrays.stream(tablets).sum() / busiest;
    }

    private static <T> T last(List<T> list) {
        return list.get(list.size() - 1);
    }
}
