package dev.keyheat.heatmap;

import dev.keyheat.heatmap.internal.FieldTree;
import dev.keyheat.heatmap.internal.Levels;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.PrefixTree.Branch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts a key range into bands. It looks at the whole log's time, so bands stay the same across time and metrics. */
final class BandCutter {
    /** Heavy keys may take half of the bands, so row types get less than the other half. */
    private static final int BANDS_A_ROW_TYPE = 3;

    /** A series with less of a band's keys than this adds too little to its neighbour's band to show. */
    private static final double LEAST_OF_A_BAND = 0.125;

    private final AccessIndex index;
    private final Levels tree;
    private final KeyRange keys;
    private final Optional<Series> series;

    /** Whether the levels are segments or fields, and not single characters, whose boundaries mean nothing. */
    private final boolean snaps;

    private final List<KeyRange> rowTypes;

    /** By depth and first rank. Finding a size that fits can take many cuts, which all meet the same branches. */
    private final Map<Integer, NavigableMap<Integer, KeyRange>> knownBranches = new HashMap<>();

    /** With the tree of a key schema, no band holds two row types, and binary keys are cut between their fields. */
    BandCutter(AccessIndex index, @Nullable FieldTree fields, KeyRange keys) {
        this.index = index;
        this.keys = keys;
        tree = fields != null && fields.isBinary() ? fields : Levels.segmentsOf(index);
        snaps = tree instanceof FieldTree || !index.delimiter().isNone();
        rowTypes = fields == null ? List.of(keys) : fields.rowTypeRuns(keys);
        series = Series.in(index, tree, keys);
    }

    /**
     * At most that many bands, as alike as can be. Every band aims at the same size before it snaps, so each gets the
     * same number of whole entities: three and four by turns would show as stripes.
     */
    Bands alike(int most) {
        if (keys.size() <= most && series.isEmpty()) {
            return everyKey();
        }
        int[] heavy = HeavyKeys.among(index, keys, most);
        double size =
                series.map(each -> each.bandSize(keys.size(), most)).orElse(Math.max(1, (double) keys.size() / most));
        while (true) {
            double aim = size;
            Bands bands = cut(heavy, edges(most), new ArrayList<>(), from -> aim);
            if (bands.count() <= most) {
                return bands;
            }
            size *= Math.max(1.03, (double) bands.count() / most);
        }
    }

    /** That many bands, or as near below it as the keys allow. */
    Bands counted(int count) {
        if (keys.size() <= count) {
            return everyKey();
        }
        int[] heavy = HeavyKeys.among(index, keys, count);
        for (int aim = count; ; ) {
            int wanted = aim;
            List<Integer> bounds = new ArrayList<>();
            Bands bands = cut(
                    heavy,
                    edges(count),
                    bounds,
                    from -> (keys.to() - from) / Math.max(1.0, wanted - bounds.size() + 1));
            if (bands.count() <= count) {
                return bands;
            }
            aim -= bands.count() - count;
        }
    }

    /** A band for each prefix of that depth; where there are too many, neighbouring prefixes share one. */
    Bands byPrefix(int depth, int most) {
        List<Branch> branches = tree.branches(keys, depth, most);
        IntStream starts = branches.isEmpty()
                ? IntStream.range(0, most)
                        .map(band -> keys.from() + (int) ((long) band * keys.size() / most))
                        .map(rank -> Math.max(
                                keys.from(), tree.branchAt(rank, depth).keys().from()))
                : branches.stream().mapToInt(branch -> branch.keys().from());
        return new Bands(IntStream.concat(starts, IntStream.of(keys.to()))
                .sorted()
                .distinct()
                .toArray());
    }

    private Bands everyKey() {
        return new Bands(IntStream.rangeClosed(keys.from(), keys.to()).toArray());
    }

    /** The ranks at which a band must end: after each row type, unless that would take too many of the bands. */
    private int[] edges(int bands) {
        return rowTypes.size() > bands / BANDS_A_ROW_TYPE
                ? new int[] {keys.to()}
                : rowTypes.stream().mapToInt(KeyRange::to).toArray();
    }

    /** Walks down the keys, adding each band's first rank to {@code bounds}. */
    private Bands cut(int[] heavy, int[] edges, List<Integer> bounds, IntToDoubleFunction sizeFrom) {
        int nextHeavy = 0;
        int nextEdge = 0;
        for (int from = keys.from(); from < keys.to(); ) {
            bounds.add(from);
            int limit = nextHeavy < heavy.length ? heavy[nextHeavy] : keys.to();
            if (from == limit) {
                from++;
                nextHeavy++;
            } else {
                while (edges[nextEdge] <= from) {
                    nextEdge++;
                }
                from = end(from, sizeFrom.applyAsDouble(from), Math.min(limit, edges[nextEdge]));
            }
        }
        bounds.add(keys.to());
        return new Bands(bounds.stream().mapToInt(Integer::intValue).toArray());
    }

    /** Where a band of about that size ends: on the nearest boundary of the shallowest prefix within half a band. */
    private int end(int from, double size, int limit) {
        // Where each series has a band, one that stops early keeps its own. Added to the next, it would look bright.
        int ownEnd = series.filter(each -> Math.round(size / each.size()) == 1)
                .map(each -> branchAt(from, each.depth()).to())
                .orElse(from);
        if (ownEnd - from >= LEAST_OF_A_BAND * size && ownEnd - from < size) {
            return Math.min(ownEnd, limit);
        }
        if (limit - from < 1.5 * size) {
            return limit;
        }
        int ideal = from + (int) Math.max(1, Math.round(size));
        int reach = (int) (size / 2);
        if (reach == 0 || ideal >= limit) {
            return Math.min(ideal, limit);
        }
        int shallowest = snaps ? tree.sharedDepth(new KeyRange(ideal - reach, Math.min(limit, ideal + reach))) + 1 : 0;
        // Among series, reaching for a shallower boundary would make one band heavier than its like.
        int depth = Math.max(shallowest, series.map(Series::depth).orElse(0));
        if (depth == 0) {
            return ideal;
        }
        KeyRange branch = branchAt(ideal, depth);
        int nearest = ideal - branch.from() <= branch.to() - ideal ? branch.from() : branch.to();
        return Math.abs(nearest - ideal) <= reach && nearest > from ? Math.min(nearest, limit) : ideal;
    }

    private KeyRange branchAt(int rank, int depth) {
        NavigableMap<Integer, KeyRange> known = knownBranches.computeIfAbsent(depth, first -> new TreeMap<>());
        Map.Entry<Integer, KeyRange> before = known.floorEntry(rank);
        if (before != null && before.getValue().contains(rank)) {
            return before.getValue();
        }
        KeyRange branch = tree.branchAt(rank, depth).keys();
        known.put(branch.from(), branch);
        return branch;
    }
}
