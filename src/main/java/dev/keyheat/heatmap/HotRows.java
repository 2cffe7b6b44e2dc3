package dev.keyheat.heatmap;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Bisection;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.SameKeys;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the single rows that stand out in a grid, so that a picture can name them. */
final class HotRows {
    /** A row, and its part of the load in view. */
    record Row(int rank, double share) {}

    private static final int MOST = 4;

    /** A row stands out when it carries this many times the load of the mean band, or of the mean key. */
    private static final int TIMES_THE_MEAN = 3;

    /** A row that shares its band is named only from this part of the load on; below it, chance picks the hottest. */
    private static final double LEAST_SHARE = 0.01;

    /** Fewer accesses than this to one row are chance, whatever their share. */
    private static final int FEWEST_ACCESSES = 10;

    private HotRows() {}

    /** Hottest first. */
    static List<Row> of(Grid grid) {
        Bands bands = grid.bands();
        double total =
                IntStream.range(0, bands.count()).mapToDouble(grid::bandLoad).sum();
        List<Row> alone = IntStream.range(0, bands.count())
                .filter(band -> bands.get(band).size() == 1 && grid.bandLoad(band) > 0)
                .mapToObj(band -> new Row(bands.get(band).from(), grid.bandLoad(band) / total))
                .sorted(Comparator.comparingDouble(row -> -row.share))
                .toList();
        // The bands that a filter has emptied would make any row that is left seem hot.
        long compared = grid.counted() == grid.index()
                ? bands.count()
                : IntStream.range(0, bands.count())
                        .filter(band -> grid.bandLoad(band) > 0)
                        .count();
        List<Row> bright = alone.stream()
                .filter(row -> row.share * (double) compared > TIMES_THE_MEAN)
                .limit(MOST)
                .toList();
        if (!bright.isEmpty()) {
            return bright;
        }
        double least = Math.max(
                Math.max(LEAST_SHARE, FEWEST_ACCESSES / total),
                Math.min(
                        0.5,
                        (double) TIMES_THE_MEAN / Math.max(1, countedKeys(grid).size())));
        return Stream.concat(alone.stream().limit(1), amongOthers(grid, total))
                .filter(row -> row.share > least && bands.keys().size() > 1)
                .max(Comparator.comparingDouble(Row::share))
                .stream()
                .toList();
    }

    /** The rows that may be hot in bands of several keys. With many bands, each such row has its own. */
    private static Stream<Row> amongOthers(Grid grid, double total) {
        if (grid.loadMetric() != Metric.OPERATIONS || total == 0) {
            return Stream.empty();
        }
        AccessIndex index = grid.counted();
        KeyRange keys = countedKeys(grid);
        IntUnaryOperator inGrid =
                rank -> SameKeys.in(grid.index(), index, KeyRange.of(rank)).from();
        int first = index.firstRecord(keys.from());
        int records = index.firstRecord(keys.to()) - first;
        int stride = (int) Math.max(1, LEAST_SHARE * records);
        // A hot row is a long run of records, which a probe every so many records cannot miss.
        return IntStream.range(0, records / stride)
                .map(probe -> index.rankAt(first + probe * stride))
                .distinct()
                .filter(rank -> grid.bands()
                                .get(grid.bands().bandOf(inGrid.applyAsInt(rank)))
                                .size()
                        > 1)
                .boxed()
                .max(Comparator.comparingInt(rank -> index.firstRecord(rank + 1) - index.firstRecord(rank)))
                .map(rank -> new Row(
                        inGrid.applyAsInt(rank),
                        accesses(index, rank, grid.windows().time()) / total))
                .stream();
    }

    /** Those in view that a filter keeps, as ranks of the index that it makes. */
    private static KeyRange countedKeys(Grid grid) {
        return SameKeys.in(grid.counted(), grid.index(), grid.bands().keys());
    }

    private static long accesses(AccessIndex index, int rank, TimeRange time) {
        int from = firstFrom(time.start(), index, rank);
        int to = firstFrom(time.end(), index, rank);
        return index.hasCounts()
                ? IntStream.range(from, to).mapToLong(index::count).sum()
                : (long) to - from;
    }

    /** A key's records are in time order. */
    private static int firstFrom(long time, AccessIndex index, int rank) {
        return Bisection.first(
                index.firstRecord(rank), index.firstRecord(rank + 1), record -> index.time(record) >= time);
    }
}
