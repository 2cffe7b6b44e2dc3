package dev.keyheat.heatmap;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.heatmap.internal.FieldTree;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One metric over bands and windows. Immutable; its counts add up exactly to those of its {@link #region}. */
public final class Grid {
    private final AccessIndex index;
    private final AccessIndex counted;
    private final Metric metric;
    private final Bands bands;
    private final Windows windows;
    private final double[] values;
    private final long[] accesses;
    private final long[] failures;
    private final long[] timed;
    private final double[] bandLoads;
    private final double[] windowLoads;
    private final double hottest;
    private final double mean;

    /** Null in a grid that was made for its numbers alone. */
    private final @Nullable FieldTree tree;

    private @Nullable List<HotRows.Row> hotRows;

    private AppendedRows appendedRows = AppendedRows.NONE;

    /** The same cells in each metric that {@link #withMetric} has counted so far. All of those grids share it. */
    private Map<Metric, Grid> byMetric = new ConcurrentHashMap<>();

    private Grid(
            AccessIndex index,
            AccessIndex counted,
            @Nullable FieldTree tree,
            Metric metric,
            Bands bands,
            Windows windows,
            Cells cells) {
        this.index = index;
        this.counted = counted;
        this.tree = tree;
        this.metric = metric;
        this.bands = bands;
        this.windows = windows;
        values = cells.values();
        accesses = cells.accesses();
        failures = cells.failures();
        timed = cells.timed();
        bandLoads = new double[bands.count()];
        windowLoads = new double[windows.count()];
        boolean loadIsValue = loadMetric() == metric;
        double max = 0;
        double sum = 0;
        int measured = 0;
        for (int band = 0, cell = 0; band < bands.count(); band++) {
            for (int window = 0; window < windows.count(); window++, cell++) {
                double load = loadIsValue ? values[cell] : (double) accesses[cell];
                bandLoads[band] += load;
                windowLoads[window] += load;
                if (!Double.isNaN(values[cell])) {
                    max = Math.max(max, values[cell]);
                    sum += values[cell];
                    measured++;
                }
            }
        }
        hottest = max;
        mean = sum / Math.max(1, measured);
    }

    /** A grid for its numbers. Its bands follow the delimiter, so it does not wait for the key schema. */
    public static Grid of(AccessIndex index, GridSpec spec, Progress progress) {
        return of(index, index, null, spec, progress);
    }

    /**
     * A grid to be drawn. Its bands keep row types apart and follow the fields of binary keys, and the slow work of
     * naming its keys is done here, so that painting it is quick.
     */
    public static Grid toDraw(AccessIndex index, GridSpec spec, Progress progress) {
        return toDraw(index, index, spec, progress);
    }

    /**
     * A grid to be drawn, of one index's accesses on the bands of another that has all its keys. The spec's viewport and
     * every region of the grid are the frame's.
     */
    public static Grid toDraw(AccessIndex frame, AccessIndex counted, GridSpec spec, Progress progress) {
        return of(frame, counted, FieldTree.of(frame, progress), spec, progress);
    }

    private static Grid of(
            AccessIndex index, AccessIndex counted, @Nullable FieldTree tree, GridSpec spec, Progress progress) {
        Resolution resolution = new Resolution(index, spec);
        Windows windows = resolution.windows();
        BandCutter cutter = new BandCutter(index, tree, spec.viewport().keys());
        boolean automatic = spec.bands() == GridSpec.AUTOMATIC;
        Bands bands;
        if (spec.depth() != GridSpec.AUTOMATIC) {
            bands = cutter.byPrefix(spec.depth(), automatic ? GridSpec.MOST_BANDS : spec.bands());
        } else {
            bands = automatic ? cutter.alike(resolution.bands(windows)) : cutter.counted(spec.bands());
        }
        return count(index, counted, tree, spec.metric(), bands, windows, progress);
    }

    private static Grid count(
            AccessIndex index,
            AccessIndex counted,
            @Nullable FieldTree tree,
            Metric metric,
            Bands bands,
            Windows windows,
            Progress progress) {
        Cells cells = Cells.of(counted, metric, bands.in(counted, index), windows, progress);
        Grid grid = new Grid(index, counted, tree, metric, bands, windows, cells);
        if (tree != null) {
            grid.hotRows = HotRows.of(grid);
        }
        return grid;
    }

    /** Another metric over the same cells. Each is counted once: a caller that comes meanwhile waits for it. */
    public Grid withMetric(Metric other, Progress progress) {
        Grid known = other == metric ? this : byMetric.get(other);
        if (known != null) {
            return known;
        }
        byMetric.putIfAbsent(metric, this);
        return byMetric.computeIfAbsent(other, wanted -> {
            Grid grid = count(index, counted, tree, wanted, bands, windows, progress);
            grid.byMetric = byMetric;
            return grid;
        });
    }

    /** Another index's accesses on the same bands, over some time in windows like these. */
    public Grid counting(AccessIndex other, TimeRange time, Progress progress) {
        return count(
                index, other, tree, metric, bands, Windows.covering(time, windows.length(), windows.start()), progress);
    }

    /**
     * All keys of another index, over this grid's windows and at its resolution: the same traffic under another key,
     * ready to be compared on one scale.
     */
    public Grid alongside(AccessIndex other, Progress progress) {
        FieldTree theirTree = tree == null ? null : FieldTree.of(other, progress);
        Bands theirs =
                new BandCutter(other, theirTree, new KeyRange(0, other.keys())).alike(Math.max(bands.count(), 16));
        return count(other, other, theirTree, metric, theirs, windows, progress);
    }

    /**
     * These cells with some accesses that the index lacks, at a cost that does not grow with the index. The result is
     * for drawing: whatever is counted afresh from it, such as another metric, leaves those accesses out again.
     *
     * @param end where the log's time now ends. A grid of all its time gets windows up to there
     * @return none if the exact cells need an index of all the accesses
     */
    public Optional<Grid> plus(Optional<AccessIndex> appended, long end, Progress progress) {
        return new AppendedCells(this).add(appended, end, progress);
    }

    /** Other cells on the same bands, beside which the same rows are named. */
    Grid with(Windows others, Cells cells, AppendedRows rows) {
        Grid grid = new Grid(index, counted, tree, metric, bands, others, cells);
        grid.hotRows = hotRows;
        grid.appendedRows = rows;
        return grid;
    }

    /** The distinct rows that {@link #plus} has counted. */
    AppendedRows appendedRows() {
        return appendedRows;
    }

    /** The accesses that a cell's mean latency is taken over. */
    long timed(int band, int window) {
        return timed[band * windows.count() + window];
    }

    FieldTree tree() {
        return tree != null ? tree : FieldTree.of(index, Progress.NONE);
    }

    List<HotRows.Row> hotRows() {
        return hotRows != null ? hotRows : HotRows.of(this);
    }

    /** The index that its bands and regions are of. */
    public AccessIndex index() {
        return index;
    }

    /** The index whose accesses fill the cells: {@link #index}, or a part of it. */
    public AccessIndex counted() {
        return counted;
    }

    public Metric metric() {
        return metric;
    }

    public Bands bands() {
        return bands;
    }

    public Windows windows() {
        return windows;
    }

    /** The viewport, widened to whole windows. */
    public Region region() {
        return new Region(bands.keys(), windows.time());
    }

    public Region cell(int band, int window) {
        return new Region(bands.get(band), windows.get(window));
    }

    /** A cell's metric. A latency is NaN where the cell has none. */
    public double value(int band, int window) {
        return values[band * windows.count() + window];
    }

    /** A cell's operations, whatever the metric. */
    public long accesses(int band, int window) {
        return accesses[band * windows.count() + window];
    }

    /** Those of a cell's operations that failed, whatever the metric. */
    public long failures(int band, int window) {
        return failures.length == 0 ? 0 : failures[band * windows.count() + window];
    }

    /** The operations in all cells. */
    public long accesses() {
        return Arrays.stream(accesses).sum();
    }

    /** What the margins add up: the grid's own metric, or operations where that does not add up. */
    public Metric loadMetric() {
        return metric.isLatency() || metric == Metric.DISTINCT_ROWS ? Metric.OPERATIONS : metric;
    }

    public double bandLoad(int band) {
        return bandLoads[band];
    }

    public double windowLoad(int window) {
        return windowLoads[window];
    }

    public double hottest() {
        return hottest;
    }

    /** The mean cell. Empty cells count, except for latencies. */
    public double mean() {
        return mean;
    }

    /** The hottest cell that touches a region; of those nearly as hot, the one nearest to the region's middle. */
    public Region hottestCell(Region within) {
        return hottestCell(within, List.of());
    }

    /** The same among the cells that touch none of some other regions, unless only those have any load. */
    Region hottestCell(Region within, List<Region> avoided) {
        int top = bands.bandOf(within.keys().from());
        int bottom = bands.bandOf(within.keys().to() - 1);
        int left = windows.windowOf(within.time().start());
        int right = windows.windowOf(within.time().end() - 1);
        Region best = cell(top, left);
        double bestScore = 0;
        for (int band = top; band <= bottom; band++) {
            // Among other shapes, a diagonal's one bright cell in a band must not draw a mark that is about all keys.
            double most =
                    avoided.isEmpty() || top > 0 || bottom < bands.count() - 1 ? Double.MAX_VALUE : peakIfSteady(band);
            for (int window = left; window <= right; window++) {
                double offCentre = Math.abs(window - (left + right) / 2.0) / (right - left + 1)
                        + Math.abs(band - (top + bottom) / 2.0) / (bottom - top + 1) / 8;
                double score = Math.min(most, value(band, window)) * (1 - offCentre / 2);
                if (score > bestScore && avoided.stream().noneMatch(cell(band, window)::overlaps)) {
                    bestScore = score;
                    best = cell(band, window);
                }
            }
        }
        return bestScore == 0 && !avoided.isEmpty() ? hottestCell(within) : best;
    }

    /** What a band reaches in one window of ten. */
    private double peakIfSteady(int band) {
        return Sampling.quantile(
                IntStream.range(0, windows.count())
                        .mapToDouble(window -> value(band, window))
                        .filter(Double::isFinite),
                0.9);
    }
}
