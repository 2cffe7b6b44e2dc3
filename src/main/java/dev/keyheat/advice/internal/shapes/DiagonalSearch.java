package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.internal.chains.Crossings;
import dev.keyheat.advice.internal.chains.Diagonal;
import dev.keyheat.advice.internal.chains.Step;
import dev.keyheat.advice.internal.chance.Chance;
import dev.keyheat.advice.internal.chance.Run;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds diagonals: chains of cells, each far brighter than the rest of its band, that move one way through time. */
final class DiagonalSearch {
    /** One cell proves nothing alone, so it needs little surprise. A chain needs much more. */
    private static final double SURPRISE_OF_A_CELL = 4;

    private static final double SURPRISE_OF_A_CHAIN = 2 * Chance.SURPRISE_OF_A_SHAPE;

    private static final int FEWEST_BANDS = 4;

    /** Where rows are used in short bursts, a few neighbours come in order by chance, but with gaps and unevenly. */
    private static final int FEWEST_BANDS_OF_A_SWEEP = 8;

    private static final double LEAST_PART_OF_ITS_BANDS = 0.8;

    /** Any bright texture has short paths that go one way. */
    private static final int FEWEST_BANDS_OF_A_CROSSING_SWEEP = 40;

    /** The most that a sweep's upper quartile of bands may have over its lower one, as a factor. */
    private static final double MOST_UNEVEN = 2.5;

    /** A sweep's cells have at least this many times the load of so many cells on either side of it. */
    private static final double OVER_ITS_SURROUNDINGS = 2.5;

    private static final int WINDOWS_BESIDE = 6;

    /** A steep sweep spills into the cells next to it, so it needs to outshine those by less. */
    private static final double OVER_THE_REST_OF_ITS_BOX = 2;

    /** Of pairs of bands, the part in order less the part out of it. */
    private static final double IN_ORDER = 0.85;

    /** From end to end, a diagonal moves on by at least this many windows, and twice its own thickness. */
    private static final int LEAST_TRAVEL = 2;

    /** A band in which a chain is this many times as thick as usual has something else in it too. */
    private static final int CROSSED = 3;

    /** If more of its steps than this part reach past the others, the diagonal itself slows down there. */
    private static final double STRAY_STEPS = 0.015;

    /** A broad front is looked for at this many times a band's mean load, and goes on across so many bands that chance left dim. */
    private static final double OVER_ITS_MEAN = 1.3;

    private static final int BANDS_OF_A_BREAK = 5;
    /** It comes and goes within the log in this part of its bands. Keys that come into use in order stay in use. */
    private static final double PASSED_WITHIN_THE_LOG = 0.4;

    private final Grid grid;
    private final TableSchema table;
    private final double[][] accesses;
    private final double[] bandLoads;
    /** What each cell would have if its band kept step with the whole load. */
    private final double[][] even;

    private final double[] weights;

    /** That of each bright cell that is in no chain yet, and 0 for all others. */
    private final double[][] surprises;

    private DiagonalSearch(Grid grid, TableSchema table) {
        this.grid = grid;
        this.table = table;
        accesses = Plane.accesses(grid);
        bandLoads = Plane.byBand(accesses, 0, grid.windows().count());
        double[] windowLoads = Plane.byWindow(accesses, 0, accesses.length);
        double all = Math.max(1, Arrays.stream(bandLoads).sum());
        weights = Chance.weights(grid);
        even = new double[accesses.length][windowLoads.length];
        surprises = new double[accesses.length][windowLoads.length];
        for (int band = 0; band < accesses.length; band++) {
            for (int window = 0; window < windowLoads.length; window++) {
                even[band][window] = bandLoads[band] * windowLoads[window] / all;
                Run cell = new Run(0, 1, accesses[band][window], even[band][window]);
                double surprise = cell.surprise() / weights[band];
                surprises[band][window] =
                        cell.ratio() >= BlockSearch.LEAST_RATIO && surprise >= SURPRISE_OF_A_CELL ? surprise : 0;
            }
        }
    }

    static List<Diagonal> in(Grid grid, TableSchema table) {
        DiagonalSearch search = new DiagonalSearch(grid, table);
        List<Diagonal> found = new ArrayList<>();
        for (int band = 0; band < search.accesses.length; band++) {
            for (int window = 0; window < grid.windows().count(); window++) {
                if (search.surprises[band][window] > 0) {
                    found.addAll(search.diagonalsAmong(search.cellsFrom(band, window)));
                }
            }
        }
        for (List<Step> chain : search.broadChains()) {
            search.diagonal(chain).ifPresent(broad -> replacePieces(found, new Diagonal(broad.steps(), false)));
        }
        return List.copyOf(found);
    }

    /** A broad front takes the place of the thin diagonals on it, unless those already cover it or have their keys to themselves. */
    private static void replacePieces(List<Diagonal> found, Diagonal broad) {
        List<Diagonal> pieces = found.stream()
                .filter(other -> broad.steps().stream().anyMatch(other.middle()::overlaps))
                .toList();
        int covered = pieces.stream().mapToInt(piece -> piece.steps().size()).sum();
        if (covered < LEAST_PART_OF_ITS_BANDS * broad.steps().size()
                && pieces.stream().noneMatch(Diagonal::ownsItsKeys)) {
            found.removeAll(pieces);
            found.add(broad);
        }
    }

    /**
     * A broad front that drifts across keys in use, as a sliding window of reads does, lights each band for so long that no
     * cell stands out of it. Each band's bright stretch as a whole does, and it moves little from one band to the next.
     */
    private List<List<Step>> broadChains() {
        List<List<Step>> chains = new ArrayList<>();
        IntStream.range(0, accesses.length)
                .filter(band -> table.at(middleOf(band)).schema().firstMoving().isEmpty())
                .mapToObj(this::brightStretch)
                .flatMap(Optional::stream)
                .forEachOrdered(step -> {
                    List<Step> chain = chains.isEmpty() ? List.of() : chains.get(chains.size() - 1);
                    Step last = chain.isEmpty() ? null : chain.get(chain.size() - 1);
                    if (last == null
                            || step.band() - last.band() > BANDS_OF_A_BREAK
                            || rowTypeOf(step.band()) != rowTypeOf(last.band())
                            || 2 * Math.abs(step.centre() - last.centre()) > last.thickness()) {
                        chains.add(new ArrayList<>());
                    }
                    chains.get(chains.size() - 1).add(step);
                });
        return chains.stream()
                .filter(chain -> chain.size() >= FEWEST_BANDS_OF_A_CROSSING_SWEEP
                        && Sampling.share(
                                        chain,
                                        step -> step.first() > 0
                                                && step.last() < grid.windows().count() - 1)
                                >= PASSED_WITHIN_THE_LOG)
                .toList();
    }

    private Optional<Step> brightStretch(int band) {
        Run bright = Run.likeliest(accesses[band], even[band], OVER_ITS_MEAN);
        Run rest = new Run(0, 1, bandLoads[band] - bright.observed(), bandLoads[band] - bright.expected());
        double surprise = (bright.surprise() + rest.departure()) / weights[band];
        return Optional.of(bright)
                .filter(run -> run.size() >= WINDOWS_BESIDE
                        && rest.observed() > 0
                        && run.ratio() >= OVER_ITS_SURROUNDINGS * rest.ratio()
                        && surprise >= 2 * SURPRISE_OF_A_CELL)
                .map(run -> new Step(
                        band, run.from(), run.to() - 1, (run.from() + run.to() - 1) / 2.0, run.observed(), surprise));
    }

    /** Cells that hang together are several diagonals that cross or meet, or else perhaps one. */
    private List<Diagonal> diagonalsAmong(List<Step> cells) {
        List<Step> chain = List.copyOf(cells.stream()
                .collect(Collectors.toMap(Step::band, cell -> cell, Step::joined, TreeMap::new))
                .values());
        Optional<Diagonal> whole = diagonal(chain).filter(diagonal -> diagonal.isOfNewKeys(table) || isASweep(chain));
        List<Diagonal> several = Crossings.untangle(cells, FEWEST_BANDS_OF_A_CROSSING_SWEEP).stream()
                .filter(this::isASweep)
                .flatMap(path -> diagonal(path).stream())
                .toList();
        return whole.isEmpty() || several.size() > 1 ? several : List.of(whole.get());
    }

    private boolean isASweep(List<Step> chain) {
        return isSteady(chain) && outshinesItsSurroundings(chain);
    }

    /** Takes the bright cells that hang together with one, within its row type, so that two tails do not join. */
    private List<Step> cellsFrom(int firstBand, int firstWindow) {
        int rowType = rowTypeOf(firstBand);
        List<Step> cells = new ArrayList<>();
        Deque<int[]> open = new ArrayDeque<>(List.of(new int[] {firstBand, firstWindow}));
        while (!open.isEmpty()) {
            int[] cell = open.pop();
            int band = cell[0];
            int window = cell[1];
            if (surprises[band][window] > 0 && rowTypeOf(band) == rowType) {
                cells.add(new Step(band, window, window, window, accesses[band][window], surprises[band][window]));
                surprises[band][window] = 0;
                for (int near = Math.max(0, band - Step.REACH);
                        near <= Math.min(accesses.length - 1, band + Step.REACH);
                        near++) {
                    for (int then = Math.max(0, window - Step.REACH);
                            then <= Math.min(accesses[0].length - 1, window + Step.REACH);
                            then++) {
                        if (surprises[near][then] > 0) {
                            open.push(new int[] {near, then});
                        }
                    }
                }
            }
        }
        return cells;
    }

    private Optional<Diagonal> diagonal(List<Step> chain) {
        double thickness = Sampling.median(chain.stream().mapToDouble(Step::thickness));
        List<Step> steps = chain.stream()
                .filter(step -> step.thickness() <= CROSSED * (thickness + 1))
                .toList();
        DoubleSummaryStatistics centres =
                steps.stream().mapToDouble(Step::centre).summaryStatistics();
        if (steps.size() < FEWEST_BANDS
                || steps.stream().mapToDouble(Step::surprise).sum() < SURPRISE_OF_A_CHAIN
                || centres.getMax() - centres.getMin() < Math.max(LEAST_TRAVEL, 2 * thickness)
                || !isInOrder(steps)) {
            return Optional.empty();
        }
        return Optional.of(new Diagonal(
                withoutStrayEnds(steps, thickness),
                Sampling.median(steps.stream().mapToDouble(step -> step.observed() / bandLoads[step.band()]))
                        >= Diagonal.OWNS_ITS_KEYS));
    }

    /** A cell that is bright by chance widens the step beside it. One or two such steps must not move the diagonal's start or end. */
    private List<Region> withoutStrayEnds(List<Step> steps, double thickness) {
        TimeRange time = steps.stream()
                .filter(step -> step.thickness() <= thickness + 1)
                .map(step -> region(step).time())
                .reduce(TimeRange::span)
                .orElseThrow();
        List<Region> all = steps.stream().map(this::region).toList();
        boolean stray = Sampling.share(all, step -> !time.covers(step.time())) <= STRAY_STEPS;
        return all.stream()
                .map(step -> TimeRanges.shared(step.time(), time)
                        .filter(within -> stray)
                        .map(within -> new Region(step.keys(), within))
                        .orElse(step))
                .toList();
    }

    private static boolean isSteady(List<Step> chain) {
        int spanned = chain.get(chain.size() - 1).band() - chain.get(0).band() + 1;
        return chain.size() >= Math.max(FEWEST_BANDS_OF_A_SWEEP, LEAST_PART_OF_ITS_BANDS * spanned)
                && Sampling.quantile(chain.stream().mapToDouble(Step::observed), 0.75)
                        <= MOST_UNEVEN * Sampling.quantile(chain.stream().mapToDouble(Step::observed), 0.25);
    }

    /**
     * A sweep is brighter than the cells just before it and those just after. Neither the edge of a bright area is, nor some
     * cells of a nearly bright block that chance has lifted and lined up.
     */
    private boolean outshinesItsSurroundings(List<Step> chain) {
        double onPath = chain.stream().mapToDouble(Step::observed).sum()
                / chain.stream().mapToInt(Step::thickness).sum();
        return onPath
                        >= OVER_ITS_SURROUNDINGS
                                * Math.max(
                                        meanFrom(chain, step -> step.first() - WINDOWS_BESIDE),
                                        meanFrom(chain, step -> step.last() + 1))
                && onPath >= OVER_THE_REST_OF_ITS_BOX * meanOffPath(chain);
    }

    /** Of the cells in a chain's bands and windows that are not on it. */
    private double meanOffPath(List<Step> chain) {
        int first = chain.stream().mapToInt(Step::first).min().orElseThrow();
        int last = chain.stream().mapToInt(Step::last).max().orElseThrow();
        return chain.stream()
                .flatMapToDouble(step -> IntStream.rangeClosed(first, last)
                        .filter(window -> window < step.first() || window > step.last())
                        .mapToDouble(window -> accesses[step.band()][window]))
                .average()
                .orElse(0);
    }

    private double meanFrom(List<Step> chain, ToIntFunction<Step> firstWindow) {
        return chain.stream()
                .flatMapToDouble(step -> IntStream.range(
                                firstWindow.applyAsInt(step), firstWindow.applyAsInt(step) + WINDOWS_BESIDE)
                        .filter(window -> window >= 0 && window < accesses[step.band()].length)
                        .mapToDouble(window -> accesses[step.band()][window]))
                .average()
                .orElse(0);
    }

    /** Two bands in the same window say nothing either way, but a block, which has no others, is no diagonal. */
    private static boolean isInOrder(List<Step> steps) {
        long net = 0;
        long pairs = 0;
        for (int one = 0; one < steps.size(); one++) {
            for (int other = one + 1; other < steps.size(); other++) {
                int order = Long.signum(
                        Math.round(steps.get(other).centre() - steps.get(one).centre()));
                net += order;
                pairs += Math.abs(order);
            }
        }
        return Math.abs(net) >= IN_ORDER * pairs && 4 * pairs >= (long) steps.size() * (steps.size() - 1);
    }

    /** The band at the edge of a row type may hold keys of the next one too, and the last window may outlast the log. */
    private Region region(Step step) {
        Region cells = grid.cell(step.band(), step.first()).span(grid.cell(step.band(), step.last()));
        TimeRange log = grid.index().bulk().time();
        return new Region(
                table.sections().partsOf(cells.keys()).stream()
                        .filter(part -> table.sections().sortAt(part.from()) == rowTypeOf(step.band()))
                        .reduce(KeyRange::span)
                        .orElseThrow(),
                new TimeRange(
                        Math.max(log.start(), cells.time().start()),
                        Math.max(log.start(), Math.min(log.end(), cells.time().end()))));
    }

    private int rowTypeOf(int band) {
        return table.sections().sortAt(middleOf(band));
    }

    private int middleOf(int band) {
        KeyRange keys = grid.bands().get(band);
        return keys.from() + keys.size() / 2;
    }
}
