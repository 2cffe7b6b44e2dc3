package dev.keyheat.advice.internal.shapes;

import dev.keyheat.advice.internal.chance.Chance;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Cuts the keys into parts whose loads take different courses through the log. It takes out the run of ranges that is
 * least like the others, and then does the same within it and on either side, for as long as chance explains no more.
 */
final class KeyParts {
    /** A smaller part of the keys is a line in the picture, and shows only at a contrast that makes it a block. */
    private static final double LEAST_PART_OF_THE_KEYS = 0.05;

    /** Each cut makes up to three parts, so this is enough for all that are large. */
    private static final int DEEPEST_CUT = 4;

    /** Runs between so many edges are tried first, which puts two within the smallest part. The best is then fitted exactly. */
    private static final int EDGES_TRIED = 40;

    /** Neighbouring ranges, from one up to but not including another. */
    private record Part(int from, int to) {}

    private final RangeLoads table;
    private final int fewestKeys;
    private final double beyondChance;

    /** For each range, and one past the last, the load of all ranges before it in each window. */
    private final double[][] before;

    private KeyParts(RangeLoads table, AccessIndex index) {
        this.table = table;
        fewestKeys = Math.max(2, (int) (LEAST_PART_OF_THE_KEYS * index.keys()));
        int windows = table.activity().length;
        double dispersion =
                Math.max(table.dispersion(), Chance.batchAt(index, index.whole().keys()));
        // The bound that a chi-square of so many degrees of freedom passes as seldom as a shape comes by chance.
        beyondChance = dispersion
                * (windows + 2 * Math.sqrt(windows * Chance.SURPRISE_OF_A_SHAPE) + 2 * Chance.SURPRISE_OF_A_SHAPE);
        before = new double[table.ranges() + 1][windows];
        for (int range = 0; range < table.ranges(); range++) {
            for (int window = 0; window < windows; window++) {
                before[range + 1][window] = before[range][window] + table.loads()[range][window];
            }
        }
    }

    /** The large parts, in key order. None if all keys go alike. */
    static List<KeyRange> of(RangeLoads table, AccessIndex index) {
        return new KeyParts(table, index)
                .cut(new Part(0, table.ranges()), DEEPEST_CUT)
                .filter(keys -> !Block.isWholeTable(keys, index))
                .toList();
    }

    private Stream<KeyRange> cut(Part whole, int depth) {
        KeyRange keys = table.keys(whole.from, whole.to);
        if (keys.size() < fewestKeys) {
            return Stream.of();
        }
        Part odd = depth == 0 ? whole : leastAlike(whole);
        return odd.equals(whole)
                ? Stream.of(keys)
                : Stream.of(new Part(whole.from, odd.from), odd, new Part(odd.to, whole.to))
                        .flatMap(part -> cut(part, depth - 1));
    }

    /** The whole itself if no run differs from the rest of it by more than chance. */
    private Part leastAlike(Part whole) {
        double[] all = IntStream.range(0, before[0].length)
                .mapToDouble(window -> before[whole.to][window] - before[whole.from][window])
                .toArray();
        double total = DoubleStream.of(all).sum();
        double[] weights =
                DoubleStream.of(all).map(load -> load > 0 ? 1 / load : 0).toArray();
        ToDoubleFunction<Part> unlikeness = run -> chiSquare(before[run.from], before[run.to], weights, total);
        int stride = 1 + (whole.to - whole.from) / EDGES_TRIED;
        int[] edges = IntStream.concat(
                        IntStream.iterate(whole.from, at -> at < whole.to, at -> at + stride), IntStream.of(whole.to))
                .toArray();
        Part rough = best(edges, edges, unlikeness, whole);
        Part exact = best(around(rough.from, stride, whole), around(rough.to, stride, whole), unlikeness, whole);
        return unlikeness.applyAsDouble(exact) > beyondChance ? exact : whole;
    }

    private static int[] around(int edge, int reach, Part whole) {
        return IntStream.rangeClosed(Math.max(whole.from, edge - reach), Math.min(whole.to, edge + reach))
                .toArray();
    }

    private static Part best(int[] starts, int[] ends, ToDoubleFunction<Part> score, Part otherwise) {
        Part best = otherwise;
        double most = 0;
        for (int from : starts) {
            for (int to : ends) {
                double own = from < to ? score.applyAsDouble(new Part(from, to)) : 0;
                if (own > most) {
                    most = own;
                    best = new Part(from, to);
                }
            }
        }
        return best;
    }

    /** Pearson's, of a run's loads against those of the rest. Each weight is one over the load of both in a window. */
    private static double chiSquare(double[] upToItsStart, double[] upToItsEnd, double[] weights, double total) {
        double own = 0;
        double squares = 0;
        for (int window = 0; window < weights.length; window++) {
            double load = upToItsEnd[window] - upToItsStart[window];
            own += load;
            squares += load * load * weights[window];
        }
        double share = own / total;
        return own < 1 || total - own < 1 ? 0 : (squares - share * own) / (share * (1 - share));
    }
}
