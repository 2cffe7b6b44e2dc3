package dev.keyheat.heatmap;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import java.util.Arrays;
import java.util.Optional;

/**
 * Adds to a grid some accesses that its index lacks. That takes time for the cells and for those accesses, and none for
 * the index. A band takes the new keys from its own first key up to the next band's.
 */
final class AppendedCells {
    private static final double MICROS_A_MILLISECOND = 1_000;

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
        // An old scan may cross a new key, and only the index can tell which do.
        if (grid.metric() == Metric.ROWS_SCANNED) {
            return Optional.empty();
        }
        return windowsUpTo(end)
                .flatMap(windows -> appended.isEmpty()
                        ? Optional.of(grid.with(windows, widened(windows), grid.appendedRows()))
                        : bandsIn(appended.get()).map(theirs -> add(appended.get(), theirs, windows, progress)));
    }

    private Grid add(AccessIndex appended, Bands theirs, Windows windows, Progress progress) {
        Cells sum = widened(windows);
        addTo(sum, Cells.of(appended, grid.metric(), theirs, windows, progress));
        AppendedRows rows = grid.metric() == Metric.DISTINCT_ROWS
                ? grid.appendedRows().count(appended, theirs, windows, grid.counted(), sum.values())
                : AppendedRows.NONE;
        return grid.with(windows, sum, rows);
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
        boolean isMean = grid.metric() == Metric.MEAN_LATENCY;
        Cells cells = new Cells(new double[size], new long[size], new long[size], new long[isMean ? size : 0]);
        Arrays.fill(cells.values(), grid.metric().isLatency() ? Double.NaN : 0);
        for (int band = 0; band < bands.count(); band++) {
            for (int window = 0, cell = band * windows.count();
                    window < grid.windows().count();
                    window++, cell++) {
                cells.values()[cell] = grid.value(band, window);
                cells.accesses()[cell] = grid.accesses(band, window);
                cells.failures()[cell] = grid.failures(band, window);
                if (isMean) {
                    cells.timed()[cell] = grid.timed(band, window);
                }
            }
        }
        return cells;
    }

    private void addTo(Cells sum, Cells more) {
        for (int cell = 0; cell < sum.values().length; cell++) {
            if (more.accesses()[cell] > 0) {
                sum.values()[cell] = valueOfBoth(sum, more, cell);
                sum.accesses()[cell] += more.accesses()[cell];
            }
        }
        Arrays.setAll(sum.timed(), cell -> sum.timed()[cell] + more.timed()[cell]);
        for (int cell = 0; cell < more.failures().length; cell++) {
            sum.failures()[cell] += more.failures()[cell];
        }
    }

    /** Distinct rows are left to {@link AppendedRows}. */
    private double valueOfBoth(Cells old, Cells more, int cell) {
        double before = old.values()[cell];
        double added = more.values()[cell];
        if (Double.isNaN(before) || Double.isNaN(added)) {
            return Double.isNaN(before) ? added : before;
        }
        return switch (grid.metric()) {
            case MAX_LATENCY -> Math.max(before, added);
            case MEAN_LATENCY ->
                (micros(old, cell) + micros(more, cell))
                        / (MICROS_A_MILLISECOND * (double) (old.timed()[cell] + more.timed()[cell]));
            case DISTINCT_ROWS -> before;
            default -> before + added;
        };
    }

    /** The sum behind a mean latency. It is a whole number, so rounding undoes the error of the division. */
    private static double micros(Cells cells, int cell) {
        return Math.rint(cells.values()[cell] * MICROS_A_MILLISECOND * (double) cells.timed()[cell]);
    }
}
