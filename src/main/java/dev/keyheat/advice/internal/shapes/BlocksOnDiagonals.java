package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.chains.Diagonal;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what is bright on a thick diagonal, such as a busy tenant on each step of a staircase, against the rest of its step. */
final class BlocksOnDiagonals {
    /** With fewer bands on the path at one time, none has enough others to stand out from. */
    private static final int FEWEST_BANDS = 8;

    /** Where one step ends within a window and the next begins, this quantile of its cells is that of the brighter step. */
    private static final double USUAL_CELL = 0.75;

    /**
     * New keys may be the busiest for a while, and then each band has its turn. A band with a block in it ends up with
     * this many times the load of most.
     */
    private static final double BUSIER_IN_ALL = 1.5;

    private BlocksOnDiagonals() {}

    static List<Block> of(Diagonal diagonal, Grid grid, TableSchema table, Progress progress) {
        KeySet busier = busierBands(diagonal, grid);
        if (busier.isEmpty()) {
            return List.of();
        }
        double[][] observed = Plane.accesses(grid);
        Plane plane = Plane.ofAccesses(grid, observed, usual(diagonal, grid, observed));
        plane.claimUnexpected();
        return BlockSearch.in(plane, table, progress).stream()
                .filter(block -> !busier.within(KeySet.of(block.keys())).isEmpty())
                .flatMap(block -> onThePath(block, diagonal).stream())
                .toList();
    }

    /** Off the path nothing is counted or expected, so the search cannot tell that a block has ended there. */
    private static Optional<Block> onThePath(Block block, Diagonal diagonal) {
        return diagonal.steps().stream()
                .filter(step -> step.keys().overlaps(block.keys()))
                .map(Region::time)
                .reduce(TimeRange::span)
                .flatMap(path -> block.during(List.of(path)));
    }

    private static KeySet busierBands(Diagonal diagonal, Grid grid) {
        List<Integer> bands = diagonal.steps().stream()
                .flatMap(step -> bandsOf(step, grid).boxed())
                .distinct()
                .toList();
        double usual = Sampling.median(bands.stream().mapToDouble(grid::bandLoad));
        return new KeySet(bands.stream()
                .filter(band -> grid.bandLoad(band) >= BUSIER_IN_ALL * usual)
                .map(grid.bands()::get)
                .toList());
    }

    /** For each cell on the path, what the others in its window have; 0 off the path. */
    private static double[][] usual(Diagonal diagonal, Grid grid, double[][] observed) {
        double[][] expected = new double[observed.length][grid.windows().count()];
        for (int at = 0; at < grid.windows().count(); at++) {
            int window = at;
            int[] bands = diagonal.steps().stream()
                    .filter(step -> step.time().overlaps(grid.windows().get(window)))
                    .flatMapToInt(step -> bandsOf(step, grid))
                    .distinct()
                    .toArray();
            if (bands.length >= FEWEST_BANDS) {
                double usual =
                        Sampling.quantile(IntStream.of(bands).mapToDouble(band -> observed[band][window]), USUAL_CELL);
                IntStream.of(bands).forEach(band -> expected[band][window] = usual);
            }
        }
        return expected;
    }

    private static IntStream bandsOf(Region step, Grid grid) {
        return IntStream.rangeClosed(
                grid.bands().bandOf(step.keys().from()),
                grid.bands().bandOf(step.keys().to() - 1));
    }
}
