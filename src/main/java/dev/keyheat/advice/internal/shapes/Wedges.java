package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.internal.chance.Chance;
import dev.keyheat.advice.internal.chance.Run;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the shapes that widen or narrow as time goes on. The search for rectangles gives each as a few blocks that touch. */
final class Wedges {
    /** A shape's time is cut into so many slices, of at least two windows each. */
    private static final int SLICES = 10;

    /** A line or a block that a wider one joins has two widths, and is two shapes. */
    private static final int FEWEST_WIDTHS = 3;

    /** A width is another if it is this many times the last, and so many bands more. */
    private static final double WIDER = 1.3;

    private static final int BANDS_WIDER = 3;

    /** The edge of a slice strays by chance, up to this part of its width. */
    private static final double STRAY = 0.15;

    /** A faint flank belongs to the shape, so a bright one is outlined as if it had no more than this many times the usual. */
    private static final double GREATEST_RATIO = 4;

    /** A wedge that has been seen on this part of the keys may go on to so many that its load counts as the usual one. */
    private static final double PART_THAT_MAY_OUTVOTE = 0.03;

    /** So many windows before or after a broad wedge show the load without it. */
    private static final int CALM_WINDOWS = 6;

    /** Beside a wedge, the load is as usual to within this factor. On a day's slope it rises everywhere. */
    private static final double AS_USUAL = 1.5;

    private final Grid grid;
    private final Plane plane;

    /** The plane must be one in which no search has claimed a cell. */
    Wedges(Plane plane) {
        grid = plane.grid;
        this.plane = plane;
    }

    /** The blocks, with those of each wedge made one. */
    List<Block> among(List<Block> blocks, TableSchema table) {
        List<Block> left = new ArrayList<>(blocks);
        List<Block> found = new ArrayList<>();
        while (!left.isEmpty()) {
            List<Block> touching = touching(left, table);
            Region whole = touching.stream()
                    .map(piece -> new Region(piece.keys(), piece.time()))
                    .reduce(Region::span)
                    .orElseThrow();
            double ratio = touching.stream().mapToDouble(Block::ratio).max().orElseThrow();
            Optional<Block> wedge =
                    isRange(left.get(0)) ? broad(whole, ratio).or(() -> wedge(whole, ratio)) : Optional.empty();
            found.add(wedge.orElse(left.get(0)));
            left.removeAll(wedge.isPresent() ? touching : List.of(left.get(0)));
        }
        return found.stream()
                .filter(block -> found.stream().noneMatch(other -> isPartOf(other, block)))
                .toList();
    }

    /** A broad wedge has pieces that touch none of the others. */
    private boolean isPartOf(Block wedge, Block piece) {
        return piece.steps().isEmpty()
                && isRange(piece)
                && piece.ratio() <= WIDER * wedge.ratio()
                && wedge.steps().stream()
                        .anyMatch(step -> step.keys()
                                        .contains(piece.keys().from()
                                                + piece.keys().size() / 2)
                                && step.time()
                                        .contains(piece.time().start()
                                                + piece.time().length() / 2));
    }

    /**
     * Operations stand out against those of the other keys, so a wedge seems to end once it has half of them. Against the
     * load before it began, or after it ended, it shows whole.
     */
    private Optional<Block> broad(Region seen, double ratio) {
        Region all = new Region(grid.index().whole().keys(), grid.windows().time());
        if (plane.usualRate > 0
                || seen.keys().size() < PART_THAT_MAY_OUTVOTE * all.keys().size()) {
            return Optional.empty();
        }
        int first = grid.windows().windowOf(seen.time().start());
        int end = grid.windows().windowOf(seen.time().end() - 1) + 1;
        return against(first - CALM_WINDOWS, first)
                .flatMap(before -> before.wedge(
                        new Region(
                                all.keys(),
                                new TimeRange(
                                        seen.time().start(),
                                        grid.index().bulk().time().end())),
                        ratio))
                .or(() -> against(end, end + CALM_WINDOWS)
                        .flatMap(after -> after.wedge(
                                new Region(
                                        all.keys(),
                                        new TimeRange(
                                                grid.index().bulk().time().start(),
                                                seen.time().end())),
                                ratio)))
                .filter(block -> 2 * block.keys().size() > all.keys().size());
    }

    /** A search in which each cell is expected to have what the typical one has between two windows; none if the log lacks those. */
    private Optional<Wedges> against(int fromWindow, int toWindow) {
        if (fromWindow < 0 || toWindow > plane.windows()) {
            return Optional.empty();
        }
        double level = Arrays.stream(Plane.byBand(plane.expected, fromWindow, toWindow))
                        .average()
                        .orElse(0)
                / CALM_WINDOWS;
        double[][] steady = new double[plane.bands()][plane.windows()];
        Arrays.stream(steady).forEach(band -> Arrays.fill(band, level));
        return Optional.of(new Wedges(Plane.ofAccesses(grid, plane.observed, steady)));
    }

    /** The first block, and all that a chain of neighbours leads to. */
    private List<Block> touching(List<Block> blocks, TableSchema table) {
        List<Block> chain = new ArrayList<>(blocks.subList(0, 1));
        for (int at = 0; at < chain.size(); at++) {
            Block last = chain.get(at);
            chain.addAll(blocks.stream()
                    .filter(other -> !chain.contains(other)
                            && isRange(other)
                            && table.sections().sectionAt(other.keys().from())
                                    == table.sections().sectionAt(last.keys().from()))
                    .filter(other -> withMargins(last).overlaps(new Region(other.keys(), other.time())))
                    .toList());
        }
        return chain;
    }

    /** A hot row, and what befalls the whole table, stay shapes of their own. */
    private boolean isRange(Block block) {
        return block.keys().size() > 1 && !Block.isWholeTable(block.keys(), grid.index());
    }

    private Region withMargins(Block block) {
        long window = grid.windows().length();
        return new Region(
                keysOf(
                        Math.max(0, firstBand(block.keys()) - BANDS_WIDER),
                        Math.min(plane.bands(), endBand(block.keys()) + BANDS_WIDER)),
                new TimeRange(block.time().start() - window, block.time().end() + window));
    }

    private Optional<Block> wedge(Region whole, double ratio) {
        int first = grid.windows().windowOf(whole.time().start());
        int windows = grid.windows().windowOf(whole.time().end() - 1) + 1 - first;
        if (windows < 2 * SLICES) {
            return Optional.empty();
        }

        int[] cuts = IntStream.rangeClosed(0, SLICES)
                .map(slice -> first + slice * windows / SLICES)
                .toArray();
        List<Run> slices = IntStream.range(0, SLICES)
                .mapToObj(slice -> brightBands(whole.keys(), cuts[slice], cuts[slice + 1], ratio))
                .toList();
        if (!isTapered(slices)) {
            return Optional.empty();
        }
        List<Region> steps = IntStream.range(0, SLICES)
                .mapToObj(slice -> step(whole, slices.get(slice), cuts[slice], cuts[slice + 1]))
                .toList();
        Region covered = steps.stream().reduce(Region::span).orElseThrow();
        return Optional.of(new Block(covered.keys(), List.of(covered.time()), ratio, steps));
    }

    /** Among the bands of some keys, the run that stands out between two windows; an empty one if none does beyond chance, or if the rest do too. */
    private Run brightBands(KeyRange keys, int fromWindow, int toWindow, double ratio) {
        int from = firstBand(keys);
        int to = endBand(keys);
        double[] observed = Plane.byBand(plane.observed, fromWindow, toWindow);
        double[] expected = Plane.byBand(plane.expected, fromWindow, toWindow);
        Run within = Run.likeliest(
                Arrays.copyOfRange(observed, from, to),
                Arrays.copyOfRange(expected, from, to),
                Math.max(BlockSearch.LEAST_RATIO, Math.min(GREATEST_RATIO, ratio)));
        boolean certain = 2 * within.surprise() >= Chance.SURPRISE_OF_A_SHAPE * plane.dispersion(from, to);
        Run all = Run.of(observed, expected, from, to);
        boolean calmBeside = all.observed() - within.observed()
                <= AS_USUAL * (all.expected() - within.expected()) + STRAY * within.observed();
        return certain && calmBeside ? Run.of(observed, expected, from + within.from(), from + within.to()) : Run.NONE;
    }

    /** Whether the runs widen up to the widest and narrow behind it, by several steps on one side at least. */
    private static boolean isTapered(List<Run> runs) {
        int widest = runs.indexOf(Collections.max(runs, Comparator.comparingInt(Run::size)));
        List<Run> rising = runs.subList(0, widest + 1);
        List<Run> falling = new ArrayList<>(runs.subList(widest, runs.size()));
        Collections.reverse(falling);
        return areNested(rising) && areNested(falling) && Math.max(widths(rising), widths(falling)) >= FEWEST_WIDTHS;
    }

    /** Whether each run holds the one before. */
    private static boolean areNested(List<Run> runs) {
        return runs.stream().noneMatch(Run::isEmpty)
                && IntStream.range(1, runs.size()).allMatch(at -> {
                    Run before = runs.get(at - 1);
                    double stray = 1 + STRAY * before.size();
                    return runs.get(at).from() <= before.from() + stray
                            && runs.get(at).to() >= before.to() - stray;
                });
    }

    private static int widths(List<Run> widening) {
        int widths = 1;
        int width = widening.get(0).size();
        for (Run run : widening) {
            if (run.size() >= Math.max(WIDER * width, width + BANDS_WIDER)) {
                widths++;
                width = run.size();
            }
        }
        return widths;
    }

    /** Where it reaches an edge of the whole shape, it has that edge, which came from the records. */
    private Region step(Region whole, Run bands, int fromWindow, int toWindow) {
        Region cells = grid.cell(bands.from(), fromWindow).span(grid.cell(bands.to() - 1, toWindow - 1));
        return new Region(
                new KeyRange(
                        Math.max(whole.keys().from(), cells.keys().from()),
                        Math.min(whole.keys().to(), cells.keys().to())),
                new TimeRange(
                        Math.max(whole.time().start(), cells.time().start()),
                        Math.min(whole.time().end(), cells.time().end())));
    }

    private int firstBand(KeyRange keys) {
        return grid.bands().bandOf(keys.from());
    }

    private int endBand(KeyRange keys) {
        return grid.bands().bandOf(keys.to() - 1) + 1;
    }

    private KeyRange keysOf(int fromBand, int toBand) {
        return grid.bands().get(fromBand).span(grid.bands().get(toBand - 1));
    }
}
