package dev.keyheat.heatmap;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

/**
 * Adds to a grid some accesses that its index lacks. That takes time for the cells and for those accesses, and none for
 * the index. A band takes the new keys from its own first key up to the next band's.
 */
final class AppendedCells {
    /** A mean has lost its weights, a row may have been counted already, and old scans cross new keys. */
    private static final Set<Metric> NEED_THE_INDEX =
            Set.of(Metric.MEAN_LATENCY, Metric.DISTINCT_ROWS, Metric.ROWS_SCANNED);

    private final Grid grid;
    private final AccessIndex index;
    private final Bands bands;

    AppendedCells(Grid grid) {
        this.grid = grid;
        index = grid.index();
        bands = grid.bands();
    }

    /** See {@link Grid#plus}. */
    Optional<Grid> add(Optional<AccessIndex> appended, long end, Progress progress) {
        return windowsUpTo(end)
                .filter(windows -> !NEED_THE_INDEX.contains(grid.metric()))
                .flatMap(windows -> {
                    Cells sum = widened(windows);
                    if (appended.isEmpty()) {
                        return Optional.of(grid.with(windows, sum));
                    }
                    return bandsIn(appended.get())
                            .map(theirs -> Cells.of(appended.get(), grid.metric(), theirs, windows, progress))
                            .map(more -> grid.with(windows, addTo(sum, more)));
                });
    }

    /**
     * A grid of the log's whole time grows with it. It cannot where the index has outlying times that the new windows
     * might hold, or where the new time is so far off that it may be an outlier itself.
     */
    private Optional<Windows> windowsUpTo(long end) {
        Windows windows = grid.windows();
        TimeRange shown = windows.time();
        if (end <= shown.end() || !shown.covers(index.bulk().time())) {
            return Optional.of(windows);
        }
        return index.time().end() > shown.end() || end - shown.end() > shown.length()
                ? Optional.empty()
                : Optional.of(Windows.covering(new TimeRange(shown.start(), end), windows.length(), windows.start()));
    }

    /** None if a new key fits no band. A band of one key is named after it, and so takes no other. */
    private Optional<Bands> bandsIn(AccessIndex appended) {
        AccessIndex.Reader keys = index.reader();
        boolean showsAllKeys = bands.keys().size() == index.keys();
        int[] bounds = new int[bands.count() + 1];
        for (int band = 0; band <= bands.count(); band++) {
            boolean isFirst = band == 0;
            boolean isPastLast = band == bands.count();
            int rank = isPastLast ? bands.keys().to() : bands.get(band).from();
            // The keys between these two lie after all of the band above, and before all of this one.
            int afterAbove = isFirst ? 0 : appended.rankOf(keys.key(rank - 1).successor());
            int beforeThis = isPastLast ? appended.keys() : appended.rankOf(keys.key(rank));
            if (!showsAllKeys && (isFirst || isPastLast)) {
                bounds[band] = isFirst ? beforeThis : afterAbove;
            } else if (afterAbove == beforeThis || takesNewKeys(band - 1)) {
                bounds[band] = beforeThis;
            } else if (takesNewKeys(band)) {
                bounds[band] = afterAbove;
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(new Bands(bounds));
    }

    private boolean takesNewKeys(int band) {
        return band >= 0 && band < bands.count() && bands.get(band).size() > 1;
    }

    /** A copy of the grid's cells, with empty ones in the windows that it lacks. */
    private Cells widened(Windows windows) {
        int size = bands.count() * windows.count();
        Cells cells = new Cells(new double[size], new long[size], new long[size]);
        Arrays.fill(cells.values(), grid.metric().isLatency() ? Double.NaN : 0);
        for (int band = 0; band < bands.count(); band++) {
            for (int window = 0, cell = band * windows.count();
                    window < grid.windows().count();
                    window++, cell++) {
                cells.values()[cell] = grid.value(band, window);
                cells.accesses()[cell] = grid.accesses(band, window);
                cells.failures()[cell] = grid.failures(band, window);
            }
        }
        return cells;
    }

    private Cells addTo(Cells sum, Cells more) {
        double[] values = sum.values();
        for (int cell = 0; cell < values.length; cell++) {
            double value = more.values()[cell];
            if (grid.metric() != Metric.MAX_LATENCY) {
                values[cell] += value;
            } else if (Double.isNaN(values[cell]) || value > values[cell]) {
                values[cell] = value;
            }
            sum.accesses()[cell] += more.accesses()[cell];
        }
        for (int cell = 0; cell < more.failures().length; cell++) {
            sum.failures()[cell] += more.failures()[cell];
        }
        return sum;
    }
}
